"""Choose the measures for a corpus: the catalog's, and those of its own function words, slips and corrections."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.linguistics.measures.catalog import EDITS, Measure, catalog, templated
from firstlang.linguistics.measures.corrections import usual_classes
from firstlang.linguistics.measures.counting import Material, function_words
from firstlang.linguistics.queries.index import Index

MOST_WORDS, MOST_SLIPS, MOST_FEATURES = 80, 15, 80
CLOSED_CLASSES = ("ADP", "AUX", "CCONJ", "DET", "PART", "PRON", "SCONJ")
LEAST_COVERAGE = 0.25  # of the words; where the known function words make up less, the commonest words are added
MOST_EXCESS = 0.1  # of a common word's texts, beyond its prompts' fair shares; with more it is a topic word
# These say little, or what a named measure says.
PASSED_OVER = (
    "PronType=Art",
    "PronType=Rel",
    "Typo",
    "Abbr",
    "Foreign",
    "Style",
    "ExtPos",
    "NumForm",
    "NumType",
    "PunctType",
    "PunctSide",
)


def measures_for(material: Material, prompts: Array, may_show: Callable[[str], bool]) -> list[Measure]:
    """`prompts` has a code for each text, and `may_show` says that a word is nobody's name."""
    measures = dict(catalog(material.language))
    for name in _names(material):
        if found := templated(name):
            measures.setdefault(name, found)
    return [*measures.values(), *_words(material, prompts, may_show)]


def _names(material: Material) -> Iterator[str]:
    if material.analysed:
        features = _frequencies(material.analysed, "feats", lambda feats: feats.split("|")).most_common(MOST_FEATURES)
        yield from (f"feature:{name}" for name, _ in features if "," not in name and not name.startswith(PASSED_OVER))
    if material.has("dictionary"):
        slips = _frequencies(material.index_for(set()), "slip", lambda slip: [slip])
        yield from (f"slip:{name}" for name, _ in slips.most_common(MOST_SLIPS))
    for kind in EDITS if material.has("corrections") else ():
        yield from (f"{kind}:{name}" for name in _frequencies(material.written, kind, lambda own: own.split("|")))


def _words(material: Material, prompts: Array, may_show: Callable[[str], bool]) -> Iterator[Measure]:
    index, known = material.index_for(set()), set(function_words(material.language))
    if material.analysed:
        known |= {form for form, upos in usual_classes(material.analysed).items() if upos in CLOSED_CLASSES}
    counts = _frequencies(index, "word", lambda form: [form.lower()] if form[0].isalpha() else [])
    takes_common = sum(counts[word] for word in known) < LEAST_COVERAGE * counts.total()
    shares, chosen = np.bincount(prompts, index.per_text(index.is_word)) / max(index.is_word.sum(), 1), 0
    for rank, (word, _) in enumerate(counts.most_common()):
        if not (word in known or (takes_common and rank < 3 * MOST_WORDS)) or not (found := templated(f"word:{word}")):
            continue
        if word not in known:
            texts = index.text_of_token[material.matches(found).starts]
            uses = np.bincount(prompts[texts[run_starts(texts)]], minlength=len(shares))
            # Chance alone leaves a word out of some prompts, when those are many.
            excess = uses - shares * uses.sum() - 2 * np.sqrt(shares * uses.sum())
            if np.maximum(excess, 0).sum() > MOST_EXCESS * uses.sum():
                continue
        if word in function_words(material.language) or may_show(word):
            yield found if word in known else replace(found, family="common words")
            if (chosen := chosen + 1) == MOST_WORDS:
                return


def _frequencies(index: Index, attribute: str, items: Callable[[str], list[str]]) -> Counter[str]:
    values, codes = index.column(attribute)
    counts = Counter[str]()
    for value, count in zip(values, np.bincount(codes).tolist(), strict=False):
        for item in items(value) if value and count else ():
            counts[item] += count
    return counts
