"""Learners with one weight for each feature and label. scikit-learn fits them; only the weights are kept."""

import warnings
from abc import abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.learners.joined import JoinedLearner, pushes_of


def fit_quietly(estimator: Any, matrix: Matrix, labels: Array) -> Any:
    """Fit without scikit-learn's advice on iterations and class counts, which a user cannot act on."""
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        return estimator.fit(matrix, labels)


class Linear(JoinedLearner):
    @abstractmethod
    def solve(self, matrix: Matrix, labels: Array) -> tuple[Array, Array]:
        """Return the weights, labels by features, and the intercepts. With two labels, the second's will do."""

    def fit_matrix(self, matrix: Matrix, labels: Array) -> None:
        weights, bias = self.solve(matrix, labels)
        if len(weights) == 1:
            weights, bias = np.vstack([-weights, weights]), np.append(-bias, bias)
        self.weights_, self.bias_ = np.ascontiguousarray(weights.T), bias

    def score_matrix(self, matrix: Matrix) -> Array:
        return matrix @ self.weights_ + self.bias_

    def explain_matrix(self, matrix: Matrix, predicted: Array) -> Matrix:
        return pushes_of(matrix, self.weights_ - self.weights_.mean(1, keepdims=True), predicted)


@storable("sgd")
@dataclass
class Sgd(Linear):
    """Mangalore's SVM, trained by stochastic gradient descent."""

    seed: int

    def solve(self, matrix: Matrix, labels: Array) -> tuple[Array, Array]:
        from sklearn.linear_model import SGDClassifier

        model = fit_quietly(SGDClassifier(random_state=self.seed), matrix, labels)
        return model.coef_, model.intercept_


@storable("linear-svm")
@dataclass
class LinearSvm(Linear):
    """The peers' SVM: each label against the rest."""

    seed: int
    cost: float
    balanced: bool

    def solve(self, matrix: Matrix, labels: Array) -> tuple[Array, Array]:
        from sklearn.svm import LinearSVC

        svm = LinearSVC(C=self.cost, class_weight="balanced" if self.balanced else None, random_state=self.seed)
        model = fit_quietly(svm, matrix, labels)
        return model.coef_, model.intercept_


@storable("bayes")
@dataclass
class Bayes(Linear):
    """Multinomial naive Bayes."""

    gives_probabilities: ClassVar[bool] = True

    def solve(self, matrix: Matrix, labels: Array) -> tuple[Array, Array]:
        from sklearn.naive_bayes import MultinomialNB

        model = fit_quietly(MultinomialNB(), matrix, labels)
        return model.feature_log_prob_, model.class_log_prior_

    def score_matrix(self, matrix: Matrix) -> Array:
        from scipy.special import softmax

        return softmax(super().score_matrix(matrix), axis=1)
