"""What lets a view mean the same in any script."""

import unicodedata

import regex

SYLLABLE_BLOCKS = regex.compile(r"[\uac00-\ud7a3]+")  # of Hangul
VOWELS = set("aeiouyıæøœаеиоуыэюяієαεηιουωاويى")
OTHER_VOWELS = regex.compile(r"[\p{Hangul_Syllable_Type=V}\p{Indic_Syllabic_Category=Vowel_Dependent}]")


def in_letters(text: str) -> str:
    """Spell each Hangul syllable as its two or three letters, or else a run of four would be nearly two words."""
    return text if text.isascii() else SYLLABLE_BLOCKS.sub(lambda run: unicodedata.normalize("NFD", run[0]), text)


def is_vowel(character: str) -> bool:
    return unicodedata.normalize("NFD", character.lower())[0] in VOWELS or bool(OTHER_VOWELS.match(character))
