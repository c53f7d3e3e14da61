"""The rows of a CSV or TSV file, whatever separates its cells."""

import csv
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import TypeAlias

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.limits import MAX_BYTES
from firstlang.corpus.names import heading_key
from firstlang.errors import UserError

Row: TypeAlias = tuple[int, list[str]]  # where the row starts in its file, and its cells

HEAD_ROWS = 30  # a header stands no lower than this
LONGEST_HEADING = 200
SEPARATORS = ",;\t|"

# The module's own limit of 131,072 characters is shorter than some texts.
csv.field_size_limit(MAX_BYTES)


def known_headings(cells: list[str], context: Context) -> int:
    return len({heading_key(cell) for cell in cells if len(cell) <= LONGEST_HEADING} & set(context.headings))


def delimited_rows(path: Path, context: Context) -> Iterator[Row]:
    separator, header = likeliest_header(list(islice(lines(path, context), HEAD_ROWS)), context)
    spaced = len(header) > 1 and all(cell.startswith(" ") for cell in header[1:] if cell)
    quoted = separator == "," or _uses_quoting(path, context, separator, len(header))
    return _parsed(path, context, separator, spaced, quoted)


def _uses_quoting(path: Path, context: Context, separator: str, width: int) -> bool:
    """Many programs write tabs or bars with no quoting, so that a text may well open with a quotation mark.

    That shows where the quoting does not parse, or where a quoted cell holds what looks like whole rows.
    """
    try:
        for _, cells in _parsed(path, context, separator, spaced=False, quoted=True):
            row_lines = separator.join(cells).splitlines() if any("\n" in cell for cell in cells) else []
            filled = [line.split(separator) for line in row_lines if line.strip()]
            if width > 1 and len(filled) > 1 and all(len(line) == width and line[0] for line in filled):
                return False
    except UserError:
        return separator != "\t"
    return True


def likeliest_header(head: Iterable[str], context: Context) -> tuple[str, list[str]]:
    """Return the separator and the cells of the line with the most known headings, or else of the first line."""
    separators = _chosen_separator(context.separator) if context.separator else SEPARATORS
    filled = [line for line in head if line.strip()]
    readings = [
        (n, each, next(csv.reader([line], delimiter=each))) for n, line in enumerate(filled) for each in separators
    ]
    _, separator, cells = max(
        readings,
        key=lambda reading: (known_headings(reading[2], context), -reading[0], len(reading[2])),
        default=(0, separators[0], []),
    )
    return separator, cells


def _chosen_separator(setting: str) -> str:
    separator = "\t" if setting.lower() in ("tab", "\\t") else setting
    if len(separator) != 1 or separator in '"\r\n':
        raise UserError(f"Setting reading.separator: {setting!r} will not do. Give one character, such as ';', or tab.")
    return separator


def _parsed(path: Path, context: Context, separator: str, spaced: bool, quoted: bool) -> Iterator[Row]:
    reader = csv.reader(
        lines(path, context),
        delimiter=separator,
        skipinitialspace=spaced,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
    )
    start = 1
    try:
        for cells in reader:
            yield start, cells
            start = reader.line_num + 1
    except csv.Error:
        raise UserError(
            f"{path}, line {start}: a quoted cell is not closed, or has a lone quotation mark inside it. "
            "Double the quotation marks in a cell, or check reading.separator and that the file is whole."
        ) from None
