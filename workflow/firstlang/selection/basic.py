"""Filters that judge each feature alone."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.selection.base import Bootstrappable, Filter
from firstlang.selection.information import ROUNDING, class_counts, gain, mdl_threshold


def document_frequency(matrix: Matrix) -> Array:
    if not sparse.issparse(matrix):
        return np.full(matrix.shape[1], matrix.shape[0])
    frequency = np.zeros(matrix.shape[1], np.int32)
    np.add.at(frequency, matrix.indices, np.int32(1))  # unlike bincount, this makes no 64-bit copy
    return frequency


@storable("frequent")
@dataclass
class Frequent(Filter):
    min_df: int = 1
    most: int | None = None  # features; past that, the threshold rises

    def fit(self, matrix: Matrix, labels: Array) -> Self:
        seen, least = document_frequency(matrix), self.min_df
        if self.most and len(seen) > self.most:
            least = max(least, np.partition(seen, -self.most - 1)[-self.most - 1] + 1)
        self.kept_ = np.flatnonzero(seen >= least)
        return self


@storable("basic")
@dataclass
class Basic(Filter, Bootstrappable):
    """CUNI's basic filtering. `sizes_` counts the features at the start, and after each of its two steps."""

    min_df: int
    min_rf: float
    min_gain: float
    mdl: bool

    def fit(self, matrix: Matrix, labels: Array) -> Self:
        binary = matrix.dtype == bool
        seen = document_frequency(matrix)
        # A resample can draw one text several times, so there any feature that was seen may count as frequent.
        columns = np.flatnonzero(seen >= (1 if self.resamples else self.min_df))
        present = matrix[:, columns] if binary else matrix[:, columns] >= max(self.min_rf, np.finfo(float).tiny)

        def fails(weights: Array) -> Array:
            counts, sizes = class_counts(present, labels, weights)
            rare = counts.sum(0) < self.min_df
            return np.stack([rare, rare | self._uninformative(counts, sizes) if binary else rare])

        too_rare, dropped = self.mostly(fails, len(labels))
        self.kept_ = columns[~dropped]
        self.sizes_ = np.array([np.count_nonzero(seen), np.count_nonzero(~too_rare), len(self.kept_)])
        return self

    def _uninformative(self, counts: Array, sizes: Array) -> Array:
        gains = gain(counts, sizes)
        weak = gains <= self.min_gain + ROUNDING
        return weak | (gains <= mdl_threshold(counts, sizes)) if self.mdl else weak
