"""Spreadsheets, read as they are shown."""

import warnings
import zipfile
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, TypeAlias

from firstlang.corpus.files.archives import refuse_large_archive
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.delimited import HEAD_ROWS, Row, known_headings
from firstlang.corpus.files.rows import Chunks, as_text, damaged, under_header
from firstlang.corpus.names import some
from firstlang.errors import UserError

# The first and the last cell of merged ones, each as its row and column from 0.
Merged: TypeAlias = tuple[tuple[int, int], tuple[int, int]]


def read_xlsx(path: Path, context: Context) -> Chunks:
    """openpyxl knows how a cell is formatted, and whether it is a formula. Only calamine streams the merged ones."""
    from python_calamine import load_workbook

    with _opened(path, context, "an xlsx workbook") as file:
        has_formulas, has_merged = _markup_in(file, b"</f>"), _markup_in(file, b"mergeCell ")
        sheets = _xlsx_sheets(file, formulas=False)
        name = _sheet_name({name: partial(_xlsx_rows, sheet) for name, sheet in sheets.items()}, path, context)
        if has_formulas:
            _refuse_missing_values(sheets[name], _xlsx_sheets(file, formulas=True)[name], path)
        merged = (
            load_workbook(path).get_sheet_by_name(name, load_merged_cells=True).merged_cell_ranges if has_merged else []
        )
        yield from under_header(_unmerged(_xlsx_rows(sheets[name]), merged), path, context, "row")


def read_xls_or_ods(path: Path, context: Context) -> Chunks:
    from python_calamine import SheetTypeEnum, load_workbook

    is_xls = path.suffix.lower() == ".xls"
    with _opened(path, context, "an xls workbook" if is_xls else "an ods spreadsheet") as file:
        workbook = load_workbook(file)
        sheets = {
            about.name: workbook.get_sheet_by_name(about.name, load_merged_cells=is_xls)
            for about in workbook.sheets_metadata
            if about.typ == SheetTypeEnum.WorkSheet
        }
        sheet = sheets[_sheet_name({name: partial(_rows, sheet) for name, sheet in sheets.items()}, path, context)]
        yield from under_header(
            _unmerged(_rows(sheet), sheet.merged_cell_ranges if is_xls else []), path, context, "row"
        )


@contextmanager
def _opened(path: Path, context: Context, kind: str) -> Iterator[BinaryIO]:
    with context.opened(path) as file:
        try:
            refuse_large_archive(file, path)
            yield file
        except UserError:
            raise
        except Exception as error:  # A damaged workbook fails in the ZIP, XML or reader's layer, each in its own way.
            raise damaged(path, kind, error) from None


def _sheet_name(sheets: Mapping[str, Callable[[], Iterator[Row]]], path: Path, context: Context) -> str:
    if context.sheet is not None:
        if context.sheet not in sheets:
            raise UserError(f"{path} has no sheet '{context.sheet}'. Set reading.sheet to one of {some(sheets)}.")
        return context.sheet
    known = {
        name: max((known_headings(cells, context) for _, cells in islice(rows(), HEAD_ROWS)), default=0)
        for name, rows in sheets.items()
    }
    best = max(known, key=known.__getitem__)
    rivals = [name for name in sheets if known[name] >= min(2, max(known[best], 1))]
    if len(rivals) > 1:
        raise UserError(
            f"{path} has several sheets that could hold the texts: {some(rivals)}. Name one in reading.sheet."
        )
    if len(sheets) > 1:
        context.note(f"Of the workbook's sheets, only '{best}' was read; reading.sheet names another.", [path.name])
    return best


def _unmerged(rows: Iterator[Row], merged: Sequence[Merged]) -> Iterator[Row]:
    """Repeat a cell in each row that it spans, except in those that have nothing of their own."""
    starting = defaultdict(list)
    for (first_row, column), (last_row, _) in merged:
        starting[first_row + 1].append((column, last_row + 1))
    spanning: dict[int, tuple[str, int]] = {}  # by column: the value, and the last row's number
    for number, cells in rows:
        if any(cells):
            for column, (value, last) in spanning.items():
                if number <= last:
                    cells += [""] * (column + 1 - len(cells))
                    cells[column] = value
        spanning |= {column: (cells[column], last) for column, last in starting.get(number, ()) if column < len(cells)}
        yield number, cells


def _rows(sheet: Any) -> Iterator[Row]:
    from python_calamine import CellError

    indent = [""] * (sheet.start[1] if sheet.start else 0)
    for number, row in enumerate(sheet.iter_rows(preserve_errors=True) if sheet.start else (), 1):
        yield number, indent + [cell.value if isinstance(cell, CellError) else as_text(cell) for cell in row]


def _markup_in(workbook: BinaryIO, markup: bytes) -> bool:
    with zipfile.ZipFile(workbook) as archive:
        return any(markup in archive.read(name) for name in archive.namelist() if "worksheets/" in name)


def _xlsx_sheets(file: BinaryIO, formulas: bool) -> dict[str, Any]:
    import openpyxl

    with warnings.catch_warnings(action="ignore"):  # about styles and the like, which are not read
        sheets = openpyxl.load_workbook(file, read_only=True, data_only=not formulas).worksheets
    for sheet in sheets:
        sheet.reset_dimensions()  # some programs state them wrongly
    return {sheet.title: sheet for sheet in sheets}


def _xlsx_rows(sheet: Any) -> Iterator[Row]:
    from openpyxl.utils.escape import unescape

    def shown(cell: Any) -> str:
        if isinstance(cell.value, str):
            return unescape(cell.value)
        # A spreadsheet keeps 007 as 7, with the format 000.
        padded = cell.value is not None and set(cell.number_format) == {"0"}
        return as_text(cell.value).zfill(len(cell.number_format) if padded else 0)

    return enumerate(([shown(cell) for cell in row] for row in sheet.iter_rows()), 1)


def _refuse_missing_values(values: Any, formulas: Any, path: Path) -> None:
    """A script can write a formula without working it out. The cell would then pass for an empty one."""
    for shown_row, written_row in zip(values.iter_rows(), formulas.iter_rows(), strict=True):
        for shown, written in zip(shown_row, written_row, strict=True):
            if written.data_type == "f" and shown.value is None and shown.data_type != "str":  # "str" is a result of ""
                raise UserError(
                    f"{path}, cell {written.coordinate}: the workbook holds formulas without their values. "
                    "Open it in a spreadsheet program, and save it again."
                )
