"""The tables of how sure a system can be."""

import pandas as pd

from firstlang.report.names import l1_names
from firstlang.report.scores import INTERVALS
from firstlang.report.table import Table, percent, records, whole, with_interval


def candidates_table(scores: pd.DataFrame, coverage: float) -> Table:
    names = l1_names(scores["l1"])
    return Table(
        f"The L1s that cannot be ruled out for a text, aiming at {coverage:.0%} coverage, in cross-validation.",
        scores,
        ["System", "True L1", "Texts", "True L1 among them (%)", "Mean number", "Only one (%)"],
        [
            [system, names[l1], whole(texts), percent(held), f"{size:.2f}", percent(single)]
            for system, l1, texts, held, size, single in scores.itertuples(index=False)
        ],
        ["The sets are calibrated for each L1 on held-out writers, and always hold the predicted L1."]
        if len(scores)
        else ["No scored system uses the learner stack, which gives candidates."],
    )


def writers_table(scores: pd.DataFrame) -> Table:
    return Table(
        "Scores with each writer's texts pooled, in cross-validation.",
        scores,
        ["System", "Writers right (%)", "Texts right (%)", "Macro-F1 (%)", "Mean confidence (%)", "Writers"],
        [
            [
                row["system"],
                with_interval(row, "accuracy"),
                percent(row["text_accuracy"]),
                with_interval(row, "macro_f1"),
                percent(row["confidence"]),
                whole(row["writers"]),
            ]
            for row in records(scores)
        ],
        [INTERVALS, "A system with no probabilities lets the texts vote."]
        if len(scores)
        else ["No writer is known to have more than one text."],
    )


def unseen_table(taken: pd.DataFrame) -> Table:
    names = l1_names([*taken["l1"], *taken["taken_for"]])
    return Table(
        "What stack takes the texts of an L1 for, when it was trained without that L1.",
        taken,
        ["L1 left out", "Most often taken for", "Share (%)", "Mean confidence (%)", "90% sure or more (%)", "Texts"],
        [
            [
                names[row["l1"]],
                names[row["taken_for"]],
                *(percent(row[name], 0) for name in ("share", "confidence", "confident")),
                whole(row["texts"]),
            ]
            for row in records(taken)
        ],
        [f"All these answers are wrong. Each model learned from at most {taken['training_texts'].max():,} texts."]
        if len(taken)
        else ["Leaving an L1 out needs three L1s or more."],
    )
