"""Tell a text that is unlike any that a model was trained on, such as one in another language.

A text's familiarity is the mean weight of its runs of letters. A run weighs log(1 + 20,000 × its share of all the runs
in the training texts), or nothing if they lack it. No language is named, so romanised and mixed corpora work too.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.component import storable
from firstlang.patterns import ngrams
from firstlang.patterns.features import Features
from firstlang.patterns.views import LAYERS

EMPTY, NO_WORDS, OTHER_SCRIPT, UNLIKE = (
    "empty",
    "no L1: it has hardly any words",
    "no L1: the training texts are in another script",
    "no L1: it is unlike the training texts, and may be in another language",
)
NOT_LETTERS = regex.compile(r"[^\p{L}\p{M}]+")
SAMPLED_CHARACTERS, JUDGED_CHARACTERS = 2_000_000, 2000  # of the training texts, and of each text that is judged
LONGEST_RUN = 5
KNOWN_SHARE = 0.6  # runs are as long as they can be while a stranger's text has this share of known ones
# How far a text must come, from the familiarity of a text spelt backwards to that of a typical stranger's. Other
# languages share more of the shorter runs.
LEAST, LEAST_IF_SHORTER = 0.34, 0.42
RICH = 8000  # distinct runs. A corpus with fewer has so small a vocabulary that other topics look foreign too.
FULL_EVIDENCE = 135  # characters, or about 25 words. A shorter text varies more, so less is asked of it.


@storable("familiarity")
@dataclass
class Familiarity:
    layer: str
    length: int  # of a run
    keys: Array
    weights: Array  # one for each key
    least: float  # the familiarity that a long text needs
    letters: str = ""  # those of the training texts, if known

    @classmethod
    def fit(cls, texts: Sequence[str], authors: Array) -> Self:
        """Half of the authors stand in for strangers, to find what is typical of a text that was not trained on."""
        step = sum(min(len(text), JUDGED_CHARACTERS) for text in texts) // SAMPLED_CHARACTERS + 1
        words, is_stranger = _words(texts[::step]), np.unique(authors[::step], return_inverse=True)[1] % 2 == 1
        letters = "".join(sorted(set().union(*words)))
        for length in range(LONGEST_RUN, 0, -1):
            runs = _runs("letters", length, words)
            strangers, known = runs.matrix[is_stranger], weights_of(runs.matrix[~is_stranger].sum(0))
            if (strangers @ (known > 0)).sum() >= KNOWN_SHARE * strangers.sum():
                break
        sizes, weights = strangers.sum(1), weights_of(runs.matrix.sum(0))
        kept = weights > 0
        fitted = cls("letters", length, runs.keys[kept], weights[kept], 0, letters)
        if sizes.any():
            scores = (strangers @ known)[sizes > 0] / sizes[sizes > 0]
            backwards = _runs("letters", length, [own[::-1] for own in words[:: len(words) // 300 + 1]])
            by_chance = (backwards.aligned(runs.keys) @ known).sum() / max(backwards.matrix.sum(), 1)
            # However mixed the corpus, hardly any of its own writers may be turned away.
            lowest = np.quantile(scores / _evidence(sizes[sizes > 0]), 0.005)
            fitted.least = float(min(least_for(float(np.median(scores)), by_chance, length, kept.sum()), lowest))
        return fitted

    def objections(self, texts: Sequence[str]) -> list[str]:
        """Say why each text can get no L1, or "" if it can."""
        words = _words(texts)
        runs = _runs(self.layer, self.length, words)
        sizes = runs.matrix.sum(1)
        is_unlike = (
            runs.aligned(self.keys) @ self.weights < self.least * _evidence(np.array(list(map(len, words)))) * sizes
        )
        return [
            lack_of_words(text) or self._other_script(own) or (UNLIKE if unlike else "")
            for text, own, unlike in zip(texts, words, is_unlike.tolist(), strict=True)
        ]

    def _other_script(self, words: str) -> str:
        letters = words.replace(" ", "")
        unknown = sum(map(letters.count, set(letters).difference(self.letters)))
        return OTHER_SCRIPT if self.letters and unknown > 0.6 * len(letters) else ""


def lack_of_words(text: str) -> str:
    opening = "".join(text[:JUDGED_CHARACTERS].split())
    if not opening:
        return EMPTY
    return NO_WORDS if len(NOT_LETTERS.sub("", opening)) < len(opening) / 5 else ""


def weights_of(counts: Array) -> Array:
    """A run that was seen only once says nothing of the language, and may be someone's name."""
    return (np.log1p(20_000 * counts / max(counts.sum(), 1)) * (counts > 1)).astype(np.float32)


def least_for(typical: float, by_chance: float, length: int, distinct_runs: int) -> float:
    by_chance = min(by_chance, typical / 5)  # single characters are as familiar backwards as forwards
    share = LEAST * min(1, distinct_runs / RICH) if length == LONGEST_RUN else LEAST_IF_SHORTER
    return by_chance + share * (typical - by_chance)


def _evidence(sizes: Array) -> Array:
    return np.clip(sizes / FULL_EVIDENCE, 1e-9, 1) ** 1.5


def _words(texts: Sequence[str]) -> list[str]:
    return [NOT_LETTERS.sub(" ", text[:JUDGED_CHARACTERS].lower()).strip() for text in texts]


def _runs(layer: str, length: int, words: Sequence[str]) -> Features:
    return ngrams.extract(LAYERS[layer](words), [tuple(range(length))], count=True)
