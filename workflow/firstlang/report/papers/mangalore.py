"""The Mangalore paper's four tables."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from firstlang.evaluation.run import Run
from firstlang.report.papers import published
from firstlang.report.papers.common import class_scores, with_published
from firstlang.report.table import Table, percent, whole
from firstlang.systems.recipes import MANGALORE_SYSTEMS

OVERALL = "Overall accuracy"


def training_set(run: Run) -> Table:
    counts = np.bincount(run.design.labels[run.design.partitions("all")[0].train], minlength=len(run.design.classes))
    found = [(l1, count, count / counts.sum()) for l1, count in zip(run.design.classes, counts, strict=True) if count]
    found.append(("Total", counts.sum(), 1))
    table = Table(
        "Mangalore Table 1. The texts outside the test split, by L1.",
        pd.DataFrame(found, columns=["l1", "texts", "share"]),
        ["L1", "Texts", "Share (%)"],
        [[l1, whole(count), percent(share, 2)] for l1, count, share in found],
    )
    theirs = published.MANGALORE_1 | {"Total": sum(published.MANGALORE_1.values())}
    return with_published(table, run, "mangalore", theirs, {"texts": "texts"}, percents=False)


def submission(run: Run, system: str) -> Table:
    answers, number = run.answers(system, run.final), MANGALORE_SYSTEMS.index(system) + 1
    scores = class_scores(run, answers)
    rows = [[l1, *(percent(share, 2) for share in shares)] for l1, _, *shares in scores.itertuples(index=False)]
    overall = pd.DataFrame([{"l1": OVERALL, "texts": len(answers.rows), "accuracy": answers.accuracy}])
    table = Table(
        f"Mangalore Table {number + 1}. Scores of submission {number} ({system}) {run.final_method()}.",
        pd.concat([scores, overall], ignore_index=True),
        ["L1", "P (%)", "R (%)", "F1 (%)"],
        [*rows, [OVERALL, "", "", percent(answers.accuracy, 2)]],
        run.featureless([system], run.final),
    )
    if run.final != "test":  # the published scores are for the test split
        return table
    theirs = {l1: (*shares, None) for l1, shares in published.MANGALORE_SCORES[system].items()}
    overall_theirs = {OVERALL: (None, None, None, published.MANGALORE_ACCURACY[system])}
    columns = {"precision": "P", "recall": "R", "f1": "F1", "accuracy": "accuracy"}
    return with_published(table, run, "mangalore", theirs | overall_theirs, columns)


def summarised(folds: Sequence[float]) -> list[float]:
    """Append the mean and the population SD, which is the one that the paper prints."""
    return [*folds, float(np.mean(folds)), float(np.std(folds))]


def cross_validation(run: Run) -> Table:
    folds = {system: run.answers(system, "cv").fold_accuracies() for system in MANGALORE_SYSTEMS}
    names = [*folds[MANGALORE_SYSTEMS[0]], "Mean", "SD"]
    data = pd.DataFrame({"fold": names, **{system: summarised(list(own.values())) for system, own in folds.items()}})
    table = Table(
        f"Mangalore Table 4. Accuracy (%) of both submissions {run.method('cv')}.",
        data,
        ["Fold", "Submission 1", "Submission 2"],
        [[name, *(percent(share, 2) for share in shares)] for name, *shares in data.itertuples(index=False)],
        ["SD is the population standard deviation."],
    )
    printed = np.round([summarised(published.MANGALORE_4[system]) for system in MANGALORE_SYSTEMS], 2).T.tolist()
    theirs = dict(zip([*map(str, range(1, 11)), "Mean", "SD"], printed, strict=True))
    return with_published(table, run, "mangalore", theirs, dict(zip(MANGALORE_SYSTEMS, "12", strict=True)))
