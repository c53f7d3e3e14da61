"""Set a paper's published figures beside ours."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from firstlang.corpus.info import CorpusInfo
from firstlang.corpus.submission import TASK_CODES
from firstlang.report.papers import published
from firstlang.report.table import Table

CAVEATS = {"cuni": published.CUNI_CAVEAT, "mangalore": published.MANGALORE_CAVEAT}


def with_published(
    table: Table,
    info: CorpusInfo,
    paper: str,
    figures: Mapping[str, Any],
    columns: Mapping[str, str],
    percents: bool = True,
) -> Table:
    """On the paper's own corpus, add its figures. They are keyed by the first column of the table's data.

    `columns` has the name in the CSV, and the heading, of each figure in a row.
    """
    if info.paper != paper:
        return table

    def of(key: str) -> Sequence[Any]:
        found = figures.get(TASK_CODES.get(key, key), [None] * len(columns))
        return found if isinstance(found, tuple | list) else [found]

    theirs = [of(key) for key in table.data.iloc[:, 0]]
    data = pd.DataFrame(theirs, columns=[f"published_{name}" for name in columns])
    rows = [
        [*row, *("" if value is None else value if isinstance(value, str) else f"{value:,}" for value in values)]
        for row, values in zip(table.rows, theirs, strict=True)
    ]
    return replace(
        table,
        data=table.data.reset_index(drop=True).join(data.astype(np.float64) / 100 if percents else data),
        header=[*table.header, *(f"Published {heading}" for heading in columns.values())],
        rows=rows,
        notes=[*table.notes, CAVEATS[paper]],
    )
