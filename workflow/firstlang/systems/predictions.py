"""A system's answers for some texts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from firstlang.arrays import Array
from firstlang.component import storable
from firstlang.learners.calibration import Calibration, logs
from firstlang.learners.combiner import probabilities

NO_LABEL = -1  # as a prediction, no answer; as a true label, unknown
PER_TEXT = ("rows", "predicted", "labels", "scores", "folds", "by_view")


@storable("predictions")
@dataclass(frozen=True)
class Predictions:
    """For n texts and k labels. A label is its place among the corpus's, or the model's."""

    rows: Array  # (n,) of the corpus, ascending
    predicted: Array  # (n,)
    labels: Array  # (n,) the true ones
    scores: Array | None = None  # (n, k); higher is likelier, and a label that was not trained on has the lowest
    are_probabilities: bool = False
    folds: Array | None = None  # (n,) the name of each text's fold
    by_view: Array | None = None  # (n, 2, views): stack's predictions from each view alone, and without it
    widths: Array | None = None  # for each fold, how many features its model had
    calibrations: dict[str, Calibration] = field(default_factory=dict)  # by fold, if the models have them

    @property
    def probabilities(self) -> Array | None:
        return self.scores if self.are_probabilities else None

    @property
    def right(self) -> Array:
        return (self.labels == self.predicted) & (self.labels != NO_LABEL)

    @property
    def accuracy(self) -> float:
        return float(self.right.mean()) if len(self.rows) else np.nan

    def take(self, chosen: Array) -> Self:
        return replace(self, **{name: own[chosen] for name in PER_TEXT if (own := getattr(self, name)) is not None})

    def labelled(self) -> Self:
        """Keep the texts that can be scored."""
        return self.take(self.labels != NO_LABEL)

    def answering(self, predicted: Array) -> "Predictions":
        """Return other answers for the same texts."""
        return Predictions(self.rows, predicted, self.labels, folds=self.folds)

    def best_constant(self) -> "Predictions":
        """Always answer the commonest of these labels. Unlike a majority found in each fold, it is never unlucky."""
        return self.answering(np.full(len(self.rows), np.bincount(self.labels).argmax()))

    def by_fold(self) -> Iterator[tuple[Array, Calibration]]:
        """Yield which texts each calibration is for."""
        for name, calibration in self.calibrations.items():
            yield np.full(len(self.rows), True) if self.folds is None else self.folds == name, calibration

    def candidates(self, coverage: float, of_writers: bool = False) -> Array:
        """Mark, in (n, k), the labels that cannot be ruled out. It needs calibrations."""
        assert self.scores is not None
        marked = np.ones(self.scores.shape, bool)  # a fold that had nothing to learn from rules nothing out
        for own, calibration in self.by_fold():
            marked[own] = calibration.candidates(self.scores[own], coverage, of_writers)
        return marked

    def by_writer(self, writers: Array, n_labels: int) -> "Predictions":
        """Give one answer for each of the texts' `writers`, in ascending order. The row is that of the first text.

        With no probabilities the texts vote, and a tie goes to the earliest text.
        """
        _, first, owners, sizes = np.unique(writers, return_index=True, return_inverse=True, return_counts=True)
        sums, found = np.zeros((len(first), n_labels)), replace(self.take(first), by_view=None)
        if self.probabilities is None:
            np.add.at(sums, (owners, self.predicted), 1)
            sums[np.arange(len(first)), found.predicted] += 0.5
            return found.answering(sums.argmax(1))
        np.add.at(sums, owners, logs(self.probabilities))
        scores = probabilities(sums / sizes[:, None])
        for own, calibration in found.by_fold():
            scores[own] = calibration.pooled(sums[own], sizes[own])
        return replace(found, predicted=scores.argmax(1), scores=scores)

    def fold_accuracies(self) -> dict[str, float]:
        names = sorted(set(self.folds.tolist() if self.folds is not None else ()), key=lambda name: (len(name), name))
        return {name: self.take(self.folds == name).accuracy for name in names}


def pooled(folds: Sequence[Predictions]) -> Predictions:
    """Put the folds' predictions in the corpus's order."""
    if not folds:
        none = np.zeros(0, int)
        return Predictions(none, none, none, folds=np.zeros(0, str))
    names = [name for name in (*PER_TEXT, "widths") if all(getattr(fold, name) is not None for fold in folds)]
    arrays = {name: np.concatenate([getattr(fold, name) for fold in folds]) for name in names}
    calibrations = {name: own for fold in folds for name, own in fold.calibrations.items()}
    together = Predictions(**arrays, are_probabilities=folds[0].are_probabilities, calibrations=calibrations)
    return together.take(np.argsort(together.rows, kind="stable"))
