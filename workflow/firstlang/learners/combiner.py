"""The second level of `stack`: from the first level's scores to calibrated probabilities.

Those scores come as `shares`, an array of methods (ridge, naive Bayes, centroids) by views by texts by labels.
"""

import numpy as np

from firstlang.arrays import Array, indicators

# Precisions of Gaussian priors, on scores of unit spread. The more texts there are, the less they matter.
SLOPE_PRIOR = 3.0  # around a weight of 1 for the first method, and 0 for the others
VIEW_PRIOR = 100.0  # around the same weight for every view
MIXING_PRIOR = 25.0  # around no label's score bearing on another's
BIAS_PRIOR = 0.1
# With a few authors, held-out scores can seem to point the wrong way. These keep the second level from believing it.
LEAST_SLOPE = 0.5  # of the first method; the others' are at least 0
LITTLE_EVIDENCE = 100.0  # below about this sum of the texts' weights, the views' weights stay equal


def text_weights(labels: Array, authors: Array) -> Array:
    """Let an author, and a label, count as the square root of their texts.

    For labels, that lies halfway between the weights that are best for accuracy and those best for mean recall.
    """
    by_author, sizes = np.bincount(authors)[authors] ** -0.5, np.bincount(labels)[labels]
    weights = by_author / np.sqrt(sizes)
    weights *= by_author.sum() / weights.sum()
    weights[sizes == 1] = 0  # held out, a label's only text is bound to be misjudged
    return weights.astype(np.float32)


def logits(shares: Array, mix: Array, bias: Array) -> Array:
    return (shares @ mix).sum((0, 1)) + bias


def probabilities(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return odds / odds.sum(1, keepdims=True)


def fit(shares: Array, labels: Array, weights: Array) -> tuple[Array, Array]:
    """Return the `mix` (a labels-by-labels matrix for each method and view) and the `bias` that `logits` takes."""
    from scipy.optimize import Bounds, minimize  # slow to import, and prediction has no use for it

    k = shares.shape[3]
    level = np.eye(k, dtype=np.float32) - 1 / k  # removes what a text's scores for all labels have in common
    centres = shares.mean(2, keepdims=True)
    scores = np.ascontiguousarray(level @ (shares - centres).swapaxes(2, 3))  # texts last: long rows are quick to sum
    spreads = scores.std((2, 3), keepdims=True).mean(1, keepdims=True) + 1e-6
    model = _Softmax(scores / spreads, labels, weights)
    start = np.zeros(len(model.priors))
    least = np.where(np.arange(len(start)) < len(shares), 0, -np.inf)
    least[0] = (LEAST_SLOPE - 1) / model.units[0]
    best = minimize(model.loss, start, jac=True, method="L-BFGS-B", bounds=Bounds(least), options={"ftol": 1e-5})
    by_view, mixing, bias = model.unpack(best.x)
    mix = level @ (by_view[:, :, None, None] * np.eye(k) + mixing.swapaxes(1, 2)[:, None] / shares.shape[1]) @ level
    mix = (mix / spreads).astype(np.float32)
    return mix, bias - logits(centres, mix, np.zeros(k))[0]


class _Softmax:
    """A regression with few enough parameters for 100 texts.

    Each method has a slope, each view's departure from it, and one labels-by-labels matrix on the mean of its views.
    """

    def __init__(self, scores: Array, labels: Array, weights: Array) -> None:
        methods, views, k, _ = self.shape = scores.shape
        self.scores, self.means = scores, scores.mean(1)
        self.truth, self.weights = np.ascontiguousarray(indicators(labels, k).T), weights
        sizes = [methods, methods * views, methods * k * k, k]
        self.bounds = np.cumsum(sizes[:-1])
        view_prior = VIEW_PRIOR * (1 + (LITTLE_EVIDENCE / (1 + weights.sum())) ** 2)
        self.priors = np.repeat([SLOPE_PRIOR, view_prior, MIXING_PRIOR, BIAS_PRIOR], sizes)
        # The optimiser works in units of each parameter's rough uncertainty, and so needs far fewer steps.
        self.units = (self.priors + weights.sum() / np.repeat([4, 4, 4 * k, 4 * k], sizes)) ** -0.5

    def unpack(self, point: Array) -> tuple[Array, Array, Array]:
        methods, views, k, _ = self.shape
        slopes, departures, mixing, bias = np.split((point * self.units).astype(np.float32), self.bounds)
        slopes[0] += 1
        return slopes[:, None] / views + departures.reshape(methods, views), mixing.reshape(methods, k, k), bias

    def loss(self, point: Array) -> tuple[float, Array]:
        """Return the negative log posterior and its gradient.

        With S[m, v] the (k, n) scores of method m on view v, the logits are Z = Σ a[m, v] S[m, v] + Σ M[m] S̄[m] + b,
        and the loss is −Σ_i w_i log softmax(Z)[y_i, i] + Σ_j prior_j θ_j² / 2. Its gradient in Z is w (softmax(Z) − Y).
        """
        by_view, mixing, bias = self.unpack(point)  # a: (methods, views), M: (methods, k, k), b: (k,)
        scores = np.tensordot(by_view, self.scores) + (mixing @ self.means).sum(0) + bias[:, None]  # Z: (k, n)
        scores -= scores.max(0)
        odds = np.exp(scores)
        sums = odds.sum(0)
        misfit = float(self.weights @ (np.log(sums) - (scores * self.truth).sum(0)))
        errors = (odds / sums - self.truth) * self.weights  # (k, n)
        along = np.tensordot(self.scores, errors)  # the gradient in a
        gradient = np.concatenate([along.mean(1), along, errors @ self.means.swapaxes(1, 2), errors.sum(1)], axis=None)
        values = point * self.units
        return misfit + self.priors @ values**2 / 2, (gradient + self.priors * values) * self.units
