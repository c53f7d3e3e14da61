"""One pattern's selection steps, run in order."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from firstlang.arrays import Array, Matrix
from firstlang.component import Component, storable
from firstlang.patterns.features import Features
from firstlang.selection import basic, comb, fcbf, weighting  # noqa: F401 (each registers its steps)
from firstlang.selection.base import Filter, Step


@storable("selector")
@dataclass
class Selector:
    """Leading filters come down to `keys_`, the features that are read at all. The other steps stay in `steps_`."""

    steps: Sequence[Component]

    def fit(self, features: Features, rows: Array, labels: Array) -> Self:
        steps: list[Step] = [step.build() for step in self.steps]
        if not steps or not isinstance(steps[0], basic.Basic | basic.Frequent):
            steps.insert(0, basic.Frequent())  # a feature that only scored texts have must not even count as a column
        matrix = features.matrix[rows]
        self.keys_, self.steps_ = features.keys, list[Step]()
        for step in steps:
            step.fit(matrix, labels)
            if isinstance(step, Filter) and not self.steps_:
                self.keys_ = self.keys_[step.kept_]
            else:
                self.steps_.append(step)
            if step is not steps[-1]:
                matrix = step.transform(matrix)
        return self

    def transform(self, features: Features, rows: Array) -> Matrix:
        matrix = Features(features.matrix[rows], features.keys).aligned(self.keys_)
        for step in self.steps_:
            matrix = step.transform(matrix)
        return matrix

    def width(self) -> int:
        return len(self.names([""] * len(self.keys_))) if self.renames() else len(self.keys_)

    def renames(self) -> bool:
        """Say whether the columns that come out are other than one for each key."""
        return any(type(step).names is not Step.names for step in self.steps_)

    def names(self, names: list[str]) -> list[str]:
        """Name the columns that come out, given the name of each key."""
        for step in self.steps_:
            names = step.names(names)
        return names


def without_rare(features: Features, steps: Sequence[Component]) -> Features:
    """Drop the features that the first step would drop in every fold. That changes no result, and saves time."""
    first = steps[0].settings if steps else {}
    if first.get("resamples") or first.get("min_df", 1) < 2:
        return features
    return features.columns((basic.document_frequency(features.matrix) >= first["min_df"]).nonzero()[0])
