"""The rows of the audit, and the one rule by which a difference becomes a warning."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.folds.design import StudyDesign
from firstlang.evaluation import intervals
from firstlang.systems.predictions import Predictions

WARNING, NO_SIGN, NOT_CHECKED = "warning", "no sign", "not checked"
SMALLEST_GAP = 0.02  # of accuracy; less would change no conclusion
LEVEL = 0.01  # two-sided, though only one side warns, so that eight checks seldom raise a false alarm between them
DIFFERENCE = ("difference", "difference_low", "difference_high")
NUMBERS = [*intervals.Score._fields, *DIFFERENCE]
COLUMNS = ["system", "check", *NUMBERS, "texts", "status", "finding"]

Row: TypeAlias = dict[str, Any]


@dataclass
class Judge:
    """Sets other outcomes against a system's ordinary cross-validation."""

    design: StudyDesign
    ordinary: Predictions
    resamples: int
    seed: int

    def beats(self, first: Predictions, second: Predictions, level: float = LEVEL) -> bool:
        """Say whether the first is better on the same rows, by a gap that matters and that chance does not explain."""
        if first.accuracy - second.accuracy < SMALLEST_GAP:
            return False
        return intervals.paired_p_value(*self._pair(first, second.right)) <= level

    def row(self, check: str, outcome: Predictions, warn: bool, finding: str) -> Row:
        authors = self.design.authors
        score = intervals.score(outcome.labels, outcome.predicted, authors[outcome.rows], self.resamples, self.seed)
        return {
            "check": check,
            **score._asdict(),
            **dict(zip(DIFFERENCE, self.difference(outcome), strict=True)),
            "texts": len(outcome.rows),
            "status": WARNING if warn else NO_SIGN,
            "finding": finding,
        }

    def difference(self, outcome: Predictions) -> intervals.Estimate:
        """Return the accuracy less the ordinary one: on the same texts, if the ordinary folds scored them."""
        usual, authors = self.ordinary, self.design.authors
        shared = np.isin(usual.rows, outcome.rows)
        if shared.any():
            return intervals.paired_difference(*self._pair(outcome, usual.right[shared]))
        return intervals.unpaired_difference(
            outcome.right, authors[outcome.rows], usual.right, authors[usual.rows], self.resamples, self.seed
        )

    def _pair(self, first: Predictions, second_right: Array) -> tuple[Array, Array, Array, Array, int, int]:
        # Only right and wrong are compared, since shuffling changes which label is right.
        authors = self.design.authors[first.rows]
        return np.ones(len(authors), bool), first.right, second_right, authors, self.resamples, self.seed


def not_checked(check: str, reason: str) -> Row:
    return {"check": check, "status": NOT_CHECKED, "finding": f"Not checked, because {reason}."}


def table(system: str, rows: Iterable[Row]) -> pd.DataFrame:
    frame = pd.DataFrame([{"system": system, **row} for row in rows], columns=COLUMNS)
    return frame.astype({**dict.fromkeys(NUMBERS, float), "texts": "Int64"})
