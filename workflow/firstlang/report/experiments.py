"""The table of one experiment."""

from itertools import takewhile
from typing import Any

import pandas as pd

from firstlang.report.scores import INTERVALS, SCORE_HEADER, score_cells
from firstlang.report.table import Table, records, whole

TITLES = {
    "selection": "Basic filtering against FCBF, COMB and the bootstrap",
    "learners": "The SVM against the random forest",
    "svm-grid": "The SVM's kernel, gamma and cost",
    "forest-grid": "The forest's trees, and features a split",
    "thresholds": "The filter's thresholds",
    "learning-curve": "Accuracy by the share of training authors",
}


def experiment_table(experiment: str, pattern: str, scores: pd.DataFrame, method: str) -> Table:
    """The columns before `features` are the settings that describe each variant."""
    settings = list(takewhile(lambda name: name != "features", scores.columns))

    def shown(value: Any) -> str:
        return value if isinstance(value, str) else "" if pd.isna(value) else f"{value:g}"

    subject = "" if experiment == "learning-curve" else f", with the pattern {pattern}"
    return Table(
        f"{TITLES[experiment]}{subject}, {method}.",
        scores,
        [*(name.replace("_", " ").capitalize() for name in settings), "Features", *SCORE_HEADER] if settings else [],
        [
            [*(shown(row[name]) for name in settings), whole(row["features"]), *score_cells(row)]
            for row in records(scores)
        ],
        [
            INTERVALS,
            "Features is the mean over the folds. The best of many settings will do a little worse on new texts.",
        ],
    )
