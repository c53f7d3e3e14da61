"""The base of every learner that takes a system's patterns side by side, as one matrix."""

from abc import abstractmethod
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.learners.base import Blocks, Learner


def side_by_side(blocks: Blocks) -> Matrix:
    parts = [block if sparse.issparse(block) else sparse.csr_array(block.astype(float)) for block in blocks]
    joined = parts[0] if len(parts) == 1 else sparse.hstack(parts, format="csr", dtype=float)
    # scikit-learn takes only 32-bit indices.
    places = (np.asarray(array, np.int32) for array in (joined.indices, joined.indptr))
    return sparse.csr_array((np.asarray(joined.data, float), *places), shape=joined.shape)


def pushes_of(matrix: Matrix, weights: Array, predicted: Array) -> Matrix:
    """Multiply each text's features by their weights, features by labels, for the text's predicted label."""
    factors = weights[matrix.indices, np.repeat(predicted, np.diff(matrix.indptr))]
    return sparse.csr_array((matrix.data * factors, matrix.indices, matrix.indptr), shape=matrix.shape)


class JoinedLearner(Learner):
    @abstractmethod
    def fit_matrix(self, matrix: Matrix, labels: Array) -> None: ...

    @abstractmethod
    def score_matrix(self, matrix: Matrix) -> Array: ...

    @abstractmethod
    def explain_matrix(self, matrix: Matrix, predicted: Array) -> Matrix: ...

    def fit(self, blocks: Blocks, labels: Array, authors: Array) -> Self:
        self.fit_matrix(side_by_side(blocks), labels)
        return self

    def scores(self, blocks: Blocks) -> Array:
        return self.score_matrix(side_by_side(blocks))

    def contributions(self, blocks: Blocks, predicted: Array) -> list[Matrix]:
        parts = list(blocks)
        pushes = self.explain_matrix(side_by_side(parts), predicted)
        return [pushes[:, start:end] for start, end in pairwise(np.cumsum([0, *(part.shape[1] for part in parts)]))]
