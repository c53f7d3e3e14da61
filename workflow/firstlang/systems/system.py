"""A system that can be fitted and stored. The workflow, saved models and the Python API all run these objects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from firstlang.arrays import Array, Matrix, indicators
from firstlang.learners import forest, linear, stack, svm  # noqa: F401 (each registers its learners)
from firstlang.learners.base import Learner
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.selection.selector import Selector
from firstlang.state import STORABLE, build, storable
from firstlang.systems.recipes import Recipe, patterns_of
from firstlang.voting.vote import vote

FeatureSet = Mapping[str, Features]


class Guess(NamedTuple):
    predicted: Array
    probabilities: Array | None  # texts by all the corpus's labels


class LazyBlocks(Sequence[Matrix]):
    def __init__(self, makers: list[Callable[[], Matrix]]) -> None:
        self.makers = makers

    def __len__(self) -> int:
        return len(self.makers)

    def __getitem__(self, index: Any) -> Matrix:
        return self.makers[index]()

    def __iter__(self) -> Iterator[Matrix]:
        return (make() for make in self.makers)


@storable("system")
@dataclass
class System:
    """With no features or a single label, `learner_` is None and the commonest training label is predicted."""

    parts: dict[str, list[dict[str, Any]]]
    learner: dict[str, Any]

    def fit(
        self,
        features: FeatureSet,
        rows: Array,
        labels: Array,
        authors: Array,
        done: Mapping[str, Selector] | None = None,
    ) -> Self:
        """Learn from the given rows of the corpus. `done` has the selectors that are already fitted to those rows."""
        self.classes_, codes, counts = np.unique(labels[rows], return_inverse=True, return_counts=True)
        self.prior_ = counts / len(rows)
        self.selectors_ = {
            pattern: (done or {}).get(pattern) or Selector(steps).fit(features[pattern], rows, codes)
            for pattern, steps in self.parts.items()
        }
        self.learner_: Learner | None = None
        if len(self.classes_) > 1 and any(len(selector.keys_) for selector in self.selectors_.values()):
            self.learner_ = build(self.learner).fit(self.blocks(features, rows), codes, authors[rows])
        return self

    def blocks(self, features: FeatureSet, rows: Array) -> LazyBlocks:
        def maker(pattern: str) -> Callable[[], Matrix]:
            return lambda: self.selectors_[pattern].transform(features[pattern], rows)

        return LazyBlocks([maker(pattern) for pattern in self.parts])

    def predict(self, features: FeatureSet, rows: Array, n_labels: int) -> Guess:
        if self.learner_ is None or not len(rows):
            scores = np.tile(self.prior_, (len(rows), 1))
        else:
            scores = self.learner_.scores(self.blocks(features, rows))
        probabilities = scores @ indicators(self.classes_, n_labels) if gives_probabilities(vars(self)) else None
        return Guess(self.classes_[scores.argmax(1)], probabilities)

    def systems(self) -> list["System"]:
        return [self]


@storable("vote")
@dataclass
class Vote:
    members: list["System | Vote"]
    weights: list[float]

    def fit(
        self,
        features: FeatureSet,
        rows: Array,
        labels: Array,
        authors: Array,
        done: Mapping[str, Selector] | None = None,
    ) -> Self:
        for member in self.members:
            member.fit(features, rows, labels, authors, done)
        return self

    def predict(self, features: FeatureSet, rows: Array, n_labels: int) -> Guess:
        ballots = [member.predict(features, rows, n_labels).predicted for member in self.members]
        return Guess(vote(ballots, self.weights), None)

    def systems(self) -> list[System]:
        return [system for member in self.members for system in member.systems()]


def features_for(recipe: Recipe, documents: Documents) -> dict[str, Features]:
    """Extract all that a fitted system reads from new texts."""
    return {pattern: documents.features(pattern) for pattern in patterns_of(recipe)}


def system_from(recipe: Recipe) -> System | Vote:
    if "members" in recipe:
        return Vote([system_from(member) for member in recipe["members"].values()], recipe["weights"])
    return System(recipe["parts"], recipe["learner"])


def gives_probabilities(recipe: Recipe) -> bool:
    return "learner" in recipe and getattr(STORABLE[recipe["learner"]["name"]], "gives_probabilities", False)
