"""CSV that is safe to open in a spreadsheet."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TextIO

from firstlang.files import replacing

FORMULA = re.compile(r"[\t\r]|\s*[=+@-]")
NUMBER = re.compile(r"[+-]?\d+(\.\d+)?")


def as_text(cell: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) and not NUMBER.fullmatch(cell) else cell


def write_rows(file: TextIO, rows: Iterable[Iterable[Any]], tabs: bool = False) -> None:
    csv.writer(file, delimiter="\t" if tabs else ",", lineterminator="\n").writerows(
        [as_text(cell) if type(cell) is not float else cell for cell in row] for row in rows
    )


def write_csv(path: Path, header: Iterable[str], rows: Iterable[Iterable[Any]]) -> None:
    with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
        write_rows(file, [header])
        write_rows(file, rows)
