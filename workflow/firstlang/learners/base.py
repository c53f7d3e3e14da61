"""What every learner does.

A learner is a dataclass of its settings. `fit` stores what it learns as NumPy arrays, or lists of them, in attributes
whose names end with an underscore. Those attributes are what a saved model holds.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar, Self

from firstlang.arrays import Array, Matrix
from firstlang.learners.calibration import Calibration

# One matrix for each pattern of a system. Indexing may compute the matrix, so take one at a time where memory matters.
Blocks = Sequence[Matrix]


class Learner(ABC):
    gives_probabilities: ClassVar[bool] = False
    calibration_: Calibration | None = None  # from a learner that scores held-out authors

    @abstractmethod
    def fit(self, blocks: Blocks, labels: Array, authors: Array) -> Self:
        """Learn from the training texts. Labels run from 0 to k - 1, each is present, and k is 2 or more."""

    @abstractmethod
    def scores(self, blocks: Blocks) -> Array:
        """Return texts by labels. The first largest score in a row is the prediction."""

    @abstractmethod
    def contributions(self, blocks: Blocks, predicted: Array) -> list[Matrix]:
        """For each block, return how far each feature of each text pushed toward the text's predicted label."""

    def origin(self, view: int) -> Array | float:
        """Return the values at which one block's features push nowhere."""
        return 0
