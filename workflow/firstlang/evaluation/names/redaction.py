"""The texts as they may be shown outside `work/`: without names, addresses or telephone numbers.

A feature is listed only if it can be spelt out from these texts, so not even a few letters of a name get out.
"""

from collections.abc import Iterable, Sequence

import regex

from firstlang.evaluation.names.gazetteer import WORD, is_ordinary, lemma, words_of
from firstlang.evaluation.names.masking import CAPITALISES_NOUNS, PLACEHOLDER, Masker
from firstlang.patterns.documents import Documents

# An e-mail or web address, a handle, or a number long enough to ring.
ADDRESS = regex.compile(
    r"(?<![\w.+-])[\w.+-]{0,64}+ ?@ ?\w[\w-]*+(?:\.\w[\w-]*+)*+|(?i:\b(?:https?://|www ?\.) ?\S++)"
    r"|(?<![\w.-])[\w-]++(?:\.[\w-]++)*?\.(?:com|org|net|edu|gov|info|(?:co|ac)\.\w\w)\b(?:/\S*)?"
    r"|(?<!\d)\+?\d(?:[ ./-]?\d){6,}"
)
MAY_HOLD_ADDRESS = regex.compile(r"@|://|\w\.\w|www|\d\d")


class Redactor(Masker):
    """Stricter than the audit's masker, which must leave a learner's misspellings for the system to find."""

    def __init__(
        self, texts: Sequence[str], language: str, l1s: Iterable[str], authors: Iterable[str], extra: Iterable[str] = ()
    ) -> None:
        super().__init__(_without_addresses(texts), language, l1s, extra)
        addresses = [found for text in texts if MAY_HOLD_ADDRESS.search(text) for found in ADDRESS.findall(text)]
        # A tagger may cut an address into pieces, and a writer may sign with what the corpus calls them.
        self._authors = frozenset(word for word in words_of(authors) if word.isalpha() and len(word) > 1)
        self._parts = frozenset(word for word in words_of(addresses) if len(word) > 2)

    def texts(self, texts: Sequence[str]) -> list[str]:
        return super().texts(_without_addresses(texts))

    def text(self, text: str) -> str:
        return PLACEHOLDER if MAY_HOLD_ADDRESS.search(text) and ADDRESS.search(text) else super().text(text)

    def _is_name(self, form: str) -> bool:
        key, uses = form.lower(), self.usage.total
        if super()._is_name(form):
            return True
        if self._is_grammar(key):
            return False
        # An ordinary word is a name too where it has a capital in mid-sentence, as in "Mrs Green".
        if form != key and self.language not in CAPITALISES_NOUNS and self.usage.mid_sentence[form] > uses[form] / 2:
            return len(form) > 1
        is_known = is_ordinary(key, self.language) or lemma(form, self.language)
        if key in self._authors and (form != key or not is_known):
            return True
        if is_known or not WORD.fullmatch(form) or len(form) < 2:
            return False
        # Whatever no dictionary knows, and is mostly written with a capital, may be someone's name.
        is_capitalised = key != key.upper() and uses[key.capitalize()] + uses[key.upper()] > uses[key]
        return key in self._parts or (form.isalpha() and is_capitalised)


def redacted(documents: Documents, l1s: Iterable[str], authors: Iterable[str], extra: Iterable[str] = ()) -> Documents:
    return Redactor(documents.texts, documents.language, l1s, set(authors), extra).documents(documents)


def _without_addresses(texts: Sequence[str]) -> list[str]:
    return [ADDRESS.sub(PLACEHOLDER, text) if MAY_HOLD_ADDRESS.search(text) else text for text in texts]
