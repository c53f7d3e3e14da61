"""Rows of cells, or records, as chunks of a table of strings."""

import json
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import pandas as pd

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import LONE_SURROGATE
from firstlang.corpus.files.delimited import HEAD_ROWS, Row, known_headings
from firstlang.corpus.names import some
from firstlang.errors import UserError

T = TypeVar("T")
Chunks: TypeAlias = Iterator[pd.DataFrame]
Record: TypeAlias = dict[str, str]

CHUNK_ROWS, CHUNK_CHARACTERS = 10_000, 8_000_000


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


def chunked(records: Iterable[Record]) -> Chunks:
    """Give each key a column, from the chunk where it first appears."""
    names: dict[str, None] = {}
    for batch in batches(records, lambda record: sum(map(len, record.values()))):
        names |= dict.fromkeys(chain.from_iterable(batch))
        yield pd.DataFrame({name: [record.get(name, "") for record in batch] for name in names}, dtype=str)


def peeked(chunks: Chunks) -> tuple[Chunks, list[str]]:
    """Return all the chunks still, and the first one's headings."""
    first = next(chunks)
    return chain([first], chunks), list(first.columns)


def under_header(rows: Iterator[Row], path: Path, context: Context, unit: str) -> Chunks:
    head = list(islice(rows, HEAD_ROWS))
    filled = [place for place, (_, cells) in enumerate(head) if any(map(str.strip, cells))]
    if not filled:
        raise UserError(f"{path} is empty. Give a table with a header, and one text on each row.")
    place = max(filled, key=lambda place: known_headings(head[place][1], context))
    number, header = head[place]
    if place != filled[0]:
        context.note(f"The header is on {unit} {number}; what stands above it was not read.", [path.name])
    while not header[-1].strip():
        header.pop()
    names = distinct([cell.strip() or f"column {n}" for n, cell in enumerate(header, 1)])
    body = _fitted(chain(head[place + 1 :], rows), len(names), path, may_be_ragged=unit == "row")
    for batch in batches(body, lambda cells: sum(map(len, cells))):
        yield pd.DataFrame(batch, columns=names, dtype=str)


def distinct(names: list[str]) -> list[str]:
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


def as_text(value: Any) -> str:
    if isinstance(value, str):
        return value if value.isascii() else LONE_SURROGATE.sub("\ufffd", value)
    if isinstance(value, float):
        # A column of whole numbers with a gap in it is often stored as floats and NaN.
        return "" if math.isnan(value) else str(int(value) if value.is_integer() else value)
    if isinstance(value, bytes):
        return value.decode()
    if isinstance(value, list) and all(isinstance(item, str) for item in value):  # paragraphs, or several L1s
        return as_text("\n".join(value))
    if isinstance(value, list):
        return json.dumps(value, default=str)
    return "" if value is None else str(value)


def damaged(path: Path | str, kind: str, error: Exception) -> UserError:
    return UserError(f"{path} is not {kind}, or is damaged ({some([str(error)])}). Save it again.")
