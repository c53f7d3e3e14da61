"""The views of raw text that `stack` learns from. None needs a tagger or a word list.

A text's symbols depend on that text alone, so a corpus is read once for all its folds.
"""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, count

import numpy as np
import regex

from firstlang.arrays import Array, run_starts
from firstlang.patterns.ngrams import Layer

WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+|\S")
# In scripts without spaces a run of letters is a whole clause, so there each written character is a token.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
TOKEN = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|\S\p{{M}}*", regex.VERSION1)
SHORT = 3  # a word of up to this many letters is mostly a function word
TEXTS_AT_ONCE = 256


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
    # Some texts at a time, and the smallest type that fits: a large corpus has hundreds of millions of characters.
    letters = sorted(set(chain.from_iterable(map(chr, np.flatnonzero(np.bincount(p))) for p in _code_points(texts))))
    codes = np.zeros(sys.maxunicode + 1, np.int16 if len(letters) < 1 << 15 else np.int32)
    codes[list(map(ord, letters))] = np.arange(len(letters))
    symbols = np.concatenate([codes[:0], *map(codes.take, _code_points(texts))])
    lengths = np.array([len(text) for text in texts], np.int64)
    return Layer(letters, [symbols], lengths, lengths, joiner="", gap="_")


def _code_points(texts: Sequence[str]) -> Iterator[Array]:
    for start in range(0, len(texts), TEXTS_AT_ONCE):
        yield np.frombuffer("".join(texts[start : start + TEXTS_AT_ONCE]).encode("utf-32-le", "surrogatepass"), "<u4")


def _padded(texts: Sequence[str]) -> Layer:
    """The characters, with a space at either end so that the first and last words look like any others."""
    return _characters([f" {text.strip()} " for text in texts])


def _layout(texts: Sequence[str]) -> Layer:
    """Spacing and punctuation as they stand, with X for a capital, x for other letters in a row, and 0 for a digit."""
    layer = _padded(texts)
    kinds = layer_of([[_kind(letter) for letter in layer.names]])
    symbols = kinds.symbols[0].astype(layer.symbols[0].dtype)[layer.symbols[0]]
    kept = np.ones(len(symbols), bool)
    kept[1:] = run_starts(symbols)[1:] | np.array([kind != "x" for kind in kinds.names], bool)[symbols[1:]]
    ends = np.cumsum(layer.text_lengths)
    lengths = np.array([np.count_nonzero(text) for text in np.split(kept, ends)[:-1]], np.int64)
    return Layer(kinds.names, [symbols[kept]], lengths, lengths, joiner="")


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    return "X" if category == "Lu" else {"L": "x", "M": "x", "N": "0"}.get(category[0], character)


def _skeleton(word: str) -> str:
    return word if len(word) <= SHORT else ("X" if word[0].isupper() else "") + "…" + word[-2:]


def _frame(word: str) -> str:
    return word.lower() if len(word) <= SHORT + 1 else "…"


LAYERS: dict[str, Callable[[Sequence[str]], Layer]] = {
    "words": _tokens(lambda stretch: WORD.findall(stretch.lower())),
    "cased-words": _tokens(WORD.findall),
    "chars": lambda texts: _characters([regex.sub(r"\s\s+", " ", text) for text in texts]),
    "tokens": _tokens(lambda stretch: TOKEN.findall(stretch.lower())),
    "cased-tokens": _tokens(TOKEN.findall),
    "letters": lambda texts: _padded([" ".join(text.lower().split()) for text in texts]),
    "cased-letters": _padded,
    "layout": _layout,
    "skeleton": _tokens(lambda stretch: map(_skeleton, TOKEN.findall(stretch))),
    "frame": _tokens(lambda stretch: map(_frame, TOKEN.findall(stretch))),
}
