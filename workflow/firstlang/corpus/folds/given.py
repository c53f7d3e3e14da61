"""Folds that come with a corpus, or in a file of the user's."""

import unicodedata
from collections import Counter
from pathlib import Path

import pandas as pd

from firstlang.corpus.columns import find_column
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import normalise
from firstlang.corpus.files.delimited import delimited_rows
from firstlang.corpus.files.listing import refuse_missing
from firstlang.corpus.files.tables import read_table
from firstlang.corpus.names import some
from firstlang.errors import UserError

MOST_OFFICIAL_FOLDS = 20


def fold_names(values: "pd.Series[str]", path: Path) -> "pd.Series[str]":
    """Make 1, 1.0 and 01 the same fold, and refuse a stray word among numbers."""
    names = {value: _fold_name(value) for value in values.unique()}
    words = {name for name in names.values() if name and not name.lstrip("-").isdigit()}
    if words and len(words) < len(set(names.values()) - {""}):
        raise UserError(f"{path}: the folds are numbered, but one is called '{some([min(words)])}'. Give it a number.")
    return values.map(names).astype(str)


def _fold_name(value: str) -> str:
    name = unicodedata.normalize("NFKC", value).strip()
    try:
        return str(int(float(name))) if float(name).is_integer() else name
    except ValueError:
        return name


def read_folds(path: Path, ids: "pd.Series[str]") -> "pd.Series[str]":
    """Return the fold of each id, or "" where the user's table gives none."""
    refuse_missing(path)
    table = pd.concat(read_table(path, Context().expecting("id", "fold")), ignore_index=True).fillna("")
    id_column, fold_column = (find_column(name, table.columns, path) for name in ("id", "fold"))
    if id_column is None or fold_column is None:
        raise UserError(
            f"{path} has the columns {some(table.columns)}. A table of folds needs the columns id and fold."
        )
    folds: dict[str, str] = {}
    for name, fold in zip(table[id_column].tolist(), fold_names(table[fold_column], path).tolist(), strict=True):
        if folds.setdefault(normalise(name), fold) != fold:
            raise UserError(f"{path} puts the id '{some([name])}' in two folds. Keep one.")
    return ids.map(lambda name: folds.get(name, folds.get(f"{name}.txt", ""))).astype(str)


def official_folds(path: Path, ids: list[str], context: Context) -> dict[str, str] | None:
    """Read NLI 2013's folds, whose layout is not documented: the columns are known by their values."""
    filled = (cells for _, cells in delimited_rows(path, context) if any(map(str.strip, cells)))
    rows = [[cell.strip().removesuffix(".txt") for cell in cells] for cells in filled]
    width = Counter(map(len, rows)).most_common(1)[0][0] if rows else 0
    columns = list(zip(*(row for row in rows if len(row) == width), strict=True))
    for names in (column for column in columns if set(ids) <= set(column)):
        for column in columns:
            given = dict(zip(names, map(_fold_name, column), strict=True))
            folds = {given[name] for name in ids}
            # The other columns may hold L1s, levels and prompts, such as P1.
            numbered = all(fold.lower().removeprefix("fold").strip("_- ").isdigit() for fold in folds)
            if numbered and 2 <= len(folds) <= MOST_OFFICIAL_FOLDS and len(given) == len(names) and column != names:
                return given
    return None
