"""How sure a score is. One author's texts tend to be right or wrong together, so the unit is always the author."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import special

from firstlang.arrays import Array
from firstlang.evaluation.metrics import macro_f1_of_totals

TAIL = 0.025  # on each side of a 95% interval
MOST_UNITS = 2000  # more authors than this are dealt at random into this many groups, which are resampled whole
RESAMPLES_AT_ONCE = 250


class Resampling(NamedTuple):
    resamples: int
    seed: int


class Score(NamedTuple):
    accuracy: float
    accuracy_low: float
    accuracy_high: float
    macro_f1: float
    macro_f1_low: float
    macro_f1_high: float


class Estimate(NamedTuple):
    value: float
    low: float
    high: float


def score(labels: Array, predicted: Array, authors: Array, resamples: int, seed: int) -> Score:
    """Return accuracy and macro-F1 with their 95% intervals. All are NaN where there are no texts."""
    if not len(labels):
        return Score(*[np.nan] * 6)
    units = _units(authors, seed)
    k = int(max(labels.max(), predicted.max())) + 1
    right = labels == predicted
    totals = np.hstack([_tally(units, labels, k, right), _tally(units, labels, k), _tally(units, predicted, k)])
    resampled = np.vstack([_both_scores(sums) for sums in _resampled_sums(totals, resamples, seed)])
    observed = _both_scores(totals.sum(0, keepdims=True))[0]
    low, high = _limits(resampled, units)
    # Where every text is right, or none is, resampling sees no doubt. These are the exact binomial limits.
    certainty = TAIL ** (1 / (units.max() + 1))
    low = np.minimum(low, certainty if right.all() else observed)
    high = np.maximum(high, observed if right.any() else 1 - certainty)
    return Score(*np.column_stack([observed, low, high]).ravel().tolist())


def paired_difference(
    labels: Array, first: Array, second: Array, authors: Array, resamples: int, seed: int
) -> Estimate:
    """Return the first's accuracy less the second's, on the same texts, with its 95% interval."""
    gains = _gains(labels, first, second)
    units = _units(authors, seed)
    low, high = _limits(_resampled_means(gains, units, resamples, seed), units)
    return Estimate(float(gains.mean()), float(low), float(high))


def unpaired_difference(
    first: Array, first_authors: Array, second: Array, second_authors: Array, resamples: int, seed: int
) -> Estimate:
    """Return the mean of one set of texts less that of another, such as their shares of right answers."""
    units = _units(first_authors, seed), _units(second_authors, seed)
    gaps = _resampled_means(first, units[0], resamples, seed) - _resampled_means(second, units[1], resamples, seed + 1)
    low, high = _limits(gaps, min(units, key=np.max))
    return Estimate(float(first.mean() - second.mean()), float(low), float(high))


def paired_p_value(labels: Array, first: Array, second: Array, authors: Array, resamples: int, seed: int) -> float:
    """Test whether two systems are equally accurate, by swapping their answers for whole authors at random."""
    gains = np.bincount(np.unique(authors, return_inverse=True)[1], _gains(labels, first, second))
    # Among the authors with a gain of the same size, only the number who are swapped matters.
    sizes, counts = np.unique(np.abs(gains), return_counts=True)
    random = np.random.default_rng(seed)
    totals = np.zeros(resamples)
    for size, count in zip(sizes, counts, strict=True):
        totals += size * (count - 2 * random.binomial(count, 0.5, resamples))
    return (1 + int(np.count_nonzero(np.abs(totals) >= abs(gains.sum())))) / (1 + resamples)


def holm(p_values: Sequence[float] | Array) -> Array:
    """Correct p-values for the number of comparisons, by Holm's method."""
    order = np.argsort(p_values)
    scaled = np.asarray(p_values, float)[order] * np.arange(len(order), 0, -1)
    return np.minimum(np.maximum.accumulate(scaled), 1)[np.argsort(order)]


def _gains(labels: Array, first: Array, second: Array) -> Array:
    return (first == labels).astype(float) - (second == labels)


def _units(authors: Array, seed: int) -> Array:
    """Number what is resampled: each text's author, or its author's group."""
    names, codes = np.unique(authors, return_inverse=True)
    if len(names) <= MOST_UNITS:
        return codes
    return np.random.default_rng(seed).permutation(len(names))[codes] % MOST_UNITS


def _tally(units: Array, codes: Array, k: int, weights: Array | None = None) -> Array:
    return np.bincount(units * k + codes, weights, minlength=(units.max() + 1) * k).reshape(-1, k)


def _both_scores(sums: Array) -> Array:
    right, true, predicted = np.split(sums, 3, axis=1)
    return np.column_stack([right.sum(1) / true.sum(1), macro_f1_of_totals(right, true, predicted)])


def _resampled_sums(totals: Array, resamples: int, seed: int) -> Iterator[Array]:
    """Yield, in batches, the column sums of `totals` when its rows are drawn with replacement."""
    random, n = np.random.default_rng(seed), len(totals)
    counts = totals.astype(np.float32)  # exact up to 16 million texts
    for done in range(0, resamples, RESAMPLES_AT_ONCE):
        batch = min(RESAMPLES_AT_ONCE, resamples - done)
        drawn = random.integers(n, size=(batch, n)) + n * np.arange(batch)[:, None]
        times = np.bincount(drawn.ravel(), minlength=batch * n).reshape(batch, n)
        yield (times.astype(np.float32) @ counts).astype(float)


def _resampled_means(values: Array, units: Array, resamples: int, seed: int) -> Array:
    totals = np.column_stack([np.bincount(units, values), np.bincount(units)])
    return np.concatenate([sums[:, 0] / sums[:, 1] for sums in _resampled_sums(totals, resamples, seed)])


def _limits(resampled: Array, units: Array) -> Array:
    """Return percentiles, moved outward by Student's t, since plain ones are too narrow where authors are few."""
    sizes = np.bincount(units).astype(float)
    # Authors who wrote unequal amounts count as fewer (Kish's effective number).
    n = max(sizes.sum() ** 2 / (sizes**2).sum(), 2)
    tail = special.ndtr(special.stdtrit(n - 1, TAIL) * np.sqrt(n / (n - 1)))
    return np.quantile(resampled, [tail, 1 - tail], axis=0)
