"""Our own tables of scores. A `method` says, for a caption, which texts were scored and how."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from firstlang.report.names import l1_names
from firstlang.report.table import Table, p_value, percent, records, whole, with_interval

SCORE_HEADER = ["Accuracy (%)", "Macro-F1 (%)", "Texts"]
INTERVALS = "Brackets hold 95% intervals from resampling writers."


def score_cells(row: Mapping[Any, Any]) -> list[str]:
    return [with_interval(row, "accuracy"), with_interval(row, "macro_f1"), whole(row["texts"])]


def evaluation_name(evaluation: str) -> str:
    named = {"cv": "cross-validation", "dev": "dev split", "test": "test split"}
    return named.get(evaluation) or evaluation.replace("cv-", "repeat ")


def scores_table(
    scores: pd.DataFrame, repeats: pd.DataFrame, method: str, unlabelled: int, remarks: Sequence[str]
) -> Table:
    notes = [INTERVALS, "majority always answers the commonest L1 among the scored texts.", *remarks]
    if len(repeats):
        spreads = "; ".join(
            f"{row['system']} {percent(row['mean'])} ± {percent(row['std'])}" for row in records(repeats)
        )
        notes.append(f"Each repeat has new folds. Mean accuracy ± SD over the repeats: {spreads}.")
    if unlabelled:
        notes.append(f"{unlabelled:,} test texts have no L1. They are predicted, but cannot be scored.")
    has_splits = bool(scores["evaluation"].isin(["dev", "test"]).any())
    best = next(row for row in records(scores) if row["system"] != "majority")
    return Table(
        f"How well each system identifies the L1, {method}{' and on held-out splits' * has_splits}.",
        scores,
        ["System", "Scored on", *SCORE_HEADER],
        [[row["system"], evaluation_name(row["evaluation"]), *score_cells(row)] for row in records(scores)],
        notes,
        f"{best['system']} names the L1 of {best['accuracy']:.1%} of {best['texts']:,} texts in cross-validation "
        f"(95% interval {best['accuracy_low']:.1%} to {best['accuracy_high']:.1%}).",
    )


def l1_table(scores: pd.DataFrame, confusion: pd.DataFrame, method: str) -> Table:
    """The first system is shown. Its confusion matrix is kept for the tree of L1s."""
    system, names = scores["system"].iloc[0], l1_names(confusion.index) | {"": ""}
    return Table(
        f"How well {system} identifies each L1, {method}.",
        scores,
        ["L1", "Recall (%)", "Precision (%)", "F1 (%)", "Texts", "Most often taken for"],
        [
            [
                names[row["l1"]],
                *(percent(row[name]) for name in ("recall", "precision", "f1")),
                whole(row["texts"]),
                row["taken_for"] and f"{names[row['taken_for']]} ({row['taken_for_share']:.0%})",
            ]
            for row in records(scores[scores["system"] == system])
        ],
        ["Recall is the share of an L1's texts that got it. Precision is the share of its answers that were right."],
        details=["The CSV has every system."],
        extras={"confusion": confusion.to_numpy().tolist(), "l1s": confusion.index.tolist()},
    )


def confusion_table(system: str, counts: pd.DataFrame, method: str) -> Table:
    names = l1_names(counts.index)
    return Table(
        f"Texts by true L1 (rows) and the L1 that {system} predicts (columns), {method}.",
        counts.rename_axis("l1").reset_index(allow_duplicates=True),
        ["True L1", *names.values()],
        [[names[l1], *map(whole, texts)] for l1, *texts in counts.itertuples()],
    )


def comparisons_table(tests: pd.DataFrame, method: str) -> Table:
    return Table(
        f"Differences in accuracy between systems {method}.",
        tests,
        ["Better", "Worse", "Difference (points)", "Corrected p"],
        [
            [row["first"], row["second"], with_interval(row, "difference"), p_value(row["p_holm"])]
            for row in records(tests)
        ],
        [
            INTERVALS,
            "The test swaps the two systems' answers for whole writers at random. Its p is corrected for all "
            f"{len(tests)} pairs by Holm's method; the intervals are not.",
        ],
    )


def complementarity_table(counts: pd.DataFrame, method: str) -> Table:
    return Table(
        f"Complementarity of each pair of systems, in texts, {method}.",
        counts,
        [name.replace("_", " ").capitalize() for name in counts.columns],
        [[first, second, *map(whole, texts)] for first, second, *texts in counts.itertuples(index=False)],
        ["Two systems make a good vote when each is often right where the other is wrong."],
    )


def breakdown_table(groups: pd.DataFrame, method: str) -> Table:
    shown, notes = groups.dropna(subset="accuracy_low"), [INTERVALS, "The CSV has every system."]
    for by in ("proficiency", "prompt"):
        listed, every = (own["group"][own["by"] == by].nunique() for own in (shown, groups))
        if listed < every:
            notes.append(f"The {listed} largest of {every:,} {by} groups are shown.")
        elif not every:
            notes.append(f"The corpus records no {by}.")
    return Table(
        f"Accuracy of {shown['system'].iloc[0]} by proficiency, text length and prompt, {method}.",
        groups,
        ["Grouped by", "Group", "Texts", "Accuracy (%)"],
        [[row["by"], row["group"], whole(row["texts"]), with_interval(row, "accuracy")] for row in records(shown)],
        notes,
    )


def views_table(views: pd.DataFrame, method: str) -> Table:
    return Table(
        f"What each view adds to stack, {method}.",
        views,
        ["View", "Accuracy alone (%)", "Macro-F1 alone (%)", "Accuracy added", "Macro-F1 added"],
        [
            [view, *map(percent, shares[:2]), *(percent(share, sign="+") for share in shares[2:])]
            for view, *shares in views.itertuples(index=False)
        ],
        ["A view adds the points that are lost when the other views are combined without it."]
        if len(views) > 1
        else ["Some fold had no features to learn from, so the views cannot be compared."],
    )


def transfer_table(scores: pd.DataFrame) -> Table:
    return Table(
        "Scores on other corpora, after training on this one's texts for the L1s that both have.",
        scores,
        ["Corpus", "System", "L1s", "Left out", *SCORE_HEADER],
        [
            [row["other_corpus"], row["system"], row["l1s"], whole(row["left_out"]), *score_cells(row)]
            for row in records(scores)
        ],
        [
            INTERVALS,
            "majority always answers the commonest L1 among the scored texts.",
            "A text is left out if its L1 is not shared, or if this corpus has it too.",
        ]
        if len(scores)
        else ["No other corpus is named under transfer in the settings."],
    )
