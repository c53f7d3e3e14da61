"""Sentences and words as they were written, by rule and in any script. This needs no model."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, count

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.tagging.tokens import Tokens

# In scripts without spaces a run of letters is a whole clause, so there each written character is a token.
UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
LETTERS = rf"[[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d]--[{UNSPACED}]]++"
ABBREVIATION = r"(?i:(?:\p{L}\.){2,}|(?:mrs?|ms|dr|prof|vs|bzw|sig|sra?)\.)"
TOKEN = rf"\n|{ABBREVIATION}|\d++(?:[.,:]\d++)++|{LETTERS}(?:JOINED{LETTERS})*+ELIDED|\.{{2,}}|\S\p{{M}}*"
ELIDING = ("ca", "fr", "it")  # l'acqua is two words, and don't is one
ENDING = regex.compile(r"[\p{Sentence_Terminal}…]|\.+")
CLOSING = regex.compile(r"[\p{Pe}\p{Pf}]")


def split(texts: Sequence[str], language: str) -> Tokens:
    """A sentence ends after its final marks, and at a line break unless the next line goes on in lower case."""
    joined, elided = ("-", "['’]?") if language in ELIDING else ("[-'’´`]", "")
    pattern = regex.compile(TOKEN.replace("JOINED", joined).replace("ELIDED", elided), regex.VERSION1)
    numbers: dict[str, int] = defaultdict(count().__next__)
    line_break = numbers["\n"]
    # The slow pattern runs only once for each distinct stretch between spaces.
    numbered = cache(lambda stretch: [numbers[form] for form in pattern.findall(stretch)])
    pieces = [np.fromiter(chain.from_iterable(map(numbered, text.split(" "))), np.int32) for text in texts]
    words = np.concatenate([np.zeros(0, np.int32), *pieces])
    owners = np.repeat(np.arange(len(texts), dtype=np.int32), list(map(len, pieces)))
    breaks_before = np.diff(np.flatnonzero(words != line_break), prepend=-1) - 1
    owners, words, forms = owners[words != line_break], words[words != line_break] - 1, list(numbers)[1:]

    def where(passes: Callable[[str], object]) -> Array:
        return np.array([bool(passes(form)) for form in forms], bool).take(words)

    is_ending, is_lower = where(ENDING.fullmatch), where(lambda form: form[0].islower())
    is_closing = where(CLOSING.fullmatch) | _is_second(where('"'.__eq__), owners)
    is_last = is_ending | (is_closing & np.roll(is_ending, 1))
    starts = np.roll(is_last, 1) & ~is_ending & ~is_closing
    starts |= (breaks_before > is_lower) | (np.diff(owners, prepend=-1) > 0)
    first = np.flatnonzero(starts)
    inventory = "\n".join(f"{form}\t_\t_\t_\t_" for form in forms)
    return Tokens(inventory, words, np.diff(first, append=len(words)), np.bincount(owners[first], minlength=len(texts)))


def _is_second(is_quote: Array, owners: Array) -> Array:
    """Mark every second straight quote of each text."""
    places, marked = np.flatnonzero(is_quote), np.zeros(len(owners), bool)
    marked[places[(np.arange(len(places)) - np.searchsorted(owners[places], owners[places])) % 2 == 1]] = True
    return marked
