"""CUNI's SVM, which is R's e1071::svm: z-scored columns, coef0 = 0, and a vote between each pair of labels."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.errors import UserError
from firstlang.learners.joined import JoinedLearner, pushes_of
from firstlang.learners.linear import fit_quietly
from firstlang.learners.products import inner_products

# libsvm is exact, but needs a matrix of texts by texts. Past this size, a linear kernel goes to liblinear.
EXACT_UP_TO = 2500
NON_LINEAR_LIMIT = 25_000
TEXTS_AT_ONCE = 1024


@storable("svm")
@dataclass
class Svm(JoinedLearner):
    """`weights_` has a column for each pair of labels, positive toward the first. Its rows are the features, or for a
    non-linear kernel the support vectors.
    """

    kernel: str
    degree: int
    gamma: float
    cost: float

    @property
    def is_linear(self) -> bool:
        return self.kernel == "linear" or (self.kernel == "polynomial" and self.degree == 1)

    def fit_matrix(self, matrix: Matrix, labels: Array) -> None:
        if not self.is_linear and len(labels) > NON_LINEAR_LIMIT:
            raise UserError(
                f"Setting svm.kernel: a non-linear kernel takes at most {NON_LINEAR_LIMIT:,} training texts, "
                f"not {len(labels):,}. Use the linear kernel, or fewer texts."
            )
        self.pairs_ = np.array(np.triu_indices(labels.max() + 1, 1)).T
        self.scale_, self.centre_ = _standardisation(matrix)
        scaled = self._scaled(matrix)
        if self.is_linear and len(labels) > EXACT_UP_TO:
            self._solve_each_pair(scaled, labels)
        else:
            self._solve_exactly(scaled, labels)

    def score_matrix(self, matrix: Matrix) -> Array:
        """Count each label's wins."""
        wins = np.zeros((matrix.shape[0], self.pairs_.max() + 1))
        for start in range(0, len(wins), TEXTS_AT_ONCE):
            scaled = self._scaled(matrix[start : start + TEXTS_AT_ONCE])
            inputs = scaled if self.is_linear else self._kernel(scaled, self._support())
            winners = np.where(inputs @ self.weights_ + self.bias_ > 0, *self.pairs_.T)
            np.add.at(wins, (start + np.arange(len(winners))[:, None], winners), 1)
        return wins

    def explain_matrix(self, matrix: Matrix, predicted: Array) -> Matrix:
        """A non-linear kernel has no weight for a feature, so it is explained by its linear part."""
        weights = self.weights_ if self.is_linear else self._support().T @ self.weights_
        labels = np.arange(self.pairs_.max() + 1)
        toward = (self.pairs_[:, :1] == labels).astype(float) - (self.pairs_[:, 1:] == labels)
        return pushes_of(self._scaled(matrix), weights @ toward / (len(labels) - 1), predicted)

    def _scaled(self, matrix: Matrix) -> Matrix:
        """Divide by each column's SD. Centring would fill the matrix, so it is left to the kernel and the intercept."""
        values = matrix.data * self.scale_[matrix.indices]
        return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)

    def _support(self) -> Matrix:
        return sparse.csr_array(tuple(self.support_), shape=(len(self.weights_), len(self.scale_)))

    def _kernel(self, first: Matrix, second: Matrix) -> Array:
        """(x − c) · (y − c) = x · y − x · c − y · c + c · c, which keeps both matrices sparse."""
        products, middle = inner_products(first, second), self.centre_ @ self.centre_
        along_first, along_second = (first @ self.centre_)[:, None], second @ self.centre_
        products -= along_first
        products -= along_second - middle
        if self.kernel == "linear":
            return products
        if self.kernel == "radial":
            products *= 2
            products -= first.power(2).sum(1)[:, None] - 2 * along_first + middle
            products -= second.power(2).sum(1) - 2 * along_second + middle
        products *= self.gamma
        if self.kernel == "polynomial":
            return np.power(products, self.degree, out=products)
        return (np.exp if self.kernel == "radial" else np.tanh)(products, out=products)

    def _solve_exactly(self, scaled: Matrix, labels: Array) -> None:
        from sklearn.svm import SVC

        model = fit_quietly(SVC(kernel="precomputed", C=self.cost), self._kernel(scaled, scaled), labels)
        self.weights_, self.bias_ = _dual_by_pair(model, self.pairs_)
        support = scaled[model.support_]
        if self.is_linear:
            self.weights_ = self._slope() * (support.T @ self.weights_)
            self.bias_ -= self.centre_ @ self.weights_
        else:
            self.support_ = [support.data, support.indices, support.indptr]

    def _slope(self) -> float:
        return 1 if self.kernel == "linear" else self.gamma

    def _solve_each_pair(self, scaled: Matrix, labels: Array) -> None:
        from sklearn.svm import LinearSVC

        cost = self.cost * self._slope()
        # liblinear penalises the intercept. At this scale the penalty is worth about one support vector.
        svm = LinearSVC(loss="hinge", C=cost, tol=0.1, intercept_scaling=cost**-0.5, random_state=0)
        # A column far from zero would need a large intercept, and is nearly full anyway, so it is centred after all.
        shift = np.where(np.abs(self.centre_) > 2, self.centre_, 0)
        if shift.any():
            scaled = scaled - sparse.csr_array(np.ones((len(labels), 1))) @ sparse.csr_array(shift[None])
        self.weights_, self.bias_ = np.empty((scaled.shape[1], len(self.pairs_))), np.empty(len(self.pairs_))
        for pair, (first, second) in enumerate(self.pairs_):
            rows = np.flatnonzero((labels == first) | (labels == second))
            fit_quietly(svm, scaled[rows], labels[rows] == first)
            self.weights_[:, pair], self.bias_[pair] = svm.coef_[0], svm.intercept_[0] - shift @ svm.coef_[0]


def _standardisation(matrix: Matrix) -> tuple[Array, Array]:
    """Return 1 / SD for each column, or 0 where it is constant, and the mean on that scale."""
    n, width = matrix.shape
    mean = np.bincount(matrix.indices, matrix.data, width) / n
    squares = np.bincount(matrix.indices, matrix.data**2, width)
    spread = squares - n * mean**2
    varies = spread > 1e-10 * squares
    scale = np.zeros(width)
    scale[varies] = np.sqrt((n - 1) / spread[varies])
    return scale, mean * scale


def _dual_by_pair(model: Any, pairs: Array) -> tuple[Array, Array]:
    """Unpack libsvm's coefficients into support vectors by pairs."""
    owners = np.repeat(np.arange(len(model.n_support_)), model.n_support_)
    dual = np.zeros((len(owners), len(pairs)))
    for pair, (first, second) in enumerate(pairs):
        dual[owners == first, pair] = model.dual_coef_[second - 1, owners == first]
        dual[owners == second, pair] = model.dual_coef_[first, owners == second]
    sign = -1 if len(pairs) == 1 else 1  # with two labels, scikit-learn turns the signs round
    return sign * dual, sign * model.intercept_
