"""Scores from confusion matrices. Each function also takes a stack of matrices, and returns a score for each."""

import numpy as np

from firstlang.arrays import Array


def confusion(labels: Array, predicted: Array, k: int) -> Array:
    """Count the texts of each true label (rows) by predicted label (columns). Codes run from 0 to k - 1."""
    cells = np.ravel_multi_index((np.asarray(labels, np.int64), np.asarray(predicted, np.int64)), (k, k))
    return np.bincount(cells, minlength=k * k).reshape(k, k)


def share(part: Array, whole: Array) -> Array:
    """Divide, taking a share of nothing as 0."""
    return part / np.where(whole == 0, 1, whole)


def accuracy(matrix: Array) -> Array:
    return share(np.trace(matrix, axis1=-2, axis2=-1), matrix.sum((-2, -1)))


def precision_recall_f(matrix: Array) -> tuple[Array, Array, Array]:
    """Return the three scores of each label."""
    right, true, predicted = _totals(matrix)
    return share(right, predicted), share(right, true), _f1(right, true, predicted)


def macro_f1(matrix: Array) -> Array:
    """Average F1 over the labels that occur or are predicted."""
    return macro_f1_of_totals(*_totals(matrix))


def macro_f1_of_totals(right: Array, true: Array, predicted: Array) -> Array:
    """Return macro-F1 from each label's number of right predictions, of texts, and of predictions."""
    return share(_f1(right, true, predicted).sum(-1), (true + predicted > 0).sum(-1))


def _totals(matrix: Array) -> tuple[Array, Array, Array]:
    return np.diagonal(matrix, axis1=-2, axis2=-1), matrix.sum(-1), matrix.sum(-2)


def _f1(right: Array, true: Array, predicted: Array) -> Array:
    return share(2 * right, true + predicted)
