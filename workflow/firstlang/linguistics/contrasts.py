"""How much more one L1 uses a feature than others do, in texts of the same prompt, level and length."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse, special

from firstlang.arrays import Array, Matrix, ratio

LENGTH_KNOTS = 5
LEAST_LEFT = 1 / 3  # of an effect without its best prompt or level; with less, it rests on that one
LEAST_INFORMATION = 1  # two texts of an L1, each beside one of another, give this much


class Contrast(NamedTuple):
    """One value for each feature."""

    effect: Array
    low: Array
    high: Array
    p: Array
    error: Array  # the effect's standard error


def membership(codes: Array) -> Matrix:
    """Return a matrix that sums the rows with the same code."""
    names, codes = np.unique(codes, return_inverse=True)
    return sparse.csr_array((np.ones(len(codes)), (codes, np.arange(len(codes)))), shape=(len(names), len(codes)))


class Comparison:
    """Linear regression of a feature on an L1, with a term for each prompt and each level, and a curve for length.

    The terms add. One for each combination of prompt and level would use up a small corpus.
    """

    def __init__(self, prompts: Array, levels: Array, lengths: Array, authors: Array) -> None:
        if len(np.unique(levels)) > len(np.unique(prompts)):
            prompts, levels = levels, prompts  # the more numerous terms are taken out by centring, which is cheap
        self._strata, self.authors = membership(prompts), membership(authors)
        self._sizes = self._strata.sum(1)[:, None]
        log_lengths = np.log1p(lengths)
        knots = np.quantile(log_lengths, np.arange(LENGTH_KNOTS) / LENGTH_KNOTS)
        terms = np.hstack([np.maximum(log_lengths[:, None] - knots, 0), membership(levels).T.toarray()])
        axes, weights, _ = np.linalg.svd(self._centred(terms), False)
        self._axes = axes[:, weights > 1e-6]
        # Fitting takes up some of each text's spread, most of all in a small stratum. This gives it back.
        leverage = self._strata.T @ (1 / self._sizes) + (self._axes**2).sum(1, keepdims=True)
        self._inflation = 1 / np.sqrt(np.maximum(1 - leverage, 0.25))

    def _centred(self, values: Array) -> Array:
        return values - self._strata.T @ (self._strata @ values / self._sizes)

    def residuals(self, values: Array) -> Array:
        """Return, for each column, what prompt, level and length do not explain."""
        centred = self._centred(values)
        return centred - self._axes @ (self._axes.T @ centred)

    def surprise(self, member: Array) -> Array | None:
        """Return the residuals of belonging to an L1, or None if it shares too little with others to be compared."""
        surprise = self.residuals(member[:, None].astype(float))
        return surprise if (surprise**2).sum() > LEAST_INFORMATION else None

    def contrast(self, member: Array, residuals: Array) -> Contrast:
        """Compare the texts that `member` marks with the rest, on each column of `residuals`, which is (texts, m).

        With x and y the residuals of membership and of a column, the effect is b = Σ x y / Σ x² (Frisch and Waugh). Its
        variance is the sandwich Σ_authors (Σ x (y − b x))² / (Σ x²)².
        """
        surprise = self.residuals(member[:, None].astype(float))
        information = (surprise**2).sum()
        total = (surprise * residuals).sum(0)
        effect = total / information
        by_author = self.authors @ (surprise * (residuals - surprise * effect) * self._inflation)
        weights = self.authors @ surprise**2
        effective_authors = max(information**2 / (weights**2).sum(), 2)
        error = np.sqrt((by_author**2).sum(0)) / information
        margin = special.stdtrit(effective_authors - 1, 0.975) * error
        chances = self.authors @ (member - surprise[:, 0]) / self.authors.sum(1)
        p = _p_values(total, self.authors @ (residuals * self._inflation), np.clip(chances, 0, 1))
        return Contrast(effect, effect - margin, effect + margin, p, error)


def consistency(surprise: Array | None, residuals: Array, groups: Array, names: Sequence[str]) -> list[str]:
    """An effect is Σ x y / Σ x². Say if it holds without the prompt or level that adds most to the upper sum."""
    codes, summing = np.unique(groups), membership(groups)
    if surprise is None or len(codes) < 2:
        return [""] * residuals.shape[1]
    totals, information = summing @ (surprise * residuals), (summing @ surprise**2)[:, 0]
    total = totals.sum(0)
    best = (totals * np.sign(total)).argmax(0)
    rest = 1 - information[best] / information.sum()
    left = (1 - ratio(totals[best, np.arange(len(best))], total)) / np.maximum(rest, 1e-9)
    holds = (left >= LEAST_LEFT) & (rest > 0.1)
    return [
        "holds" if own else f"rests on {names[codes[group]] or 'none'}" for own, group in zip(holds, best, strict=True)
    ]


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
    from scipy.stats import false_discovery_control  # slow to import

    return false_discovery_control(np.append(p_values, np.ones(tests - len(p_values))))[: len(p_values)]
