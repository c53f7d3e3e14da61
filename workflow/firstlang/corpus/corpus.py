"""The one validated form that every corpus takes, whatever it was read from."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import pandas as pd
import pyarrow as pa

from firstlang.files import read_json, replacing, write_json

COLUMNS = ["id", "text", "l1", "author", "prompt", "proficiency", "split", "fold"]
SPLITS = ["train", "dev", "test"]
# The formats that belong to a shared task, as about["format"] names them.
LDC, NLI_2013, NLI_2017, INLI = "TOEFL11 (LDC2014T06)", "TOEFL11 (NLI 2013)", "TOEFL11 (NLI 2017)", "INLI"


@dataclass
class Corpus:
    table: pd.DataFrame  # COLUMNS, as strings; "" is missing, and a row with no l1 is in the test split
    left_out: pd.DataFrame  # id, l1, reason
    about: dict[str, Any]

    def save(self, folder: Path) -> None:
        for name, frame in (("texts", self.table), ("left-out", self.left_out)):
            with replacing(folder / f"{name}.parquet") as partial, partial.open("wb") as file:
                frame.to_parquet(file, index=False)
        write_json(folder / "about.json", self.about)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(
            _load(folder / "texts.parquet"), _load(folder / "left-out.parquet"), read_json(folder / "about.json")
        )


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
