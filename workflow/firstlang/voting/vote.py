"""A weighted vote on labels."""

from collections.abc import Sequence

import numpy as np

from firstlang.arrays import Array


def vote(predictions: Sequence[Array], weights: Sequence[float]) -> Array:
    """Return each text's label with the most weight. A tie goes to the label backed by the earliest member."""
    labels = np.array(predictions)
    backing = sum(weight * (labels == member) for member, weight in zip(labels, weights, strict=True))
    # Rounded, so that 0.1 + 0.2 ties with 0.3.
    return labels[np.round(backing, 9).argmax(0), np.arange(labels.shape[1])]
