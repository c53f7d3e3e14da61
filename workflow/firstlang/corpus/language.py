"""Tell, from scripts and function words, whether texts are plainly in another language than the stated one."""

from collections import Counter
from collections.abc import Iterable
from functools import cache

import regex
from stop_words import LANGUAGE_MAPPING, get_stop_words

from firstlang.errors import UserError

SAMPLE_TEXTS, SAMPLE_CHARACTERS = 400, 1000
FEWEST_WORDS = 30
# Running text has a quarter to a half of its words on its own language's list, however faulty its grammar.
TYPICAL_SHARE = 0.2
# Text in a language that has no list here can still be told from English, given enough of it.
LEAST_ENGLISH_SHARE, FEWEST_WORDS_UNNAMED = 0.05, 1000
LISTS = {"cs" if code == "cz" else code: name for code, name in LANGUAGE_MAPPING.items()}
SAME_LANGUAGE = {"no": "nb", "nn": "nb"}
# The languages that use each script. Serbian uses two, so it is in neither list and is never refused for its script.
SCRIPTS = {
    r"\p{Latin}": "af ca cs cy da de en es et eu fi fr ga gl hr hu id is it lt lv nb nl pl pt ro sk sl sv tr vi",
    r"\p{Cyrillic}": "be bg kk ky mk ru uk",
    r"\p{Arabic}": "ar fa ur",
    r"\p{Devanagari}": "hi mr ne",
    r"\p{Greek}": "el",
    r"\p{Hebrew}": "he",
    r"\p{Hangul}": "ko",
    r"\p{Tamil}": "ta",
    r"\p{Telugu}": "te",
    r"\p{Thai}": "th",
    r"\p{Han}": "zh",
    r"[\p{Hiragana}\p{Katakana}\p{Han}]": "ja",
}


def guess_language(texts: Iterable[str]) -> str | None:
    """Return the code of the texts' language, or None if none stands out."""
    return _guess(_sample(texts))


def refuse_other_language(texts: Iterable[str], language: str) -> None:
    if is_other_language(texts := list(texts), language):
        guess = guess_language(texts)
        found = f": they look like '{guess}'" if guess else ""
        raise UserError(
            f"The texts are not in the language '{language}'{found}. Give language={guess or 'CODE'}, "
            "or set tagger.check_language to false to tag them all the same."
        )


def is_other_language(texts: Iterable[str], language: str) -> bool:
    sample, code = _sample(texts), regex.split(r"[-_]", language.lower())[0]
    code, guess = SAME_LANGUAGE.get(code, code), _guess(sample)
    script = next((script for script, codes in SCRIPTS.items() if code in codes.split()), None)
    if script and _script_share(sample, script) < 0.2:
        return True
    words = _words(sample)
    if code not in LISTS or words.total() < FEWEST_WORDS:
        return False
    share = _listed_share(words, code)
    if guess and guess in LISTS:
        return share < _listed_share(words, guess) / 2
    return code == "en" and words.total() >= FEWEST_WORDS_UNNAMED and share < LEAST_ENGLISH_SHARE


def _guess(sample: str) -> str | None:
    words = _words(sample)
    if words.total() < FEWEST_WORDS:
        return None
    best = max(LISTS, key=lambda code: _listed_share(words, code))
    # A few short words that two languages happen to share do not make a language.
    if _listed_share(words, best) >= TYPICAL_SHARE and len(_function_words(best) & words.keys()) >= 8:
        return best
    own_script = (code for script, code in SCRIPTS.items() if " " not in code and _script_share(sample, script) > 0.8)
    return next(own_script, None)


def _sample(texts: Iterable[str]) -> str:
    """Take the openings of texts from all over the corpus, which may be sorted by L1."""
    every = list(texts)
    return "\n".join(text[:SAMPLE_CHARACTERS] for text in every[:: len(every) // SAMPLE_TEXTS + 1]).lower()


def _words(sample: str) -> Counter[str]:
    return Counter(regex.findall(r"[\p{L}\p{M}]+(?:'\p{L}+)?", sample))


def _script_share(sample: str, script: str) -> float:
    """Return the share of the letters that are in a script. Too few letters speak against no script."""
    letters = Counter(regex.findall(r"\p{L}", sample))
    if letters.total() < FEWEST_WORDS:
        return 1
    return sum(count for letter, count in letters.items() if regex.match(script, letter)) / letters.total()


def _listed_share(words: Counter[str], code: str) -> float:
    return sum(words[word] for word in _function_words(code)) / words.total()


@cache
def _function_words(code: str) -> frozenset[str]:
    return frozenset(get_stop_words(LISTS[code]))
