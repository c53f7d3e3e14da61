"""A fitted system. The workflow, saved models and the Python API all run these objects."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from firstlang.arrays import Array, Matrix
from firstlang.component import STORABLE, storable
from firstlang.corpus.folds.drawn import assign_folds
from firstlang.learners import forest, linear, stack, svm  # noqa: F401 (each registers its learners)
from firstlang.learners.base import Learner
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.selection.selector import Selector
from firstlang.systems.predictions import NO_LABEL, Predictions
from firstlang.systems.specs import Spec, SystemSpec, VoteSpec
from firstlang.systems.voting import vote

FeatureSet = Mapping[str, Features]
TUNING_FOLDS = 3


class LazyBlocks(Sequence[Matrix]):
    """A matrix for each pattern, made when it is asked for, so that a learner need hold only one at a time."""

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

    spec: SystemSpec

    def fit(
        self, features: FeatureSet, rows: Array, labels: Array, authors: Array, selectors: Mapping[str, Selector]
    ) -> None:
        self.classes_, codes, counts = np.unique(labels[rows], return_inverse=True, return_counts=True)
        self.prior_ = counts / len(rows)
        self.selectors_ = {
            pattern: selectors.get(pattern) or Selector(steps).fit(features[pattern], rows, codes)
            for pattern, steps in self.spec.parts.items()
        }
        self.learner_: Learner | None = None
        if len(self.classes_) > 1 and any(len(selector.keys_) for selector in self.selectors_.values()):
            self.learner_ = self.spec.learner.build().fit(self.blocks(features, rows), codes, authors[rows])

    def blocks(self, features: FeatureSet, rows: Array) -> LazyBlocks:
        def maker(pattern: str) -> Callable[[], Matrix]:
            return lambda: self.selectors_[pattern].transform(features[pattern], rows)

        return LazyBlocks([maker(pattern) for pattern in self.spec.parts])

    def predict(self, features: FeatureSet, rows: Array, n_labels: int) -> Predictions:
        if self.learner_ is None or not len(rows):
            own = np.tile(self.prior_, (len(rows), 1))
        else:
            own = self.learner_.scores(self.blocks(features, rows))
        are_probabilities = gives_probabilities(self.spec)
        scores = np.full((len(rows), n_labels), 0 if are_probabilities else -np.inf, own.dtype)
        scores[:, self.classes_] = own
        found = Predictions(rows, self.classes_[own.argmax(1)], np.full(len(rows), NO_LABEL), scores, are_probabilities)
        if self.learner_ is not None and self.learner_.calibration_ is not None:
            found.calibrations[""] = self.learner_.calibration_.among(self.classes_, n_labels)
        return found

    def systems(self) -> list["System"]:
        return [self]


@storable("vote")
@dataclass
class Vote:
    members: list["System | Vote"]
    weights: Sequence[float]

    def predict(self, features: FeatureSet, rows: Array, n_labels: int) -> Predictions:
        return vote([member.predict(features, rows, n_labels) for member in self.members], self.weights, n_labels)

    def systems(self) -> list[System]:
        return [system for member in self.members for system in member.systems()]


def fit(
    spec: Spec,
    features: FeatureSet,
    rows: Array,
    labels: Array,
    authors: Array,
    selectors: Mapping[str, Selector] | None = None,
) -> System | Vote:
    """Learn from the given rows of the corpus. `selectors` has any that are already fitted to those rows."""
    if isinstance(spec, VoteSpec):
        return Vote([fit(member, features, rows, labels, authors) for member in spec.members.values()], spec.weights)
    system = System(_tuned(spec, features, rows, labels, authors) if spec.choices else spec)
    system.fit(features, rows, labels, authors, selectors or {})
    return system


def _tuned(spec: SystemSpec, features: FeatureSet, rows: Array, labels: Array, authors: Array) -> SystemSpec:
    """Make each choice in turn, by macro-F1 in a cross-validation inside the training rows. A tie goes to the first."""
    from sklearn.metrics import f1_score  # slow to import

    folds, n_labels = assign_folds(labels[rows], authors[rows], TUNING_FOLDS, seed=0), labels[rows].max() + 1
    best, scores = replace(spec, choices=()), dict[str, float]()

    def score(candidate: SystemSpec) -> float:
        if repr(candidate) not in scores:
            predicted = np.zeros(len(rows), int)
            for own in (folds == fold for fold in np.unique(folds) if np.ptp(folds)):
                inner = fit(candidate, features, rows[~own], labels, authors)
                predicted[own] = inner.predict(features, rows[own], n_labels).predicted
            scores[repr(candidate)] = f1_score(labels[rows], predicted, average="macro")
        return scores[repr(candidate)]

    for options in spec.choices:
        best = max((best.changed(option) for option in options), key=score)
    return best


def assembled(name: str, spec: Spec, fitted: Mapping[str, System]) -> System | Vote:
    """Put a vote together from its members, which were fitted on their own."""
    if isinstance(spec, SystemSpec):
        return fitted[name]
    return Vote([assembled(*member, fitted) for member in spec.members.items()], spec.weights)


def features_for(system: System | Vote, documents: Documents) -> dict[str, Features]:
    """Extract all that a fitted system reads from new texts."""
    patterns = {pattern for member in system.systems() for pattern in member.spec.parts}
    return {pattern: documents.features(pattern) for pattern in sorted(patterns)}


def gives_probabilities(spec: Spec) -> bool:
    return isinstance(spec, SystemSpec) and getattr(STORABLE[spec.learner.name], "gives_probabilities", False)
