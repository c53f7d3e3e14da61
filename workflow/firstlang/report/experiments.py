"""The table of one experiment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from firstlang.report.scores import INTERVALS, SCORE_HEADER, Scorer, score_cells
from firstlang.report.table import Table, whole

TITLES = {
    "selection": "Basic filtering against FCBF, COMB and the bootstrap",
    "learners": "The SVM against the random forest",
    "svm-grid": "The SVM's kernel, gamma and cost",
    "forest-grid": "The forest's trees, and features a split",
    "thresholds": "The filter's thresholds",
    "learning-curve": "Accuracy by the share of training authors",
}


def experiment_table(
    experiment: str, pattern: str, variants: Sequence[tuple[str, dict[str, Any]]], scorer: Scorer
) -> Table:
    """Each variant is a name that the run has predictions for, and the settings that describe it."""
    run, found, rows = scorer.run, [], []
    for name, described in variants:
        widths = run.predictions(name, "cv-train").features
        features = np.nan if widths is None else widths.mean()
        found.append({**described, "features": features, **scorer.score(run.answers(name, "cv-train"))})
        settings = (
            "" if value is None else value if isinstance(value, str) else f"{value:g}" for value in described.values()
        )
        rows.append([*settings, whole(features), *score_cells(found[-1])])
    subject = "" if experiment == "learning-curve" else f", with the pattern {pattern}"
    return Table(
        f"{TITLES[experiment]}{subject}, {run.method('cv-train')}.",
        pd.DataFrame(found),
        [*(setting.replace("_", " ").capitalize() for setting in variants[0][1]), "Features", *SCORE_HEADER]
        if variants
        else [],
        rows,
        [
            INTERVALS,
            "Features is the mean over the folds. The best of many settings will do a little worse on new texts.",
        ],
    )
