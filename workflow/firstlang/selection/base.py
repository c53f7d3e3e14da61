"""What every selection step does. A step sees one pattern's matrix, and is stored as a learner is."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from firstlang.arrays import Array, Matrix


class Step(ABC):
    @abstractmethod
    def fit(self, matrix: Matrix, labels: Array) -> Self: ...

    @abstractmethod
    def transform(self, matrix: Matrix) -> Matrix: ...

    def names(self, names: list[str]) -> list[str]:
        """Name the columns that come out, given the names of those that go in."""
        return names


class Filter(Step):
    """A step that only drops columns."""

    kept_: Array  # ascending

    def transform(self, matrix: Matrix) -> Matrix:
        return matrix[:, self.kept_]

    def names(self, names: list[str]) -> list[str]:
        return [names[column] for column in self.kept_.tolist()]


@dataclass(kw_only=True)
class Bootstrappable:
    """With no resamples, a step's condition is tested once, on the training rows as they are."""

    resamples: int = 0
    majority: float = 0.5
    seed: int = 0

    def draws(self, n: int) -> list[Array]:
        """For each resample, return how often each of n rows was drawn."""
        if not self.resamples:
            return [np.ones(n, np.int32)]
        random = np.random.default_rng(self.seed)
        return [np.bincount(random.integers(n, size=n), minlength=n).astype(np.int32) for _ in range(self.resamples)]

    def mostly(self, condition: Callable[[Array], Array], n: int) -> Array:
        """Return where the condition, a function of the rows' weights, holds on more than the majority of draws."""
        draws = self.draws(n)
        return np.asarray(sum(condition(weights).astype(np.int16) for weights in draws)) > self.majority * len(draws)
