"""Notice that a corpus has changed without reading it. This runs on every start, on the standard library alone."""

import codecs
import html
import json
import os
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from firstlang.corpus.listing import named_file, refuse_missing, walk

HEAD = 16_384  # bytes of a table in which to look for the name of a file
LONGEST_NAME = 1024
CELL = re.compile(r'"([^"]*)"|([^,;\t|\r\n"]+)')
WORKBOOK_CELL = re.compile(r"<t(?: [^>]*)?>([^<]*)")
# About how many times larger the text is than the file.
COMPRESSION = {".xlsx": 3, ".xlsm": 3, ".parquet": 2}
NOT_TEXT = (".conllu", ".docx", ".gz", ".mp3", ".pdf", ".wav", ".zip")


class Survey(NamedTuple):
    fingerprint: str
    size: int  # bytes of text, roughly


def survey(path: Path) -> Survey:
    """Hash the names, sizes and modification times of the files that make up a corpus."""
    refuse_missing(path)
    files = _files_in(path) if path.is_dir() else [(path.name, path.stat()), *_files_named_by(path)]
    lines = sorted(f"{name}\0{stat.st_size}\0{stat.st_mtime_ns}" for name, stat in files)
    size = sum(stat.st_size for name, stat in files if not name.endswith(NOT_TEXT))
    size *= COMPRESSION.get(path.suffix.lower(), 1)
    return Survey(sha256(os.fsencode("\n".join(lines))).hexdigest(), size)


def _files_in(folder: Path, suffix: str = "") -> list[tuple[str, os.stat_result]]:
    return [(name, entry.stat()) for name, entry in walk(folder) if name.endswith(suffix) and entry.is_file()]


def _files_named_by(table: Path) -> list[tuple[str, os.stat_result]]:
    """Take any cell that names a file for part of the corpus, since the column may have any name."""
    # A table that cannot be read is the reader's to report.
    with suppress(OSError, zipfile.BadZipFile):
        if not table.is_file():
            return []
        if table.suffix.lower() == ".parquet":
            return _files_in(table.parent, ".txt") if _parquet_names_files(table) else []
        if any(_existing(table.parent, _cells(table, HEAD))):
            return list(_existing(table.parent, _cells(table, -1)))
    return []


def _existing(folder: Path, cells: Iterable[str]) -> Iterator[tuple[str, os.stat_result]]:
    for cell in {cell.strip() for cell in cells if len(cell) < LONGEST_NAME}:
        if path := named_file(folder, cell):
            yield cell, os.stat(path)  # noqa: PTH116


def _cells(table: Path, size: int) -> list[str]:
    """Split the first `size` bytes of a table roughly into cells."""
    if table.suffix.lower() in (".xlsx", ".xlsm"):
        with zipfile.ZipFile(table) as workbook:
            parts = [workbook.open(name).read(size) for name in workbook.namelist() if name.endswith(".xml")]
        return [html.unescape(cell) for cell in WORKBOOK_CELL.findall(b"".join(parts).decode(errors="replace"))]
    with table.open("rb") as file:
        data = file.read(size)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = ["utf-16"] if wide else ["utf-8"] if data.isascii() else ["utf-8", "cp1252"]
    cells = [quoted or bare for each in encodings for quoted, bare in CELL.findall(data.decode(each, "replace"))]
    return [_unescaped(cell) for cell in cells] if "json" in table.suffix.lower() else cells


def _unescaped(cell: str) -> str:
    with suppress(ValueError):
        return json.loads(f'"{cell}"')
    return cell


def _parquet_names_files(table: Path) -> bool:
    """The cells are compressed, but the footer has the columns' names and extreme values in plain bytes."""
    with table.open("rb") as file:
        file.seek(-8, os.SEEK_END)
        file.seek(-8 - int.from_bytes(file.read(4), "little"), os.SEEK_END)
        return bool(re.search(rb"(?i)\x04file|\.txt", file.read()))
