"""Which words exist. simplemma lists inflected forms in some 50 languages, and pyspellchecker adds to 12 of them."""

import re
from collections.abc import Container
from functools import cache

from simplemma.strategies import DictionaryLookupStrategy
from simplemma.strategies.dictionaries import LOW_MEMORY_DICTIONARY_FACTORY
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

LEMMAS = DictionaryLookupStrategy(LOW_MEMORY_DICTIONARY_FACTORY)
CAPITALISES_NOUNS = ("de", "gsw", "lb")
CODES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}
# Clitics that are written as part of a word, each with what takes its place.
CLITICS = {
    "ar": [(r"^[وف]", ""), (r"^[وف]?[بلك]", ""), (r"^[وف]?لل", "ال")],
    "it": [(r"(?<=r)(mi|ti|ci|vi|si|lo|la|li|le|ne|gli)$", "e")],
    "es": [(r"(?<=r)(me|te|se|nos|os|l[oae]s?)$", "")],
}


@cache
def lemma(form: str, language: str) -> str | None:
    """Look up a word in the dictionary exactly as it is written."""
    return LEMMAS.exact_lemma(form, language) if language in SUPPORTED_LANGUAGES else None


def has_dictionary(language: str) -> bool:
    return CODES.get(language, language) in SUPPORTED_LANGUAGES or bool(_word_list(language))


def is_a_word(lower_case: str, language: str) -> bool:
    stems = [lower_case, *(re.sub(clitic, ending, lower_case) for clitic, ending in CLITICS.get(language, ()))]
    code = CODES.get(language, language)
    return any(stem in _word_list(language) or lemma(stem, code) or lemma(stem.capitalize(), code) for stem in stems)


@cache
def _word_list(language: str) -> Container[str]:
    from spellchecker import SpellChecker

    return SpellChecker(language).word_frequency.dictionary if language in SpellChecker.languages() else ()
