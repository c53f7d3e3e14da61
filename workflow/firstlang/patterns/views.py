"""The views of raw text that `stack` learns from. None needs a tagger or a word list.

A text's symbols depend on that text alone, so a corpus is read once for all its folds.
"""

import sys
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import chain, count

import numpy as np
import regex

from firstlang.arrays import Array, run_starts
from firstlang.patterns.ngrams import Layer
from firstlang.patterns.scripts import is_vowel
from firstlang.tagging.splitting import UNSPACED

WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+|\S")
TOKEN = regex.compile(rf"[[\p{{L}}\p{{M}}\p{{N}}]--[{UNSPACED}]]+|\S\p{{M}}*", regex.VERSION1)
SHORT = 3  # a word of up to this many letters is mostly a function word
TEXTS_AT_ONCE = 256


def layer_of(tokens: Iterable[Sequence[str]]) -> Layer:
    """Number the tokens of each text."""
    codes: dict[str, int] = defaultdict(count().__next__)
    sizes = []

    def measured() -> Iterator[Sequence[str]]:
        for text in tokens:
            sizes.append(len(text))
            yield text

    symbols = np.fromiter(map(codes.__getitem__, chain.from_iterable(measured())), np.int32)
    lengths = np.array(sizes, np.int64)
    return Layer(list(codes), [symbols], lengths, lengths)


@lru_cache(maxsize=1)  # several views in a row are made from the same tokens
def _split(token: "regex.Pattern[str]", texts: tuple[str, ...]) -> Layer:
    """Find the tokens. The slow pattern runs only once for each distinct stretch between spaces."""
    stretches = layer_of(map(str.split, texts))
    pieces = layer_of(map(token.findall, stretches.names))
    sizes = pieces.text_lengths[stretches.symbols[0]]
    ends = np.append(0, np.cumsum(sizes))
    shifts = np.cumsum(pieces.text_lengths)[stretches.symbols[0]] - ends[1:]
    symbols = pieces.symbols[0][np.repeat(shifts, sizes) + np.arange(ends[-1])]
    lengths = np.diff(ends[np.cumsum(stretches.text_lengths)], prepend=0)
    return Layer(pieces.names, [symbols], lengths, lengths, gap="_")


def _renamed(layer: Layer, rename: Callable[[str], str]) -> Layer:
    renamed = layer_of([list(map(rename, layer.names))])
    codes = renamed.symbols[0].astype(layer.symbols[0].dtype)
    return replace(layer, names=renamed.names, symbols=[codes[layer.symbols[0]]])


def _tokens(token: "regex.Pattern[str]", rename: Callable[[str], str] = str) -> Callable[[Sequence[str]], Layer]:
    return lambda texts: _renamed(_split(token, tuple(texts)), rename)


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
    return _characters([f" {text} " if text else "" for text in map(str.strip, texts)])


def _layout(texts: Sequence[str]) -> Layer:
    """Spacing and punctuation as they stand, with X for a capital, x for other letters in a row, and 0 for a digit."""
    layer = _renamed(_padded(texts), _kind)
    symbols, kept = layer.symbols[0], _is_in_layout(layer)
    lengths = np.array([np.count_nonzero(text) for text in np.split(kept, np.cumsum(layer.text_lengths))[:-1]], int)
    return replace(layer, symbols=[symbols[kept]], text_lengths=lengths, sentence_lengths=lengths)


def layout_places(text: str) -> Array:
    """Return which characters of the padded text are in its layout."""
    return np.flatnonzero(_is_in_layout(_renamed(_padded([text]), _kind)))


def _is_in_layout(kinds: Layer) -> Array:
    return run_starts(kinds.symbols[0]) | np.array([kind != "x" for kind in kinds.names], bool)[kinds.symbols[0]]


def _kind(character: str) -> str:
    category = unicodedata.category(character)
    return "X" if category == "Lu" else {"L": "x", "M": "x", "N": "0"}.get(category[0], character)


def _folded(character: str) -> str:
    return " " if character.isspace() else character.lower()


def _consonant(character: str) -> str:
    return "V" if is_vowel(character) else _folded(character)


def _skeleton(word: str) -> str:
    return word if len(word) <= SHORT else ("X" if word[0].isupper() else "") + "…" + word[-2:]


def _frame(word: str) -> str:
    return word.lower() if len(word) <= SHORT + 1 else "…"


LAYERS: dict[str, Callable[[Sequence[str]], Layer]] = {
    "words": _tokens(WORD, str.lower),
    "cased-words": _tokens(WORD),
    "chars": lambda texts: _characters([regex.sub(r"\s\s+", " ", text) for text in texts]),
    "tokens": _tokens(TOKEN, str.lower),
    "cased-tokens": _tokens(TOKEN),
    "skeleton": _tokens(TOKEN, _skeleton),
    "frame": _tokens(TOKEN, _frame),
    "letters": lambda texts: _renamed(_padded(texts), _folded),
    "cased-letters": _padded,
    "consonants": lambda texts: _renamed(_padded(texts), _consonant),
    "layout": _layout,
}
SPELLED_OUT = {"letters", "cased-letters", "consonants", "skeleton", "frame"}  # the layers that count letters
