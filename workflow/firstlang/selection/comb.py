"""COMB: new binary features from logical combinations of pairs.

Each round walks down the most informative features. A feature that is still free takes the free partner, and the
operator, that give the largest gain above both of theirs. Parents stay, so a round adds at most half as many again.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.selection.base import Bootstrappable, Step
from firstlang.selection.information import ROUNDING, class_counts, entropy, gain, ranking, x_log_x

# From the first feature, the second, and both together. Being linear, these serve for one text and for counts of texts.
OPERATORS: dict[str, Callable[[Any, Any, Any], Any]] = {
    "AND": lambda first, second, both: both,
    "OR": lambda first, second, both: first + second - both,
    "XOR": lambda first, second, both: first + second - 2 * both,
    "AND NOT": lambda first, second, both: first - both,
}
TEXTS_AT_ONCE = 4096


@storable("comb")
@dataclass
class Comb(Step, Bootstrappable):
    """`rounds_` has an array for each round, with a row of (operator, first, second) for each new feature."""

    operators: list[str]
    rounds: int
    candidates: int

    def fit(self, matrix: Matrix, labels: Array) -> Self:
        self.rounds_: list[Array] = []
        for _ in range(self.rounds):
            self.rounds_.append(self._choose(matrix, labels))
            matrix = self._extend(matrix, self.rounds_[-1])
        return self

    def transform(self, matrix: Matrix) -> Matrix:
        for combinations in self.rounds_:
            matrix = self._extend(matrix, combinations)
        return matrix

    def names(self, names: list[str]) -> list[str]:
        for combinations in self.rounds_:
            names = names + [f"({names[i]} {self.operators[op]} {names[j]})" for op, i, j in combinations.tolist()]
        return names

    def _choose(self, matrix: Matrix, labels: Array) -> Array:
        columns = ranking(gain(*class_counts(matrix, labels)))[: self.candidates]
        gains_with = partial(_pair_gains, matrix[:, columns], labels, self.operators)
        gains, better = gains_with(np.ones(len(labels), np.int32))
        if self.resamples:
            better = self.mostly(lambda weights: gains_with(weights)[1], len(labels))
        gains = np.where(better, gains.round(10), -1)
        self._rule_out_earlier(gains, columns)
        free, chosen = np.ones(len(columns), bool), []
        for feature in range(len(columns)):
            if not free[feature]:
                continue
            free[feature] = False
            options = np.where(free, np.stack([gains[:, feature], gains[:, :, feature]], axis=1), -1)
            operator, swapped, partner = map(int, np.unravel_index(options.argmax(), options.shape))
            if options.max() >= 0:
                free[partner] = False
                chosen.append((operator, *columns[[partner, feature] if swapped else [feature, partner]]))
        return np.array(sorted(chosen, key=lambda row: row[0]), int).reshape(-1, 3)

    def _rule_out_earlier(self, gains: Array, columns: Array) -> None:
        places = {column: place for place, column in enumerate(columns.tolist())}
        for operator, first, second in (row for made in self.rounds_ for row in made.tolist()):
            if first in places and second in places:
                gains[operator, places[first], places[second]] = gains[operator, places[second], places[first]] = -1

    def _extend(self, matrix: Matrix, combinations: Array) -> Matrix:
        parts = [matrix]
        for number, name in enumerate(self.operators):
            first, second = (matrix[:, p].astype(np.int8) for p in combinations[combinations[:, 0] == number, 1:].T)
            parts.append(OPERATORS[name](first, second, first.multiply(second)) > 0)
        return sparse.hstack(parts, format="csr")


def _pair_gains(matrix: Matrix, labels: Array, operators: list[str], weights: Array) -> tuple[Array, Array]:
    """Return operators by features by features: each combination's gain, and whether that exceeds both parents'."""
    counts, sizes = class_counts(matrix, labels, weights)
    n, width = sizes.sum(), matrix.shape[1]
    table = x_log_x(n)
    gains = np.full((len(operators), width, width), n * entropy(sizes))
    overall = np.zeros((width, width), np.int32)

    def add(sign: int, single: Array, both: Array, size: int) -> None:
        split = sign * (table[: size + 1] + table[size::-1])
        for sums, name in zip(gains, operators, strict=True):
            sums += split[OPERATORS[name](single[:, None], single, both)]

    for label, size in enumerate(sizes):
        both = _together(matrix, np.repeat(np.arange(len(labels)), weights * (labels == label)))
        add(1, counts[label], both, size)
        overall += both
    add(-1, counts.sum(0), overall, n)
    gains /= n
    parents = gain(counts, sizes)
    return gains, gains > np.maximum(parents[:, None], parents) + ROUNDING


def _together(matrix: Matrix, rows: Array) -> Array:
    """Count, for each pair of features, the rows that have both."""
    both = np.zeros((matrix.shape[1],) * 2, np.float32)
    for start in range(0, len(rows), TEXTS_AT_ONCE):
        dense = matrix[rows[start : start + TEXTS_AT_ONCE]].toarray().astype(np.float32)
        both += dense.T @ dense
    return both.astype(np.int32)
