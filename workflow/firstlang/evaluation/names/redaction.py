"""The texts as they may be shown outside `work/`: without names, addresses or telephone numbers.

A feature is listed only if it can be spelt out from these texts, so not even a few letters of a name get out.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.evaluation.names.gazetteer import WORD, is_ordinary, words_of
from firstlang.evaluation.names.masking import PLACEHOLDER, Masker
from firstlang.evaluation.names.usage import Usage
from firstlang.linguistics.dictionary import CAPITALISES_NOUNS, lemma
from firstlang.patterns.documents import Documents

# An e-mail or web address, a handle, or a number long enough to ring.
ADDRESS = regex.compile(
    r"(?<![\w.+-])[\w.+-]{0,64}+ ?@ ?\w[\w-]*+(?:\.\w[\w-]*+)*+|(?i:\b(?:https?://|www ?\.) ?\S++)"
    r"|(?<![\w.-])[\w-]++(?:\.[\w-]++)*?\.(?:com|org|net|edu|gov|info|(?:co|ac)\.\w\w)\b(?:/\S*)?"
    r"|(?<!\d)\+?\d(?:[ ./-]?\d){6,}"
)
SIGNS_OF_ADDRESS = ("@", "://", "www", "WWW", "Www", ".com", ".org", ".net", ".edu", ".gov", ".info", ".co.", ".ac.")
DIGITS = re.compile(r"\d(?:[ ./-]?\d){6}")


class Redactor(Masker):
    """Stricter than the audit's masker, which must leave misspellings to be found. It judges from the whole corpus."""

    fewest_cues = 2

    def __init__(
        self, texts: Sequence[str], language: str, l1s: Iterable[str], authors: Iterable[str], extra: Iterable[str] = ()
    ) -> None:
        super().__init__(language, l1s, extra)
        addresses = [
            found
            for text in texts
            if _without_address(text) != text
            for clause in filter(_may_hold_address, text.split(", "))
            for found in ADDRESS.findall(clause)
        ]
        # A tagger may cut an address into pieces, and a writer may sign with what the corpus calls them.
        self._authors = frozenset(word for word in words_of(set(authors)) if word.isalpha() and len(word) > 1)
        self._parts = frozenset(word for word in words_of(addresses) if len(word) > 2)
        self.names = super().names_in(_without_addresses(texts))[0] if texts else set()
        self.names |= {form for form in WORD.findall(" ".join(addresses)) if len(form) > 2 and not self._is_known(form)}

    def names_in(self, texts: Sequence[str]) -> list[set[str]]:
        return [self.names] * len(texts)

    def may_show(self, word: str) -> bool:
        """Say whether a word in lower case is nobody's name, however it is written."""
        return self._masked(word, self.names) == word and (word.capitalize() not in self.names or self._is_known(word))

    def may_quote(self, text: str) -> bool:
        """Once it is cut into tokens, an address can no longer be told."""
        return _without_address(text) == text

    def _scopes(self, n_texts: int) -> Array:
        return np.zeros(n_texts, int)

    def _texts(self, texts: Sequence[str], names: list[set[str]]) -> list[str]:
        return super()._texts(_without_addresses(texts), names)

    def _masked(self, text: str, names: set[str]) -> str:
        return PLACEHOLDER if not text.isalpha() and ADDRESS.search(text) else super()._masked(text, names)

    def _may_be_name(self, form: str) -> bool:
        return super()._may_be_name(form) or (form.lower() in self._parts and not self._is_known(form))

    def _is_name(self, form: str, usage: Usage) -> bool:
        key = form.lower()
        if super()._is_name(form, usage):
            return True
        # An ordinary word is a name too where it has a capital in mid-sentence, as in "Mrs Green".
        if form != key and self.language not in CAPITALISES_NOUNS and usage.mid_sentence > usage.total / 2:
            return True
        if key in self._authors and (form != key or not self._is_known(form)):
            return True
        # Whatever no dictionary knows, and is mostly written with a capital, may be someone's name.
        return not self._is_known(form) and (key in self._parts or usage.capitalised > usage.in_lower_case)

    def _is_known(self, form: str) -> bool:
        key = form.lower()
        return self._is_grammar(key) or is_ordinary(key, self.language) or bool(lemma(form, self.language))


def redacted(documents: Documents, l1s: Iterable[str], authors: Iterable[str], extra: Iterable[str] = ()) -> Documents:
    return Redactor(documents.texts, documents.language, l1s, authors, extra).documents(documents)


def _may_hold_address(text: str) -> bool:
    """This is many times quicker than ADDRESS."""
    return any(sign in text for sign in SIGNS_OF_ADDRESS) or DIGITS.search(text) is not None


@lru_cache(1 << 17)
def _without_address(text: str) -> str:
    if not _may_hold_address(text):
        return text
    return ", ".join(ADDRESS.sub(PLACEHOLDER, own) if _may_hold_address(own) else own for own in text.split(", "))


def _without_addresses(texts: Sequence[str]) -> list[str]:
    return list(map(_without_address, texts))
