"""Table files of every kind, as chunks of strings."""

import json
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import pandas as pd

from firstlang.corpus.files import workbooks
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.delimited import delimited_rows
from firstlang.corpus.files.rows import (
    CHUNK_CHARACTERS,
    Chunks,
    Record,
    as_text,
    batches,
    chunked,
    damaged,
    distinct,
    under_header,
)
from firstlang.errors import UserError


def read_table(path: Path, context: Context) -> Chunks:
    """Yield at least one chunk. Cells are as they were written: nothing is taken for a number or a missing value."""
    return table_kind(path)[1](path, context)


def table_kind(path: Path) -> tuple[str, Callable[[Path, Context], Chunks]]:
    """Programs export CSV under many suffixes, such as .txt and .dat."""
    return KINDS.get(path.suffix.lower(), KINDS[".csv"])


def is_table(name: str) -> bool:
    return name.lower().endswith(tuple(KINDS))


def _delimited(path: Path, context: Context) -> Chunks:
    return under_header(delimited_rows(path, context), path, context, "line")


def _parquet(path: Path, context: Context) -> Chunks:
    import pyarrow as pa
    from pyarrow.parquet import ParquetFile

    with context.opened(path) as file:
        try:
            table = ParquetFile(file, buffer_size=CHUNK_CHARACTERS, pre_buffer=False)
            names = distinct(table.schema_arrow.empty_table().flatten().column_names)
            columns = (
                [map(as_text, column.to_pylist()) for column in pa.table(part).flatten().columns]
                for part in table.iter_batches(1000, use_threads=False)
            )
            rows = chain.from_iterable(zip(*part, strict=True) for part in columns)
            for batch in batches(rows, lambda cells: sum(map(len, cells))):
                yield pd.DataFrame(batch, columns=names, dtype=str)
        except (pa.ArrowException, OSError, ValueError) as error:
            raise damaged(path, "a Parquet file", error) from None


def _json(path: Path, context: Context) -> Chunks:
    for chunk in chunked(_records(path, context)):
        if not len(chunk):
            raise UserError(f"{path} is empty. Give one JSON object on each line, with a text in each.")
        yield chunk


def _records(path: Path, context: Context) -> Iterator[Record]:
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
            yield dict(_fields(record))


def _fields(record: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Name a nested field by its path, such as meta.l1."""
    for key, value in record.items():
        if isinstance(value, dict):
            yield from _fields(value, f"{prefix}{as_text(key)}.")
        else:
            yield prefix + as_text(key), as_text(value)


KINDS: dict[str, tuple[str, Callable[[Path, Context], Chunks]]] = {
    ".csv": ("CSV", _delimited),
    ".tsv": ("TSV", _delimited),
    ".jsonl": ("JSON Lines", _json),
    ".ndjson": ("JSON Lines", _json),
    ".json": ("JSON", _json),
    ".parquet": ("Parquet", _parquet),
    ".xlsx": ("xlsx", workbooks.read_xlsx),
    ".xlsm": ("xlsx", workbooks.read_xlsx),
    ".xls": ("xls", workbooks.read_xls_or_ods),
    ".ods": ("ods", workbooks.read_xls_or_ods),
}
