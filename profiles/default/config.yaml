# This profile overrides --profile, so it names no executor and no resources.
rerun-incomplete: true
scheduler: greedy  # the default starts a solver for each decision, which takes longer than many of the jobs
rerun-triggers: mtime  # what else a result depends on is recorded beside it, in records/
logger: firstlang
