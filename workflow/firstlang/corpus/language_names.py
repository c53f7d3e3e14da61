"""Which language a label names, by Unicode's CLDR: its English name, its name in a few other languages, or a code."""

from functools import cache

from firstlang.corpus.names import name_key

# The languages in which labels are looked up, besides English.
NAMING_LANGUAGES = ("de", "es", "fr", "it")
EVERYDAY_NAMES = {"farsi": "fa", "mandarin": "zh", "bengali": "bn", "slovene": "sl", "tagalog": "fil", "punjabi": "pa"}


def language_of(label: str) -> str | None:
    """Return the language's shortest code, as in "ko" for Korean, Koreanisch, kor or KO."""
    return _codes().get(name_key(label))


def english_name(label: str) -> str | None:
    from babel import Locale

    return Locale("en").languages.get(language_of(label))


def is_language_or_country(name: str) -> bool:
    return language_of(name) is not None or name_key(name) in _countries()


@cache
def _codes() -> dict[str, str]:
    from babel import Locale
    from babel.core import get_global

    named = [pair for locale in (*NAMING_LANGUAGES, "en") for pair in Locale(locale).languages.items()]
    codes = {name_key(name): code.partition("_")[0] for code, name in named if code not in ("und", "mul", "zxx")}
    known = set(codes.values())
    aliases = {old: new.partition("_")[0] for old, new in get_global("language_aliases").items() if "_" not in old}
    return (
        {code: code for code in known}
        | {old: new for old, new in aliases.items() if new in known}
        | codes
        | EVERYDAY_NAMES
    )


@cache
def _countries() -> set[str]:
    from babel import Locale

    return {"korea", "usa", "uk", "turkey", *map(name_key, Locale("en").territories.values())}
