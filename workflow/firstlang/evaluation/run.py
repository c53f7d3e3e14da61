"""A corpus with its systems' predictions: all that a table is made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import Design
from firstlang.evaluation.metrics import confusion
from firstlang.systems.predictions import Predictions


class Answers(NamedTuple):
    """For the scored texts whose L1 is known."""

    rows: Array
    labels: Array
    predicted: Array
    folds: Array

    @property
    def right(self) -> Array:
        return self.labels == self.predicted

    @property
    def accuracy(self) -> float:
        return float(self.right.mean()) if len(self.rows) else np.nan

    def where(self, chosen: Array) -> "Answers":
        return Answers(*(values[chosen] for values in self))

    def fold_accuracies(self) -> dict[str, float]:
        names = sorted(set(self.folds.tolist()), key=lambda name: (len(name), name))
        return {name: self.where(self.folds == name).accuracy for name in names}


@dataclass
class Run:
    corpus: Corpus
    design: Design
    predictions: Callable[[str, str], Predictions]  # of a system, for an evaluation

    @property
    def final(self) -> str:
        """The evaluation that stands for a paper's test set."""
        return "test" if self.has("test") else "cv"

    def has(self, evaluation: str) -> bool:
        return any((self.design.labels[part.test] >= 0).any() for part in self.design.partitions(evaluation))

    def answers(self, system: str, evaluation: str) -> Answers:
        found = self.predictions(system, evaluation)
        labels = self.design.labels[found.rows]
        return Answers(found.rows, labels, found.predicted, found.folds).where(labels >= 0)

    def majority(self, evaluation: str) -> Answers:
        """Answer with each training set's commonest label."""
        labels = self.design.labels
        predicted = np.full(len(labels), -1)
        for _, train, test in self.design.partitions(evaluation):
            predicted[test] = np.bincount(labels[train]).argmax()
        rows = np.flatnonzero((predicted >= 0) & (labels >= 0))
        return Answers(rows, labels[rows], predicted[rows], np.full(len(rows), evaluation))

    def confusion(self, answers: Answers) -> Array:
        return confusion(answers.labels, answers.predicted, len(self.design.classes))

    def method(self, evaluation: str) -> str:
        """Say, for a caption, which texts were scored and how."""
        folds, splits = self.design.folds_origin, set(self.design.splits.tolist())
        if evaluation == "test":
            return "on the test split"
        if evaluation == "cv-train" and "dev" in splits:
            return f"in cross-validation over the train split, on {folds}"
        return f"in cross-validation{' outside the test split' if 'test' in splits else ''}, on {folds}"

    def final_method(self) -> str:
        return self.method(self.final) + ("" if self.has("test") else ", as the corpus has no labelled test split")

    def featureless(self, systems: Sequence[str], evaluation: str) -> list[str]:
        """Say which systems were left with no features."""
        widths = {system: self.predictions(system, evaluation).features for system in systems}
        return [
            f"{system} was left with no features in {np.count_nonzero(found == 0)} of its {len(found)} models "
            f"for {evaluation}, and there predicts the commonest training label."
            for system, found in widths.items()
            if found is not None and not found.all()
        ]
