"""Steps that weigh features, and leave each text with length 1."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.selection.base import Step
from firstlang.selection.basic import document_frequency


@storable("normalize")
@dataclass
class Normalize(Step):
    def fit(self, matrix: Matrix, labels: Array) -> Self:
        return self

    def transform(self, matrix: Matrix) -> Matrix:
        weighted = sparse.csr_array((self.weigh(matrix), matrix.indices, matrix.indptr), shape=matrix.shape)
        squares = sparse.csr_array((weighted.data**2, matrix.indices, matrix.indptr), shape=matrix.shape)
        lengths = np.sqrt(squares @ np.ones(matrix.shape[1]))
        weighted.data /= np.repeat(np.where(lengths > 0, lengths, 1), np.diff(matrix.indptr))
        return weighted

    def weigh(self, matrix: Matrix) -> Array:
        return matrix.data.astype(float)


@storable("tfidf")
@dataclass
class TfIdf(Normalize):
    """Mangalore's weight: tf · ln((N + 1) / (df + 1))."""

    def fit(self, matrix: Matrix, labels: Array) -> Self:
        self.idf_ = np.log((matrix.shape[0] + 1) / (document_frequency(matrix) + 1))
        return self

    def weigh(self, matrix: Matrix) -> Array:
        return matrix.data * self.idf_[matrix.indices]


@storable("sublinear-tfidf")
@dataclass
class SublinearTfIdf(TfIdf):
    """scikit-learn's weight: (1 + ln tf) · (1 + idf)."""

    def weigh(self, matrix: Matrix) -> Array:
        return (1 + np.log(matrix.data, dtype=float)) * (1 + self.idf_)[matrix.indices]
