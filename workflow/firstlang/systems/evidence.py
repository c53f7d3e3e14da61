"""Why a text got its L1, in its own words: every feature's push is added up over the words that it covers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex
from scipy import sparse

from firstlang.annotation.annotator import Annotator
from firstlang.arrays import Array, Matrix
from firstlang.patterns import ngrams
from firstlang.patterns.catalog import PATTERNS
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.patterns.places import places
from firstlang.selection.selector import Selector
from firstlang.systems.system import FeatureSet, System, Vote
from firstlang.tagging.splitting import ENDING, LETTERS

WHOLE_WORD = regex.compile(rf"{LETTERS}(?:['’_-]{LETTERS})*|\S\p{{M}}*", regex.VERSION1)  # as in I'm, or T-shirt
LONGEST_PHRASE = 4  # words
JOINING_SHARE = 0.5  # of a phrase's strongest word's push, that a neighbour needs to join it


class Reason(NamedTuple):
    pattern: str  # that gave most of it
    feature: str  # a word or phrase of the text, or a measure's name
    weight: float  # its share of all that pushed toward the predicted label


@dataclass
class Evidence:
    """For one text. A push is positive toward the predicted label, and negative away from it."""

    text: str
    spans: Array  # (words, 2); a punctuation mark is a word
    pushes: dict[str, Array] = field(default_factory=dict)  # for each pattern, on each word
    of_measures: dict[tuple[str, str], float] = field(default_factory=dict)  # which belong to no word

    @property
    def totals(self) -> Array:
        return sum(self.pushes.values(), np.zeros(len(self.spans)))

    def add(self, pattern: str, offsets: Array, pushes: Array) -> None:
        if len(self.spans):
            words = np.maximum(np.searchsorted(self.spans[:, 0], offsets, "right") - 1, 0)
            self.pushes[pattern] = self.pushes.get(pattern, 0) + np.bincount(words, pushes, len(self.spans))

    def pieces(self) -> Iterator[tuple[str, float]]:
        """Cut the text into words and what stands between them, each with its push."""
        done = 0
        for (start, end), push in zip(self.spans.tolist(), self.totals.tolist(), strict=True):
            yield from ((self.text[done:start], 0), (self.text[start:end], push))
            done = end
        yield self.text[done:], 0

    def reasons(self, most: int) -> list[Reason]:
        """List the phrases that pushed most. One that stands in several places is listed once, with their sum."""
        totals, by_pattern = self.totals, np.array(list(self.pushes.values()))
        weights: dict[str, float] = defaultdict(float)
        first: dict[str, tuple[str, str]] = {}
        for words in self._phrases(totals):
            phrase = " ".join(self.text[self.spans[words.start, 0] : self.spans[words.stop - 1, 1]].split())
            weights[phrase.lower()] += totals[words].clip(min=0).sum()
            if phrase.lower() not in first:
                first[phrase.lower()] = list(self.pushes)[by_pattern[:, words].sum(1).argmax()], phrase
        found = Counter({first[key]: weight for key, weight in weights.items()})
        found += Counter(self.of_measures)  # which also drops what pushed away
        whole = found.total()
        return [Reason(*named, round(float(weight / whole), 6)) for named, weight in found.most_common(most)]

    def _phrases(self, totals: Array) -> Iterator[slice]:
        """Grow a phrase from each word that pushed toward the label, the strongest first."""
        pushes, is_free = totals.tolist(), [True] * len(totals)
        is_word = [self.text[start].isalnum() for start in self.spans[:, 0].tolist()]
        # For each gap between words: a phrase crosses no line break and no sentence's end.
        gaps = pairwise(self.spans.tolist())
        inner = ("\n" not in self.text[end:after] and not ENDING.match(self.text, at) for (at, end), (after, _) in gaps)
        may_join = [False, *inner, False]
        for seed in np.argsort(-totals, kind="stable")[: np.count_nonzero(totals > 0)].tolist():
            if not is_free[seed]:
                continue
            start, stop = seed, seed + 1
            while stop - start < LONGEST_PHRASE:
                near = [word for word, gap in ((start - 1, start), (stop, stop)) if may_join[gap] and is_free[word]]
                best = max(near, key=pushes.__getitem__, default=None)
                # A comma says little without the word beside it.
                if best is None or (any(is_word[start:stop]) and pushes[best] < JOINING_SHARE * pushes[seed]):
                    break
                start, stop = min(start, best), max(stop, best + 1)
            is_free[start:stop] = [False] * (stop - start)
            yield slice(start, stop)


def find_evidence(
    system: System | Vote,
    documents: Documents,
    features: FeatureSet,
    annotators: Mapping[str, Annotator],
    predicted: Array,
) -> list[Evidence]:
    """In a vote, every member has an equal say."""
    spans = ([word.span() for word in WHOLE_WORD.finditer(text)] for text in documents.texts)
    found = [
        Evidence(text, np.array(own, int).reshape(-1, 2)) for text, own in zip(documents.texts, spans, strict=True)
    ]
    members = [(member, member.learner_) for member in system.systems() if member.learner_ is not None]
    for member, learner in members:
        blocks = list(member.blocks(features, np.arange(len(predicted))))
        pushes = list(map(sparse.csr_array, learner.contributions(blocks, np.searchsorted(member.classes_, predicted))))
        if len(members) > 1:
            sizes = np.sum([abs(block).sum(1) for block in pushes], axis=0)
            pushes = [sparse.csr_array(block / np.where(sizes, sizes, 1)[:, None]) for block in pushes]
        for view, (name, selector) in enumerate(member.selectors_.items()):
            if PATTERNS[name].value == "dense":
                values, annotator = (blocks[view], learner.origin(view)), annotators[PATTERNS[name].source]
                _add_dense(found, name, documents.names(name, selector.keys_), pushes[view], *values, annotator)
            else:
                _add_ngrams(found, name, documents, _by_key(selector, pushes[view], features[name]))
    return found


def _by_key(selector: Selector, pushes: Matrix, features: Features) -> Features:
    """A combined feature's push is split among those of its parts that the text has."""
    if not selector.renames():
        return Features(pushes, selector.keys_)
    parts = [
        list(map(int, re.findall(r"\d+", name))) for name in selector.names(list(map(str, range(len(selector.keys_)))))
    ]
    keys, pointers = np.array([key for own in parts for key in own], int), np.cumsum([0, *map(len, parts)])
    has_part = sparse.csr_array((np.ones(len(keys)), keys, pointers), (len(parts), len(selector.keys_)))
    present = (features.aligned(selector.keys_) != 0).astype(float)
    return Features((pushes * (present @ has_part.T).power(-1) @ has_part) * present, selector.keys_)


