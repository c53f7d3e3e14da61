"""How much more one L1 uses a feature than others do, in texts of the same stratum and length."""

from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from firstlang.arrays import Array, Matrix

LENGTH_KNOTS = 5


class Contrast(NamedTuple):
    """One value for each feature."""

    effect: Array
    low: Array
    high: Array
    p: Array


def membership(codes: Array) -> Matrix:
    """Return a matrix that sums the rows with the same code."""
    names, codes = np.unique(codes, return_inverse=True)
    return sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))), shape=(len(names), len(codes)))


class Comparison:
    """Linear regression of a feature on an L1, with a term for each stratum and a curve for length."""

    def __init__(self, strata: Array, lengths: Array, authors: Array) -> None:
        self._strata, self.authors = membership(strata), membership(authors)
        self._sizes = self._strata.sum(1)[:, None]
        log_lengths = np.log1p(lengths)
        knots = np.quantile(log_lengths, np.arange(LENGTH_KNOTS) / LENGTH_KNOTS)
        axes, weights, _ = np.linalg.svd(self._centred(np.maximum(log_lengths[:, None] - knots, 0)), False)
        self._length_axes = axes[:, weights > 1e-6]
        # Fitting takes up some of each text's spread, most of all in a small stratum. This gives it back.
        leverage = self._strata.T @ (1 / self._sizes) + (self._length_axes**2).sum(1, keepdims=True)
        self._inflation = 1 / np.sqrt(np.maximum(1 - leverage, 0.25))

    def _centred(self, values: Array) -> Array:
        return values - self._strata.T @ (self._strata @ values / self._sizes)

    def residuals(self, values: Array) -> Array:
        """Return, for each column, what stratum and length do not explain."""
        centred = self._centred(values)
        return centred - self._length_axes @ (self._length_axes.T @ centred)

    def contrast(self, member: Array, values: Array) -> Contrast:
        """Compare the texts that `member` marks with the rest, on each column of `values`, which is (texts, m).

        With x and y the residuals of membership and of a column, the effect is b = Σ x y / Σ x² (Frisch and Waugh). Its
        variance is the sandwich Σ_authors (Σ x (y − b x))² / (Σ x²)².
        """
        surprise, residuals = self.residuals(member[:, None].astype(float)), self.residuals(values)
        information = (surprise**2).sum()
        total = (surprise * residuals).sum(0)
        effect = total / information
        by_author = self.authors @ (surprise * (residuals - surprise * effect) * self._inflation)
        weights = self.authors @ surprise**2
        effective_authors = max(information**2 / (weights**2).sum(), 2)
        margin = special.stdtrit(effective_authors - 1, 0.975) * np.sqrt((by_author**2).sum(0)) / information
        chances = self.authors @ (member - surprise[:, 0]) / self.authors.sum(1)
        p = _p_values(total, self.authors @ (residuals * self._inflation), np.clip(chances, 0, 1))
        return Contrast(effect, effect - margin, effect + margin, p)


def _p_values(total: Array, excess: Array, chances: Array) -> Array:
    """Say how surprising the L1's total excess is, had each author that L1 only with their stratum's chance.

    With a rare feature or a small L1 the total is far from normal, so its tail is a gamma's of the same skew.
    """
    spread = chances * (1 - chances)
    deviation = np.sqrt(spread @ excess**2) + 1e-9
    skew = np.sign(total) * ((spread * (1 - 2 * chances)) @ (excess * excess * excess)) / deviation**3
    shape = 4 / np.maximum(skew, 0.01) ** 2
    return np.minimum(2 * special.gammaincc(shape, shape + np.abs(total) / deviation * np.sqrt(shape)), 1)


def q_values(p_values: Array, tests: int) -> Array:
    """Return Benjamini and Hochberg's q-values, where the tests not given count as having p = 1."""
    from scipy.stats import false_discovery_control

    return false_discovery_control(np.append(p_values, np.ones(tests - len(p_values))))[: len(p_values)]
