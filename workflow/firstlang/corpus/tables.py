"""Table files of every kind, as chunks of strings."""

import json
import math
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from firstlang.corpus.decoding import LONE_SURROGATE, Context, lines, opened
from firstlang.corpus.delimited import HEAD_ROWS, Row, delimited_rows, known_headings
from firstlang.corpus.names import some
from firstlang.errors import UserError

T = TypeVar("T")
Chunks: TypeAlias = Iterator[pd.DataFrame]

CHUNK_ROWS, CHUNK_CHARACTERS = 10_000, 8_000_000
UNREADABLE = {".7z", ".bz2", ".doc", ".docx", ".gz", ".numbers", ".ods", ".odt", ".pdf", ".rar", ".rtf", ".tar", ".tgz"}
UNREADABLE |= {".xls", ".xz", ".zip"}


def read_table(path: Path, context: Context) -> Chunks:
    """Yield at least one chunk. Cells are as they were written: nothing is taken for a number or a missing value."""
    return table_kind(path)[1](path, context)


def table_kind(path: Path) -> tuple[str, Callable[[Path, Context], Chunks]]:
    if path.suffix.lower() in UNREADABLE:
        raise UserError(
            f"{path}: {path.suffix} files cannot be read. Unpack it, or save it as CSV, xlsx or plain text."
        )
    return KINDS.get(path.suffix.lower(), KINDS[".csv"])


def batches(items: Iterable[T], size_of: Callable[[T], int]) -> Iterator[list[T]]:
    """Gather items into lists of bounded size. No items make one empty list."""
    batch: list[T] = []
    size = 0
    for item in items:
        if len(batch) >= CHUNK_ROWS or size >= CHUNK_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(item)
        size += size_of(item)
    yield batch


def _delimited(path: Path, context: Context) -> Chunks:
    return _under_header(delimited_rows(path, context), path, context, "line")


def _under_header(rows: Iterator[Row], path: Path, context: Context, unit: str) -> Chunks:
    head = list(islice(rows, HEAD_ROWS))
    filled = [place for place, (_, cells) in enumerate(head) if any(map(str.strip, cells))]
    if not filled:
        raise UserError(f"{path} is empty. Give a table with a header, and one text on each row.")
    place = max(filled, key=lambda place: known_headings(head[place][1], context))
    number, header = head[place]
    if place != filled[0]:
        context.note(f"The header of {path.name} is on {unit} {number}; what stands above it was not read.")
    while not header[-1].strip():
        header.pop()
    names = _distinct([cell.strip() or f"column {n}" for n, cell in enumerate(header, 1)])
    body = _fitted(chain(head[place + 1 :], rows), len(names), path, may_be_ragged=unit == "row")
    for batch in batches(body, lambda cells: sum(map(len, cells))):
        yield pd.DataFrame(batch, columns=names, dtype=str)


def _distinct(names: list[str]) -> list[str]:
    """Pad a repeated heading with spaces, which no comparison sees: it is refused only if it is used."""
    return [name + " " * names[:place].count(name) for place, name in enumerate(names)]


def _fitted(rows: Iterator[Row], width: int, path: Path, may_be_ragged: bool) -> Iterator[list[str]]:
    for number, cells in rows:
        # In a table of one column, an empty cell is an empty text, whereas a blank line has no cell at all.
        if not any(map(str.strip, cells)) and not (width == 1 and cells == [""]):
            continue
        if len(cells) != width:
            if not may_be_ragged and (len(cells) < width or any(map(str.strip, cells[width:]))):
                raise UserError(
                    f"{path}, line {number}: this row has {len(cells)} cells, but the header has {width}. Put "
                    "quotation marks around a text that holds a separator or a line break, or set reading.separator."
                )
            cells = (cells + [""] * width)[:width]
        yield cells


def _workbook(path: Path, context: Context) -> Chunks:
    import openpyxl

    with opened(path) as file:
        try:
            with warnings.catch_warnings(action="ignore"):  # about styles and the like, which are not read
                workbook = openpyxl.load_workbook(file, read_only=True, data_only=True)
            sheets = {sheet.title: sheet for sheet in workbook.worksheets}
            yield from _under_header(_sheet_rows(sheets[_sheet_name(sheets, path, context)]), path, context, "row")
        except UserError:
            raise
        except Exception as error:  # A damaged workbook fails in the ZIP, XML or openpyxl layer, each in its own way.
            raise _damaged(path, "an xlsx workbook", error) from None


