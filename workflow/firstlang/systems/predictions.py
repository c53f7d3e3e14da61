"""One system's predictions for one evaluation."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from firstlang.arrays import Array
from firstlang.state import storable


@storable("predictions")
@dataclass
class Predictions:
    rows: Array  # of the corpus, ascending
    predicted: Array
    folds: Array  # the name of each row's fold
    probabilities: Array | None = None  # texts by labels
    ablations: Array | None = None  # texts by (alone, without) by views: stack's predictions from some of its views
    features: Array | None = None  # for each fold, how many the model had

    def take(self, chosen: Array) -> "Predictions":
        per_text = {name: values for name, values in vars(self).items() if name != "features" and values is not None}
        return replace(self, **{name: values[chosen] for name, values in per_text.items()})


def pooled(folds: Sequence[Predictions]) -> Predictions:
    if not folds:
        return Predictions(np.zeros(0, int), np.zeros(0, int), np.zeros(0, str))
    names = [name for name in vars(folds[0]) if all(getattr(fold, name) is not None for fold in folds)]
    together = Predictions(**{name: np.concatenate([getattr(fold, name) for fold in folds]) for name in names})
    return together.take(np.argsort(together.rows, kind="stable"))
