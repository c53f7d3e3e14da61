"""Misspellings and their kinds. What was meant is taken to be the corpus's commonest word that is one slip away."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import regex
from rapidfuzz.distance import Postfix, Prefix

from firstlang.linguistics.dictionary import CAPITALISES_NOUNS, has_dictionary, is_a_word
from firstlang.linguistics.queries.index import Column, Index, column_of, without_accents
from firstlang.patterns.scripts import VOWELS

LETTERS = regex.compile(r"[\p{L}\p{M}]{3,40}")
OPTIONAL_MARKS = regex.compile(r"[\u0591-\u05c7\u064b-\u0652\u0640]")  # the vowel signs of Hebrew and Arabic
LEAST_KNOWN = 0.75  # of the words; with fewer, as in romanised Hindi, the dictionary is not this corpus's
SHORTEST_CAPITALISED = 6  # a shorter unknown word with a capital is more often a name


class Slip(NamedTuple):
    kind: str
    letters: str = ""  # such as r-for-l


class Spelling:
    def __init__(self, index: Index, language: str) -> None:
        self.language, self._index = language, index
        forms, codes = index.column("word")
        self._counts = Counter[str]()
        for form, count in zip(forms, np.bincount(codes, minlength=len(forms)).tolist(), strict=True):
            if LETTERS.fullmatch(word := OPTIONAL_MARKS.sub("", form.lower())):
                self._counts[word] += count
        self._known = {word for word in self._counts if is_a_word(word, language)}
        self._neighbours: dict[str, list[str]] = {}
        for word in self._known:
            for key in _keys(word):
                self._neighbours.setdefault(key, []).append(word)
        self._slips = list(map(self._slip, forms))

    @staticmethod
    def can_judge(index: Index, language: str) -> bool:
        forms, codes = index.column("word")
        sample = (forms[code].lower() for code in codes[:: len(codes) // 2000 + 1].tolist())
        words = [OPTIONAL_MARKS.sub("", word) for word in sample if LETTERS.fullmatch(word)]
        return has_dictionary(language) and sum(is_a_word(w, language) for w in words) > LEAST_KNOWN * len(words)

    def column(self, field: str) -> Column:
        return column_of([getattr(slip, field) for slip in self._slips], self._index.column("word").codes)

    def _slip(self, form: str) -> Slip:
        word = OPTIONAL_MARKS.sub("", form.lower())
        if word not in self._counts or word in self._known or (form.isupper() and form != word):
            return Slip("")
        candidates = {meant for key in _keys(word) for meant in self._neighbours.get(key, ())}
        slips = [(meant, slip) for meant in sorted(candidates) if (slip := slip_between(word, meant))]
        if form[0].isupper():
            # Unlike a name, a misspelling is rarer than the word that was meant.
            slips = [(meant, slip) for meant, slip in slips if self._counts[meant] > self._counts[word]]
            if not slips or (len(form) < SHORTEST_CAPITALISED and self.language not in CAPITALISES_NOUNS):
                return Slip("")
        # Accents and doubling change a word least, so they are the likeliest.
        slips.sort(key=lambda pair: (pair[1].kind not in ("accent", "doubled", "undoubled"), -self._counts[pair[0]]))
        return slips[0][1] if slips else Slip("other")


def _keys(word: str) -> Iterator[str]:
    """Two words that are one slip apart share a key."""
    yield from {word, without_accents(word), *(word[:place] + word[place + 1 :] for place in range(len(word)))}


def slip_between(written: str, meant: str) -> Slip | None:
    start = Prefix.similarity(written, meant)
    end = Postfix.similarity(written[start:], meant[start:])
    extra, missing = written[start : len(written) - end], meant[start : len(meant) - end]
    letters = f"{extra}-for-{missing}" if len(extra) == len(missing) == 1 else ""
    if without_accents(written) == without_accents(meant):
        return Slip("accent", letters)
    if len(extra) == 2 and extra == missing[::-1]:
        return Slip("swapped")
    if not letters and len(extra + missing) > 1:
        return None
    sound = "vowel" if without_accents(missing or extra) in VOWELS else "consonant"
    if letters:
        return Slip(f"wrong {sound}", letters)
    if extra + missing == written[start - 1 : start]:
        return Slip("doubled" if extra else "undoubled")
    return Slip(f"{'extra' if extra else 'missing'} {sound}")
