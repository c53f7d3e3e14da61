"""The audit's table."""

import pandas as pd

from firstlang.report.scores import INTERVALS
from firstlang.report.summary import audit_findings
from firstlang.report.table import Table, records, with_interval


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
