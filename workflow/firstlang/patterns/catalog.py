"""Every pattern, as a row of data. The Snakefile reads this module, so it imports nothing heavy."""

from dataclasses import dataclass
from typing import Literal

from firstlang.annotation.registry import TEXT

Offsets = tuple[int, ...]


@dataclass(frozen=True)
class Pattern:
    source: str  # TEXT, or the annotator whose work it is made from
    layer: str  # the symbols that it is made of
    shapes: tuple[Offsets, ...]  # where an n-gram's symbols stand, counted from its first
    value: Literal["presence", "count", "per-token", "per-sentence", "dense"] = "presence"
    filtered: bool = True

    @property
    def is_from_tokens(self) -> bool:
        """Such a pattern is extracted by a rule of its own. The rest are as quick to extract as to load."""
        return self.source != TEXT and self.value != "dense"


def grams(shortest: int, longest: int) -> tuple[Offsets, ...]:
    return tuple(tuple(range(n)) for n in range(shortest, longest + 1))


CUNI_PATTERNS = {
    "l": Pattern("tags", "lemmas", grams(1, 3)),
    "n": Pattern("tags", "forms", grams(1, 3)),
    "p": Pattern("tags", "tags-and-function-words", grams(1, 3)),
    "s1": Pattern("tags", "forms", ((0, 2), (0, 2, 3), (0, 1, 3))),
    "s2": Pattern("tags", "forms", ((0, 3), (0, 4), (0, 1, 4), (0, 2, 4), (0, 3, 4))),
    "sp": Pattern("tags", "short-tags-and-function-words", grams(1, 3)),
    "a": Pattern("tags", "tags-and-function-words", grams(1, 1), "per-token"),
    "r": Pattern("tags", "tags", grams(1, 1), "per-token", filtered=False),
}

STACK_VIEWS = {
    "char-counts-1-3": Pattern(TEXT, "cased-letters", grams(1, 3), "count"),
    "chars-4": Pattern(TEXT, "letters", grams(4, 4)),
    "chars-6": Pattern(TEXT, "cased-letters", grams(6, 6)),
    "char-skips": Pattern(TEXT, "cased-letters", ((0, 2, 4),)),
    "consonants": Pattern(TEXT, "consonants", grams(5, 5)),
    "words": Pattern(TEXT, "tokens", grams(1, 1)),
    "token-counts": Pattern(TEXT, "tokens", grams(1, 1), "count"),
    "word-pairs": Pattern(TEXT, "cased-tokens", grams(2, 2)),
    "word-gaps": Pattern(TEXT, "tokens", ((0, 2), (0, 3), (0, 4))),
    "skeleton": Pattern(TEXT, "skeleton", grams(1, 3)),
    "frame": Pattern(TEXT, "frame", grams(1, 4)),
    "layout": Pattern(TEXT, "layout", grams(2, 2) + grams(4, 4) + grams(6, 6)),
}

PATTERNS = {
    **CUNI_PATTERNS,
    "c": Pattern("tags", "token-kinds", grams(1, 1), "per-sentence", filtered=False),
    "mangalore-words": Pattern(TEXT, "cleaned-words", grams(1, 1), "count"),
    "word-counts": Pattern(TEXT, "words", grams(1, 1), "count"),
    "word-counts-1-2": Pattern(TEXT, "cased-words", grams(1, 2), "count"),
    "char-counts-2-5": Pattern(TEXT, "chars", grams(2, 5), "count"),
    "chars-1-9": Pattern(TEXT, "chars", grams(1, 9)),
    "chars-1-3": Pattern(TEXT, "cased-letters", grams(1, 3)),
    "word-skips": Pattern(TEXT, "tokens", ((0, 2),)),
    "phrases": Pattern(TEXT, "words", grams(1, 3)),
    **STACK_VIEWS,
    **{name: Pattern(name, "", (), "dense", filtered=False) for name in ("measures", "word-measures", "encoder")},
}
