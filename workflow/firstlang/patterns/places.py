"""Where in its text each symbol of a layer stands, so that a feature's weight can be shown on the words."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.patterns import views
from firstlang.patterns.catalog import Pattern
from firstlang.patterns.documents import Documents
from firstlang.patterns.scripts import in_letters

LOOK_AHEAD = 200  # characters; a word that is not found so near was rewritten by the tagger


def places(documents: Documents, pattern: Pattern) -> Array:
    """Return an offset into its own text for each position of the pattern's layer."""
    return np.concatenate([np.zeros(0, int), *(np.asarray(own, int) for own in _by_text(documents, pattern))])


def _by_text(documents: Documents, pattern: Pattern) -> Iterator[Iterable[int]]:
    name, texts = pattern.layer, documents.texts
    if pattern.is_from_tokens or name == "cleaned-words":
        words = documents.layer(Pattern(pattern.source, "forms" if pattern.is_from_tokens else name, ()))
        for text, own in zip(texts, np.split(words.symbols[0], np.cumsum(words.text_lengths)), strict=False):
            yield _found_in_turn(text, [words.names[code] for code in own.tolist()])
    elif name in ("words", "cased-words", "tokens", "cased-tokens", "skeleton", "frame"):
        token = views.WORD if name.endswith("words") else views.TOKEN
        yield from _starts(token, tuple(texts))
    elif name == "chars":
        yield from ([found.start() for found in regex.finditer(r"(?s)\s\s+|.", text)] for text in texts)
    elif name == "layout":
        yield from (_padded(text, spelled_out=False)[views.layout_places(text)] for text in texts)
    else:
        yield from (_padded(text, documents.spells_out) for text in texts)


@lru_cache(maxsize=1)  # several views are made from the same tokens
def _starts(token: "regex.Pattern[str]", texts: tuple[str, ...]) -> list[Array]:
    return [np.array([found.start() for found in token.finditer(text)], int) for text in texts]


def _padded(text: str, spelled_out: bool) -> Array:
    """The space that is added at either end counts as the character beside it."""
    inner = np.arange(len(text) - len(text.lstrip()), len(text.rstrip()))
    if spelled_out and not text.isascii():
        inner = np.repeat(inner, [len(in_letters(character)) for character in text.strip()])
    return np.concatenate([inner[:1], inner, inner[-1:]])


def _found_in_turn(text: str, words: list[str]) -> list[int]:
    lowered, starts, at = _plain(text), [], 0
    for word in map(_plain, words):
        start = lowered.find(word, at, at + LOOK_AHEAD + len(word))
        starts.append(start if start >= 0 else min(at, len(text) - 1))
        at = start + len(word) if start >= 0 else at
    return starts


def _plain(text: str) -> str:
    """İ is the one letter that grows longer in lower case."""
    return text.lower().replace("i\u0307", "i").replace("’", "'")
