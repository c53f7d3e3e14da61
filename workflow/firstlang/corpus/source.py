"""What every reader returns: a corpus's rows under its own column names, not yet checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from firstlang.corpus.tables import Chunks
from firstlang.settings import Study


@dataclass
class Source:
    format: str
    folder: Path  # the names in a `file` column are relative to it
    chunks: Chunks
    # The column for each role that is not named after it.
    columns: dict[str, str] = field(default_factory=dict)
    # Given all the rows with their texts, the reason to leave each out, or "". Prediction leaves nothing out.
    leave_out: "Callable[[pd.DataFrame, Study], pd.Series[str]] | None" = None
    pretokenized: bool = False
    synthetic: bool = False


def listed(rows: list[dict[str, str]]) -> Chunks:
    """Make the one chunk of a corpus whose texts are in files."""
    yield pd.DataFrame(rows, dtype=str).fillna("")
