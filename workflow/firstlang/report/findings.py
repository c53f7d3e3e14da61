"""The tables of the audit, and of what marks each L1."""

import pandas as pd

from firstlang.report.scores import INTERVALS
from firstlang.report.summary import audit_findings
from firstlang.report.table import Table, p_value, percent, records, whole, with_interval


def audit_table(checks: pd.DataFrame, method: str) -> Table:
    return Table(
        f"What a score really measures. The ordinary score is the one {method}.",
        checks,
        ["System", "Check", "Accuracy (%)", "From the ordinary score", "Status", "Finding"],
        [
            [
                row["system"],
                row["check"],
                with_interval(row, "accuracy"),
                with_interval(row, "difference", "+"),
                row["status"],
                row["finding"],
            ]
            for row in records(checks)
        ],
        [INTERVALS, '"No sign" means that this check found nothing, not that nothing is there.'],
        audit_findings(records(checks))[0],
    )


def markers_table(markers: pd.DataFrame, examples: bool, false_discovery_rate: float) -> Table:
    rows = [
        [
            *(row[column] for column in ("l1", "pattern", "feature")),
            percent(row["rate"]),
            percent(row["rate_elsewhere"]),
            whole(row["writers"]),
            with_interval(row, "effect", "+"),
            p_value(row["q"]),
            *([row["example"]] if examples else []),
        ]
        for row in records(markers.sort_values("l1", kind="stable"))
    ]
    header = ["L1", "Pattern", "Feature", "Texts (%)", "Others (%)", "Writers", "Effect (points)", "q"]
    notes = [
        "The effect is how much more often the L1's texts have the feature than others of the same prompt, level and "
        "length, with a 95% interval by author. A negative one marks what the L1 avoids. Tags stand in angle brackets."
    ]
    return Table(
        f"What marks each L1 outside the test split, at a false discovery rate of {false_discovery_rate:.0%}.",
        markers if examples else markers.drop(columns="example"),
        [*header, "Example"] if examples else header,
        rows,
        notes if rows else ["No feature passes the test, so none is listed."],
    )
