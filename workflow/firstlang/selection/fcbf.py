"""The fast correlation-based filter, as CUNI defines it: with raw mutual information."""

from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.selection.base import Bootstrappable, Filter
from firstlang.selection.information import ROUNDING, class_counts, gain, mutual_information, ranking

LEADERS_AT_ONCE = 128


@storable("fcbf")
@dataclass
class Fcbf(Filter, Bootstrappable):
    def fit(self, matrix: Matrix, labels: Array) -> Self:
        by_column = matrix.tocsc()
        waiting = ranking(gain(*class_counts(matrix, labels)))
        kept = []
        while len(waiting):
            removes = self.mostly(partial(_redundant, by_column[:, waiting], labels), len(labels))
            alive = np.ones(len(waiting), bool)
            for leader, removed in enumerate(removes):
                if alive[leader]:
                    kept.append(waiting[leader])
                    alive &= ~removed
                    alive[leader] = False
            waiting = waiting[alive]
        self.kept_ = np.sort(np.array(kept, int))
        return self


def _redundant(matrix: Matrix, labels: Array, weights: Array) -> Array:
    """For each of the leading features j and every feature k, say whether I(k; j) ≥ IG(k)."""
    counts, sizes = class_counts(matrix, labels, weights)
    leaders = np.multiply(matrix[:, :LEADERS_AT_ONCE].toarray(order="C"), weights[:, None], dtype=np.float32)
    both = (matrix.T @ leaders).T.astype(int)
    frequency = counts.sum(0)
    shared = mutual_information(both, frequency[:LEADERS_AT_ONCE, None], frequency, sizes.sum())
    return shared >= gain(counts, sizes) - ROUNDING
