"""The one validated form that every corpus takes, whatever it was read from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa

from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.files import replacing

COLUMNS = ["id", "text", "l1", "author", "prompt", "proficiency", "split", "fold"]
SPLITS = ["train", "dev", "test"]


@dataclass
class Corpus:
    table: pd.DataFrame  # COLUMNS, as strings; "" is missing, and a row with no l1 is in the test split
    left_out: pd.DataFrame  # id, l1, reason
    info: CorpusInfo
    other_columns: pd.DataFrame = field(default_factory=pd.DataFrame)  # the source's own, for the rows of `table`

    def save(self, files: CorpusFiles) -> None:
        for path, frame in ((files.texts, self.table.join(self.other_columns)), (files.left_out, self.left_out)):
            with replacing(path) as partial, partial.open("wb") as file:
                frame.to_parquet(file, index=False)
        self.info.save(files.info)

    @classmethod
    def load(cls, files: CorpusFiles) -> Self:
        rows, left_out = _load(files.texts), _load(files.left_out)
        return cls(rows[COLUMNS], left_out, CorpusInfo.load(files.info), rows.drop(columns=COLUMNS))


def _load(path: Path) -> pd.DataFrame:
    # Given a name, Arrow would take one with a colon in it for an address.
    # Given one of Python's files, its threads may still hold that when Python exits, which aborts the process.
    with pa.OSFile(str(path)) as file:
        return pd.read_parquet(file)


def writers(table: pd.DataFrame) -> "pd.Series[str]":
    """Name each row's writer. A text with no author has a writer of its own."""
    return ("author " + table["author"]).where(table["author"] != "", "text " + table["id"])


def folded(text: str) -> str:
    """Return the form in which two strings that differ only in case and spacing are equal."""
    return "".join(text.casefold().split())
