"""What held-out authors show about a model's probabilities: which labels they rule out, and how texts add up."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from firstlang.arrays import Array
from firstlang.component import storable
from firstlang.learners.combiner import probabilities

LEVELS = np.linspace(0, 1, 201)
CORRELATIONS = np.linspace(0, 1, 41)
CORRELATION_PRIOR = 8.0  # the precision of a Gaussian around one half, which decides if no writer has several texts
LEAST = 1e-30


@storable("calibration")
@dataclass(frozen=True)
class Calibration:
    """For k labels. `quantiles[0]` is for single texts, and `quantiles[1]` for a writer's texts together."""

    quantiles: Array  # (2, k, LEVELS): of the probability that a label's own held-out texts got for it
    writers: Array  # (k,) how many were held out
    log_prior: Array  # (k,)
    correlation: float  # between the evidence of one writer's texts

    @classmethod
    def fit(cls, held_out: Array, labels: Array, weights: Array, authors: Array) -> Self:
        """`held_out` is texts by labels. `weights` are the texts' in training, and so give the model's prior."""
        k = held_out.shape[1]
        _, first, writers, sizes = np.unique(authors, return_index=True, return_inverse=True, return_counts=True)
        log_prior, own = np.log(np.bincount(labels, weights, k) + 1), labels[first]
        sums = np.zeros((len(first), k))
        np.add.at(sums, writers, logs(held_out))

        def misfit(correlation: float) -> float:
            pooled = _pooled(sums, sizes, log_prior, correlation)[np.arange(len(own)), own]
            return CORRELATION_PRIOR * (correlation - 0.5) ** 2 / 2 - logs(pooled).sum()

        best = float(min(CORRELATIONS, key=misfit))
        quantiles = [_quantiles(held_out, labels), _quantiles(_pooled(sums, sizes, log_prior, best), own)]
        return cls(np.array(quantiles), np.bincount(own, minlength=k), log_prior, best)

    def among(self, places: Array, n_labels: int) -> "Calibration":
        """Number the labels as a corpus does. One that was not trained on is never a candidate."""
        quantiles, writers, log_prior = (
            np.ones((2, n_labels, len(LEVELS))),
            np.full(n_labels, 10**9),
            np.zeros(n_labels),
        )
        quantiles[:, places], writers[places], log_prior[places] = self.quantiles, self.writers, self.log_prior
        return Calibration(quantiles, writers, log_prior, self.correlation)

    def pooled(self, log_sums: Array, texts: Array) -> Array:
        """Return writers by labels, given the sums of their texts' log probabilities, and how many texts each has."""
        return _pooled(log_sums, texts, self.log_prior, self.correlation)

    def candidates(self, found: Array, coverage: float, of_writers: bool = False) -> Array:
        """Mark, in rows by labels, the labels that cannot be ruled out. This is a conformal set for each label.

        A label is ruled out if it got less than all but a share (α (m + 1) − 1) / m of its own held-out texts did,
        where α = 1 − coverage. m counts their writers, whose texts are alike. The likeliest label always stays.
        """
        shares = ((1 - coverage) * (self.writers + 1) - 1) / np.maximum(self.writers, 1)
        tables = zip(shares, self.quantiles[int(of_writers)], strict=True)
        least = np.array([np.interp(share, LEVELS, own) if share > -1e-9 else 0 for share, own in tables])
        return (found >= least) | (np.arange(len(least)) == found.argmax(1)[:, None])


def logs(shares: Array) -> Array:
    return np.log(np.maximum(shares.astype(float), LEAST))


def _pooled(log_sums: Array, texts: Array, log_prior: Array, correlation: float) -> Array:
    """n texts with correlation ρ are worth n / (1 + (n − 1) ρ) independent ones, and the prior counts once."""
    evidence = log_sums - texts[:, None] * log_prior
    return probabilities(evidence / (1 + (texts[:, None] - 1) * correlation) + log_prior)


def _quantiles(found: Array, labels: Array) -> list[Array]:
    own = (found[labels == label, label] for label in range(found.shape[1]))
    return [np.quantile(shares, LEVELS) if len(shares) else np.zeros(len(LEVELS)) for shares in own]
