"""The Mangalore paper's cleaning: only words are left, in any script, less the stop words."""

from functools import cache

import regex
import stop_words

# A word starts with a letter, so the marks that dress an emoji go with it. Joiners are part of Indic spelling.
WORD = regex.compile(r"\p{L}[\p{L}\p{M}]*(?:['\u200c\u200d]\p{L}[\p{L}\p{M}]*)*")
EMOJI = regex.compile(r"[\p{Extended_Pictographic}\ufe0e\ufe0f\u20e3]")

# NLTK's English list is a separate download, so these are its words that neither of the other two lists holds.
NLTK_ONLY = """ain aren couldn d didn doesn don hadn hasn haven isn it'd it'll just ll m ma mightn mightn't mustn
needn needn't o s shan should've shouldn t that'll ve wasn weren won wouldn y"""


@cache
def stop_list(language: str) -> frozenset[str]:
    """Return the paper's three lists for English, else the stop-words package's list, if it has one."""
    try:
        words = set(stop_words.get_stop_words(language))
    except stop_words.StopWordError:
        return frozenset()
    if language == "en":
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        words |= (ENGLISH_STOP_WORDS - {"amoungst"}) | set(NLTK_ONLY.split())
    return frozenset(words)


def clean(text: str, language: str) -> list[str]:
    unwanted = stop_list(language)
    lowered = text.lower().replace("’", "'")
    return [
        word for word in WORD.findall(lowered if text.isascii() else EMOJI.sub(" ", lowered)) if word not in unwanted
    ]
