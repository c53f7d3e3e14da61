"""The one validated form that every corpus takes, whatever it was read from."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import pandas as pd
import pyarrow as pa

from firstlang.corpus.columns import find_column
from firstlang.corpus.info import COLUMNS, CORRECTED, CorpusFiles, CorpusInfo
from firstlang.corpus.names import heading_key, some
from firstlang.errors import UserError
from firstlang.files import replacing

SPLITS = ["train", "dev", "test"]


@dataclass
class Corpus:
    table: pd.DataFrame  # COLUMNS, as strings; "" is missing, and a row with no l1 is in the test split
    left_out: pd.DataFrame  # id, l1, reason
    info: CorpusInfo
    other_columns: pd.DataFrame = field(default_factory=pd.DataFrame)  # the source's own, for the rows of `table`

    def column(self, name: str, setting: str) -> "pd.Series[str]":
        return named_column(name, self.table, self.other_columns, self.info.path, setting)

    @property
    def corrected(self) -> list[str]:
        return self.other_columns[CORRECTED].tolist() if CORRECTED in self.other_columns else []

    def save(self, files: CorpusFiles) -> None:
        for path, frame in ((files.texts, self.table.join(self.other_columns)), (files.left_out, self.left_out)):
            with replacing(path) as partial, partial.open("wb") as file:
                frame.to_parquet(file, index=False)
        self.info.save(files.info)

    @classmethod
    def load(cls, files: CorpusFiles) -> Self:
        rows, left_out = _load(files.texts), _load(files.left_out)
        return cls(rows[COLUMNS], left_out, CorpusInfo.load(files.info), rows.drop(columns=COLUMNS))


def named_column(
    name: str, table: pd.DataFrame, rows: pd.DataFrame, path: Path | str, setting: str
) -> "pd.Series[str]":
    """Return the column that a setting names: by its role, or by its heading among the source's own `rows`."""
    role = {"level": "proficiency"}.get(heading_key(name), heading_key(name))
    if heading_key(name) != role and (heading := find_column(name, rows.columns, Path(path))):
        return rows[heading]
    if role in table and (table[role] != "").any():
        return table[role]
    if heading := find_column(name, rows.columns, Path(path)):
        return rows[heading]
    known = dict.fromkeys([*(role for role in ("prompt", "proficiency") if (table[role] != "").any()), *rows.columns])
    raise UserError(f"Setting {setting}: {path} has no column '{name}'. Use one of {some(known, 20) or 'its columns'}.")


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
