"""Notice that a corpus has changed without reading it. This runs on every start, on the standard library alone."""

import codecs
import html
import json
import os
import re
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from firstlang.corpus.files.listing import named_file, refuse_missing, walk

HEAD = 16_384  # bytes of a table in which to look for the name of a file
LONGEST_NAME = 1024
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


def _files_in(folder: Path, suffix: str = "", deep: bool = True) -> list[tuple[str, os.stat_result]]:
    return [(name, entry.stat()) for name, entry in walk(folder, deep) if name.endswith(suffix) and entry.is_file()]


def _files_named_by(table: Path) -> list[tuple[str, os.stat_result]]:
    """Take any cell that names a file for part of the corpus, since the column may have any name."""
    # A table that cannot be read is the reader's to report.
    with suppress(OSError, zipfile.BadZipFile):
        if not table.is_file():
            return []
        if table.suffix.lower() == ".parquet":
            return _files_in(table.parent, ".txt") if _parquet_names_files(table) else []
        if kinds := _kinds_of_file(table.parent, _cells(table, HEAD)):
            # Listing a folder is faster than looking up each name, so one name of each kind is enough.
            samples = {_shape(cell): cell for cell in _cells(table, -1)}
            kinds |= _kinds_of_file(table.parent, samples.values())
            return [file for folder, suffix in kinds for file in _files_in(folder, suffix, deep=False)]
    return []


def _shape(cell: str) -> tuple[str, str]:
    folder, _, name = cell.replace("\\", "/").rpartition("/")
    return folder, name.rpartition(".")[2] if "." in name else ""


def _kinds_of_file(folder: Path, cells: Iterable[str]) -> set[tuple[Path, str]]:
    """Return the folder and the suffix of each file that a cell names."""
    named = (named_file(folder, cell.strip()) for cell in set(cells) if len(cell) < LONGEST_NAME)
    return {(path.parent, path.suffix) for path in map(Path, filter(None, named))}


def _cells(table: Path, size: int) -> list[str]:
    """Split the first `size` bytes of a table into cells, in every way that may be right."""
    if table.suffix.lower() in (".xlsx", ".xlsm"):
        with zipfile.ZipFile(table) as workbook:
            parts = [workbook.open(name).read(size) for name in workbook.namelist() if name.endswith(".xml")]
        return [html.unescape(cell) for cell in WORKBOOK_CELL.findall(b"".join(parts).decode(errors="replace"))]
    with table.open("rb") as file:
        data = file.read(size)
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encodings = ["utf-16"] if wide else ["utf-8"] if data.isascii() else ["utf-8", "cp1252"]
    cells = []
    for text in (data.decode(encoding, "replace") for encoding in encodings):
        for separator in (each for each in ",;\t|" if each in text):
            cells += [quoted or bare for quoted, bare in re.findall(rf'"([^"]*)"|([^{separator}\r\n"]+)', text)]
    return [_unescaped(cell) for cell in cells] if "json" in table.suffix.lower() else cells


def _unescaped(cell: str) -> str:
    try:
        return json.loads(f'"{cell}"') if "\\" in cell else cell
    except ValueError:
        return cell


def _parquet_names_files(table: Path) -> bool:
    """The cells are compressed, but the footer has the columns' names and extreme values in plain bytes."""
    with table.open("rb") as file:
        file.seek(-8, os.SEEK_END)
        file.seek(-8 - int.from_bytes(file.read(4), "little"), os.SEEK_END)
        return bool(re.search(rb"(?i)\x04file|\.txt", file.read()))
