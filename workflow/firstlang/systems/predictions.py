"""A system's answers for some texts."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from firstlang.arrays import Array
from firstlang.component import storable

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
    together = Predictions(**arrays, are_probabilities=folds[0].are_probabilities)
    return together.take(np.argsort(together.rows, kind="stable"))
