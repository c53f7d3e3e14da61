"""Tell whether texts are plainly in another language than the stated one."""

from collections import Counter
from collections.abc import Iterable

import regex

from firstlang.errors import UserError

SAMPLE_TEXTS, SAMPLE_CHARACTERS = 100, 1000
FEWEST_LETTERS = 100  # in a piece that is judged
CLEAR_SHARE, PLAINLY_FEW = 0.85, 0.1  # of the pieces
# The languages that chardet knows, with those that it mistakes for each other joined by a slash.
KNOWN = """ar be bg/mk br cs/sk cy da/no/nb/nn de el en eo es et fa fi fr ga gd he hr/sr/sl hu id/ms is it ja kk ko lt
    lv mt nl pl pt ro ru sv tg th tr uk ur vi zh"""
RELATIVES = {code: group.split("/") for group in KNOWN.split() for code in group.split("/")}


def guess_language(texts: Iterable[str]) -> str | None:
    """Return the code of the texts' language, or None if none stands out."""
    guesses = _guesses(_pieces(texts))
    return next((code for code, count in guesses.items() if count >= CLEAR_SHARE * guesses.total()), None)


def is_other_language(texts: Iterable[str], language: str) -> bool:
    pieces, code = _pieces(texts), regex.split(r"[-_]", language.lower())[0]
    if not pieces:
        return False
    if code not in RELATIVES:
        return _script_share("".join(pieces), code) < PLAINLY_FEW or guess_language(pieces) == "en"
    guesses = _guesses(pieces)
    return sum(guesses[relative] for relative in RELATIVES[code]) < PLAINLY_FEW * len(pieces)


def refuse_other_language(texts: Iterable[str], language: str) -> None:
    if is_other_language(texts := list(texts), language):
        guess = guess_language(texts)
        found = f": they look like '{guess}'" if guess else ""
        raise UserError(
            f"The texts are not in the language '{language}'{found}. Give language={guess or 'CODE'}, "
            "or set tagger.check_language to false to tag them all the same."
        )


def _pieces(texts: Iterable[str]) -> list[str]:
    """Take the openings of texts from all over the corpus, which may be sorted by L1. Short ones are joined."""
    every, pieces = list(texts), [""]
    for text in every[:: len(every) // SAMPLE_TEXTS + 1]:
        pieces[-1] += regex.sub(r"[^\p{L}\p{M}']+", " ", text[:SAMPLE_CHARACTERS].lower()) + " "
        if len(pieces[-1].replace(" ", "")) >= FEWEST_LETTERS:
            pieces.append("")
    return pieces[:-1]


def _guesses(pieces: list[str]) -> Counter[str | None]:
    import chardet

    return Counter(chardet.detect(piece.encode())["language"] for piece in pieces)


def _script_share(sample: str, code: str) -> float:
    """Return the share of the letters that are in the language's usual script."""
    from babel.core import get_global, parse_locale

    if not (usual := get_global("likely_subtags").get(code)):
        return 1
    script = parse_locale(usual)[2] or "Latn"
    own = {"Hans": "Han", "Hant": "Han"}.get(script, script)
    return len(regex.findall(rf"\p{{Script={own}}}", sample)) / len(sample.replace(" ", ""))
