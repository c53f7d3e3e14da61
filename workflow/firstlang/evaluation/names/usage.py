"""How written forms are used, which tells names from other words."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.evaluation.names.gazetteer import CUES
from firstlang.linguistics.dictionary import lemma
from firstlang.patterns.views import LAYERS, layer_of

GERMAN_DETERMINER = regex.compile(
    r"d(er|ie|as|e[mns])|[iav]o?m|zu[mr]|beim|([dkms]?ein|ihr|unser|eur|dies|jed|viel|all)(e[mnrs]?)?"
)


class Usage(NamedTuple):
    """Counts of one form, in one text or in a whole corpus."""

    total: int
    mid_sentence: int
    after_cue: int
    after_determiner: int
    # The same word, however this form is written:
    in_lower_case: int
    capitalised: int
    capitalised_mid_sentence: int
    # The text or corpus itself:
    has_capitals: bool  # a transcript may have none, or none but for "I"
    fits_dictionary: bool  # so that a word's absence from it means something; romanised Hindi does not

    def is_mostly_after_cues(self, at_least: int) -> bool:
        return self.after_cue >= max(at_least, self.total / 2)


def usages(
    texts: Sequence[str], scopes: Array, language: str, is_wanted: Callable[[str], bool]
) -> Iterator[tuple[int, str, Usage]]:
    """Yield each wanted form's usage within each scope. `scopes` has a number for each text."""
    # A text, and each of its lines, starts a sentence.
    layer = LAYERS["cased-words"]([". " + text.replace("\n", " . ") for text in texts])
    forms, symbols, scope = layer.names, layer.symbols[0], np.repeat(scopes, layer.text_lengths)

    def where(passes: Callable[[str], object]) -> Array:
        return np.array([bool(passes(form)) for form in forms], bool)

    def in_scope(chosen: Array) -> Array:
        return np.bincount(scope[chosen.take(symbols)], minlength=scopes.max(initial=0) + 1)

    words = in_scope(where(str.isalpha))
    has_capitals = in_scope(where(lambda form: len(form) > 1 and form[0].isupper())) > words / 100
    known = in_scope(where(lambda form: form.isalpha() and (lemma(form, language) or lemma(form.lower(), language))))
    keys, wanted = layer_of([list(map(str.lower, forms))]).symbols[0], where(is_wanted)
    places = np.flatnonzero(np.isin(keys, keys[wanted]).take(symbols))
    own, before, cues = symbols[places], symbols[places - 1], CUES.get(language, "").split()
    is_mid = where(lambda form: form == "," or (form.isalpha() and not form.isupper()))[before]
    is_lower = where(lambda form: form == form.lower())[own]
    _, first, same_form = np.unique(scope[places] << 32 | own, return_index=True, return_inverse=True)
    same_word = np.unique(scope[places] << 32 | keys[own], return_inverse=True)[1]
    by_form = (
        None,
        is_mid,
        where(lambda form: form.lower() in cues)[before],
        where(lambda form: GERMAN_DETERMINER.fullmatch(form.lower()))[before],
    )
    counts = [np.bincount(same_form, chosen) for chosen in by_form]
    counts += [np.bincount(same_word, chosen)[same_word[first]] for chosen in (is_lower, ~is_lower, ~is_lower & is_mid)]
    numbers = scope[places[first]]
    rows = np.column_stack([numbers, own[first], *counts, has_capitals[numbers], (known > 0.6 * words)[numbers]])
    for number, form, *usage in rows[wanted[own[first]]].astype(int).tolist():
        yield number, forms[form], Usage(*usage)
