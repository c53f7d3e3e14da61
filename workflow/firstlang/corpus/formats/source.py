"""What every format gives: a corpus's rows under its own column names, not yet checked."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import pandas as pd

from firstlang.corpus.files.rows import Chunks, Record
from firstlang.settings import Study

SOURCE_FILE = "source_file"  # the column that names the file that each row came from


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
    # A published corpus is known to hide nothing in the names of its files and folders. A user's own may.
    published: bool = True


@dataclass
class Document:
    """The content of one file that is not a table."""

    format: str
    records: list[Record]  # each has a "text"
    columns: dict[str, str] = field(default_factory=dict)  # as in Source
    pretokenized: bool = False
