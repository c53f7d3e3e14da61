"""Entropy, gain and mutual information of binary features, in bits, from whole-number counts."""

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix

# Sums of logarithms that are equal on paper may differ by this much.
ROUNDING = 1e-10


def x_log_x(largest: int) -> Array:
    """Tabulate x·log2(x). With it, N·entropy is table[N] less the table's sum over the counts."""
    counts = np.arange(largest + 1.0)
    return counts * np.log2(np.maximum(counts, 1))


def class_counts(matrix: Matrix, labels: Array, weights: Array | None = None) -> tuple[Array, Array]:
    """Return classes by features, how many texts have the feature; and how many texts each class has."""
    weights = np.ones(len(labels), np.int32) if weights is None else weights
    rows = np.arange(len(labels), dtype=np.int32)
    members = sparse.csr_array((weights, (labels.astype(np.int32), rows)), shape=(labels.max() + 1, len(labels)))
    return (members @ matrix).toarray(), members.sum(1)


def _total_entropy(counts: Array, table: Array) -> Array:
    return table[counts.sum(0)] - table[counts].sum(0)


def entropy(counts: Array) -> Array:
    """Return the entropy of each column of counts."""
    totals = counts.sum(0)
    return _total_entropy(counts, x_log_x(np.max(totals, initial=0))) / np.maximum(totals, 1)


def gain(present: Array, sizes: Array) -> Array:
    table = x_log_x(sizes.sum())
    remaining = _total_entropy(present, table) + _total_entropy(sizes[:, None] - present, table)
    return (_total_entropy(sizes, table) - remaining) / sizes.sum()


def mdl_threshold(present: Array, sizes: Array) -> Array:
    """Return the gain that Fayyad and Irani's test asks of each feature."""

    def cost(counts: Array) -> Array:
        return np.count_nonzero(counts, axis=0) * entropy(counts)

    n, k = sizes.sum(), np.count_nonzero(sizes)
    choices = k * np.log2(3) + np.log2(1 - 2 * 3.0**-k)  # log2(3^k - 2), which would overflow
    return (np.log2(max(n - 1, 1)) + choices - cost(sizes) + cost(present) + cost(sizes[:, None] - present)) / n


def mutual_information(both: Array, first: Array, second: Array, n: int) -> Array:
    """Compare features in pairs, given how many of n texts have the first, the second and both."""
    table = x_log_x(n)
    joint = table[both] + table[first - both] + table[second - both] + table[n - first - second + both]
    return (joint + table[n] - (table[first] + table[n - first]) - (table[second] + table[n - second])) / n


def ranking(gains: Array) -> Array:
    """Order features from the most informative down. Equal ones keep their order."""
    return np.argsort(-gains.round(10), kind="stable")
