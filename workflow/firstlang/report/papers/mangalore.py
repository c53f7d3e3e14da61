"""The Mangalore paper's four tables. A `method` says, for a caption, which texts were scored and how."""

import numpy as np
import pandas as pd

from firstlang.corpus.info import CorpusInfo
from firstlang.evaluation.papers import OVERALL, summarised
from firstlang.report.papers import published
from firstlang.report.papers.beside import with_published
from firstlang.report.table import Table, percent, whole
from firstlang.systems.named import MANGALORE_SYSTEMS


def training_set_table(counts: pd.DataFrame, info: CorpusInfo) -> Table:
    table = Table(
        "Mangalore Table 1. The texts outside the test split, by L1.",
        counts,
        ["L1", "Texts", "Share (%)"],
        [[l1, whole(count), percent(share, 2)] for l1, count, share in counts.itertuples(index=False)],
    )
    theirs = published.MANGALORE_1 | {"Total": sum(published.MANGALORE_1.values())}
    return with_published(table, info, "mangalore", theirs, {"texts": "texts"}, percents=False)


def submission_table(system: str, scores: pd.DataFrame, info: CorpusInfo, method: str, remarks: list[str]) -> Table:
    number = MANGALORE_SYSTEMS.index(system) + 1
    table = Table(
        f"Mangalore Table {number + 1}. Scores of submission {number} ({system}) {method}.",
        scores,
        ["L1", "Precision (%)", "Recall (%)", "F1 (%)", "Accuracy (%)"],
        [[l1, *(percent(share, 2) for share in shares)] for l1, _, *shares in scores.itertuples(index=False)],
        remarks,
    )
    theirs = {l1: (*shares, None) for l1, shares in published.MANGALORE_SCORES[system].items()}
    overall_theirs = {OVERALL: (None, None, None, published.MANGALORE_ACCURACY[system])}
    columns = {"precision": "P", "recall": "R", "f1": "F1", "accuracy": "accuracy"}
    return with_published(table, info, "mangalore", theirs | overall_theirs, columns)


def folds_table(folds: pd.DataFrame, info: CorpusInfo, method: str) -> Table:
    table = Table(
        f"Mangalore Table 4. Accuracy (%) of both submissions {method}.",
        folds,
        ["Fold", "Submission 1 (SVM)", "Submission 2 (ensemble)"],
        [[name, *(percent(share, 2) for share in shares)] for name, *shares in folds.itertuples(index=False)],
        ["SD is the population standard deviation."],
    )
    printed = np.round([summarised(published.MANGALORE_4[system]) for system in MANGALORE_SYSTEMS], 2).T.tolist()
    theirs = dict(zip([*map(str, range(1, 11)), "Mean", "SD"], printed, strict=True))
    return with_published(table, info, "mangalore", theirs, dict(zip(MANGALORE_SYSTEMS, "12", strict=True)))
