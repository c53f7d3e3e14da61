"""The parts of a system's audit that can run apart. The Snakefile reads this module, so it imports nothing."""

AUDIT_PARTS = ("clues", "masked", "unseen-prompts", "ignoring-authors", "shuffled-labels")
