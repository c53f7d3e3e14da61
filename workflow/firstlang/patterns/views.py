"""The views of raw text that `stack` learns from. None needs a tagger or a word list.

A text's symbols depend on that text alone, so a corpus is read once for all its folds.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import count

import numpy as np
import regex

from firstlang.patterns.ngrams import Layer

WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+|\S")
SHORT = 3  # a word of up to this many letters is mostly a function word


def layer_of(tokens: Iterable[Sequence[str]]) -> Layer:
    """Number the tokens of each text."""
    codes: dict[str, int] = defaultdict(count().__next__)
    texts = [np.fromiter(map(codes.__getitem__, text), np.int32, len(text)) for text in tokens]
    lengths = np.array([len(text) for text in texts], np.int64)
    return Layer(list(codes), [np.concatenate([np.empty(0, np.int32), *texts])], lengths, lengths)


def _tokens(split: Callable[[str], Iterable[str]]) -> Callable[[Sequence[str]], Layer]:
    """Make a layer from a function of the stretches between spaces, which is called once for each distinct one."""

    def build(texts: Sequence[str]) -> Layer:
        stretches = layer_of(text.split() for text in texts)
        pieces = layer_of(list(split(stretch)) for stretch in stretches.names)
        sizes = pieces.text_lengths[stretches.symbols[0]]
        ends = np.append(0, np.cumsum(sizes))
        shifts = np.cumsum(pieces.text_lengths)[stretches.symbols[0]] - ends[1:]
        symbols = pieces.symbols[0][np.repeat(shifts, sizes) + np.arange(ends[-1])]
        lengths = np.diff(ends[np.cumsum(stretches.text_lengths)], prepend=0)
        return Layer(pieces.names, [symbols], lengths, lengths)

    return build


def _characters(texts: Sequence[str]) -> Layer:
    points = np.frombuffer("".join(texts).encode("utf-32-le", "surrogatepass"), "<u4")
    seen = np.zeros(points.max(initial=0) + 1, bool)
    seen[points] = True
    codes = np.cumsum(seen, dtype=np.int32) - 1
    lengths = np.array([len(text) for text in texts], np.int64)
    return Layer([chr(point) for point in np.flatnonzero(seen)], [codes[points]], lengths, lengths, joiner="")


def _skeleton(word: str) -> str:
    return word if len(word) <= SHORT else ("X" if word[0].isupper() else "") + "…" + word[-2:]


def _frame(word: str) -> str:
    return word.lower() if len(word) <= SHORT + 1 else "…"


LAYERS: dict[str, Callable[[Sequence[str]], Layer]] = {
    "words": _tokens(lambda stretch: WORD.findall(stretch.lower())),
    "cased-words": _tokens(WORD.findall),
    "chars": lambda texts: _characters([regex.sub(r"\s\s+", " ", text) for text in texts]),
    "skeleton": _tokens(lambda stretch: map(_skeleton, WORD.findall(stretch))),
    "frame": _tokens(lambda stretch: map(_frame, WORD.findall(stretch))),
}
