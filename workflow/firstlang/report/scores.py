"""Our own tables of scores. A `method` says, for a caption, which texts were scored and how."""

from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from firstlang.report.table import Table, p_value, percent, records, whole, with_interval

SCORE_HEADER = ["Texts", "Accuracy (%)", "Macro-F1 (%)"]
INTERVALS = "Brackets hold 95% intervals from resampling authors."


def score_cells(row: Mapping[Any, Any]) -> list[str]:
    return [whole(row["texts"]), with_interval(row, "accuracy"), with_interval(row, "macro_f1")]


def scores_table(
    scores: pd.DataFrame, repeats: pd.DataFrame, method: str, unlabelled: int, remarks: Sequence[str]
) -> Table:
    notes = [INTERVALS, "majority always answers the commonest training label.", *remarks]
    if len(repeats):
        spreads = "; ".join(
            f"{row['system']} {percent(row['mean'])} ± {percent(row['std'])}" for row in records(repeats)
        )
        notes.append(f"cv-2 and later repeat cv on new folds. Mean accuracy ± SD over the repeats: {spreads}.")
    if unlabelled:
        notes.append(f"{unlabelled:,} test texts have no L1. They are predicted, but cannot be scored.")
    best = next(row for row in records(scores) if row["system"] != "majority")
    return Table(
        f"Scores of each system. For cv, texts are scored {method}.",
        scores,
        ["System", "Evaluation", *SCORE_HEADER],
        [[row["system"], row["evaluation"], *score_cells(row)] for row in records(scores)],
        notes,
        f"{best['system']} names the L1 of {best['accuracy']:.1%} of {best['texts']:,} texts in cross-validation "
        f"(95% interval {best['accuracy_low']:.1%} to {best['accuracy_high']:.1%}).",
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
            "The test swaps the two systems' answers for whole authors at random. Its p is corrected for all "
            f"{len(tests)} pairs by Holm's method; the intervals are not.",
        ],
    )


def complementarity_table(counts: pd.DataFrame, method: str) -> Table:
    return Table(
        f"How each pair of systems agrees, in texts, {method}.",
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
        ["By", "Group", "Texts", "Accuracy (%)"],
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