def _sheet_name(sheets: dict[str, Any], path: Path, context: Context) -> str:
    if context.sheet is not None:
        if context.sheet not in sheets:
            raise UserError(f"{path} has no sheet '{context.sheet}'. Set reading.sheet to one of {some(sheets)}.")
        return context.sheet
    known = {
        name: max((known_headings(cells, context) for _, cells in islice(_sheet_rows(sheet), HEAD_ROWS)), default=0)
        for name, sheet in sheets.items()
    }
    best = max(known, key=known.__getitem__)
    rivals = [name for name in sheets if known[name] >= min(2, max(known[best], 1))]
    if len(rivals) > 1:
        raise UserError(
            f"{path} has several sheets that could hold the texts: {some(rivals)}. Name one in reading.sheet."
        )
    if len(sheets) > 1:
        context.note(f"Of the sheets of {path.name}, only '{best}' was read; reading.sheet names another.")
    return best


def _sheet_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    def shown(cell: Any) -> str:
        if isinstance(cell.value, str):
            return unescape(cell.value)
        # A spreadsheet keeps 007 as 7, with the format 000.
        padded = cell.value is not None and set(cell.number_format) == {"0"}
        return _as_text(cell.value).zfill(len(cell.number_format) if padded else 0)

    sheet.reset_dimensions()  # some programs state them wrongly
    return enumerate(([shown(cell) for cell in row] for row in sheet.iter_rows()), 1)


def _parquet(path: Path, context: Context) -> Chunks:
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    with opened(path) as file:
        try:
            table = ParquetFile(file, buffer_size=CHUNK_CHARACTERS, pre_buffer=False)
            names = _distinct(table.schema_arrow.names)
            columns = (
                [map(_as_text, column.to_pylist()) for column in part.columns]
                for part in table.iter_batches(1000, use_threads=False)
            )
            rows = chain.from_iterable(zip(*part, strict=True) for part in columns)
            for batch in batches(rows, lambda cells: sum(map(len, cells))):
                yield pd.DataFrame(batch, columns=names, dtype=str)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise _damaged(path, "a Parquet file", error) from None


def _damaged(path: Path, kind: str, error: Exception) -> UserError:
    return UserError(f"{path} is not {kind}, or is damaged ({some([str(error)])}). Save it again.")


def _json(path: Path, context: Context) -> Chunks:
    names: dict[str, None] = {}
    for batch in batches(_records(path, context), lambda record: sum(map(len, record.values()))):
        if not batch:
            raise UserError(f"{path} is empty. Give one JSON object on each line, with a text in each.")
        names |= dict.fromkeys(chain.from_iterable(batch))
        yield pd.DataFrame({name: [record.get(name, "") for record in batch] for name in names}, dtype=str)


def _records(path: Path, context: Context) -> Iterator[dict[str, str]]:
    """Read JSON Lines, or else one JSON array."""
    remaining = lines(path, context)
    decoder = json.JSONDecoder(parse_int=str, strict=False)
    for number, line in enumerate(remaining, 1):
        if not line.strip():
            continue
        whole = line.lstrip().startswith("[")
        try:
            records = decoder.decode(line + "".join(remaining)) if whole else [decoder.decode(line)]
        except (ValueError, RecursionError) as error:
            number += getattr(error, "lineno", 1) - 1 if whole else 0
            records = [None]
        for record in records:
            if not isinstance(record, dict):
                raise UserError(
                    f'{path}, line {number}: this is not a JSON object. Write each text as {{"text": "..."}}.'
                )
            yield {_as_text(key): _as_text(value) for key, value in record.items()}


def _as_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else LONE_SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        # A column of whole numbers with a gap in it is often stored as floats and NaN.
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, bytes):
        return value.decode()
    return "" if value is None else str(value)


KINDS: dict[str, tuple[str, Callable[[Path, Context], Chunks]]] = {
    ".csv": ("CSV", _delimited),
    ".tsv": ("TSV", _delimited),
    ".jsonl": ("JSON Lines", _json),
    ".ndjson": ("JSON Lines", _json),
    ".json": ("JSON", _json),
    ".parquet": ("Parquet", _parquet),
    ".xlsx": ("xlsx", _workbook),
    ".xlsm": ("xlsx", _workbook),
}
