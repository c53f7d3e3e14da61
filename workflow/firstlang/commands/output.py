"""Where a command's rows go, and in which form. An output never takes the place of an input."""

import json
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TextIO

from firstlang.errors import UserError
from firstlang.files import replacing
from firstlang.spreadsheet import write_rows

SUFFIXES = {".csv": "csv", ".txt": "csv", ".tsv": "tsv", ".jsonl": "jsonl", ".ndjson": "jsonl", ".json": "jsonl"}
PAGES = {".html": "html", ".htm": "html"}
# A program would take a file with one of these for something that it is not, whatever --format says.
OTHER_PROGRAMS = {".xlsx", ".xlsm", ".xls", ".ods", ".parquet", ".docx", ".doc", ".pdf", ".sav", ".rds", ".zip", ".gz"}
STREAM = "-"


@dataclass(frozen=True)
class Output:
    path: Path | None  # None is standard output
    format: str

    @classmethod
    def chosen(cls, name: str | None, form: str | None, has_pages: bool = False) -> Self:
        path = None if name in (None, STREAM) else Path(name or "")
        suffix = path.suffix.lower() if path else ""
        known = SUFFIXES | (PAGES if has_pages else {})
        if suffix in OTHER_PROGRAMS or (suffix and suffix not in known and not form):
            raise UserError(
                f"{path}: firstlang cannot write {suffix} files. Give -o a name that ends in .csv or .jsonl."
            )
        if path and path.is_dir():
            raise UserError(f"{path} is a folder. Give -o the name of a file, such as predictions.csv.")
        return cls(path, form or known.get(suffix, "csv"))

    def refuse_among(self, inputs: Iterable[str]) -> None:
        """Compare the files themselves, so that no link, relative path or redirection hides a match."""
        written = _status(self.path or sys.stdout)
        folders = list(filter(None, map(_status, self.path.resolve().parents))) if self.path else []
        name = self.path or "Standard output"
        for source in inputs:
            read = _status(sys.stdin if source == STREAM else Path(source))
            if read and written and stat.S_ISREG(read.st_mode) and os.path.samestat(read, written):
                raise UserError(f"{name} is an input, and would be overwritten. Write to another file.")
            if read and any(os.path.samestat(read, folder) for folder in folders):
                raise UserError(f"{name} lies among the inputs, in {source}. Give -o a file outside that folder.")

    @contextmanager
    def rows(self) -> Iterator[Callable[[Iterable[dict[str, Any]]], None]]:
        """Yield a function that writes rows. A file appears only once it is whole."""
        has_header = False

        def write(rows: Iterable[dict[str, Any]]) -> None:
            nonlocal has_header
            for row in rows:
                if self.format == "jsonl":
                    print(json.dumps(row, ensure_ascii=False), file=file)
                else:
                    write_rows(file, [row.values()] if has_header else [row, row.values()], self.format == "tsv")
                    has_header = True

        with self.opened() as file:
            yield write

    @contextmanager
    def opened(self) -> Iterator[TextIO]:
        if self.path is None:
            yield sys.stdout
        elif self.path.exists() and not self.path.is_file():  # a pipe or a device cannot be replaced
            with self.path.open("w", encoding="utf-8", newline="") as file:
                yield file
        else:
            with replacing(self.path.resolve()) as partial, partial.open("w", encoding="utf-8", newline="") as file:
                yield file


def _status(source: Path | TextIO) -> os.stat_result | None:
    with suppress(OSError, ValueError):
        return source.stat() if isinstance(source, Path) else os.fstat(source.fileno())
    return None