def _add_ngrams(found: list[Evidence], name: str, documents: Documents, pushes: Features) -> None:
    pattern = PATTERNS[name]
    layer = documents.layer(pattern)
    given, bounds = ngrams.share_out(layer, pattern.shapes, pushes), np.cumsum(layer.text_lengths)[:-1]
    for evidence, *own in zip(
        found, np.split(places(documents, pattern), bounds), np.split(given, bounds), strict=False
    ):
        evidence.add(name, *own)


def _add_dense(
    found: list[Evidence],
    name: str,
    columns: list[str],
    pushes: Matrix,
    values: Array,
    origin: Array | float,
    annotator: Annotator,
) -> None:
    """A push is slope × (value − origin). The origin's part belongs to no word in particular, so all share it."""
    for evidence, push, row in zip(found, pushes.toarray(), values.astype(np.float32) - origin, strict=True):
        credit = annotator.credit(evidence.text, np.divide(push, row, out=np.zeros(len(row)), where=row != 0))
        if credit is None:
            evidence.of_measures |= {(name, column): own for column, own in zip(columns, push.tolist(), strict=True)}
        elif len(parts := credit[1]):
            # A token's span may begin with the space before it.
            evidence.add(name, credit[0][:, 1] - 1, parts + (push.sum() - parts.sum()) / len(parts))
