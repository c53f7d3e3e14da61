"""`firstlang search`: a query's rates by L1, and its concordance lines."""

import os
import shutil
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Iterator

import numpy as np
import pandas as pd

from firstlang.commands.options import overrides
from firstlang.commands.output import Output
from firstlang.commands.plan import Plan, settings_here
from firstlang.commands.stored import Stored
from firstlang.corpus.corpus import writers
from firstlang.corpus.language_names import language_of
from firstlang.corpus.names import name_key, some
from firstlang.corpus.summary import UNKNOWN
from firstlang.errors import UserError
from firstlang.linguistics.search import Search, measure_for, spread_over_writers
from firstlang.spreadsheet import write_rows

HIGHLIGHT = "\x1b[1;31m{}\x1b[0m"


def search(options: Namespace) -> None:
    as_text = options.format == "text" or not (options.format or options.output)
    output = Output.chosen(options.output, "csv" if as_text else options.format)
    output.refuse_among(filter(None, (options.corpus, options.configfile)))
    settings = settings_here(overrides(options) | {"corpus": options.corpus})
    output.refuse_among(filter(None, (settings.tagged, settings.folds)))
    measure, stored = measure_for(options.query, settings), Stored(Plan(settings))
    table = stored.corpus.table
    is_kept, found = _rows_of(options.l1, table["l1"]), stored.search(measure)
    chosen = np.flatnonzero(is_kept[found.rows])
    most = options.lines if options.lines is not None else 40 if as_text else len(chosen)
    authors = writers(table).factorize()[0][found.rows[chosen]]
    lines = found.lines(chosen[spread_over_writers(authors, most)], options.context)
    if options.sort or as_text:
        lines = _sorted(lines, options.sort)
    if output.format == "jsonl":
        with output.rows() as write:
            return write(lines.to_dict("records"))  # type: ignore[arg-type]
    with output.opened() as file:
        if as_text:
            shown = _lines(lines, file.isatty() and "NO_COLOR" not in os.environ)
            more = [f"\n{len(lines):,} of {len(chosen):,} matches. For more, use --lines or --format csv."]
            print(*_rates(found), "", *shown, *more * (len(lines) < len(chosen)), sep="\n", file=file)
        else:
            write_rows(file, [lines.columns, *lines.itertuples(index=False)], output.format == "tsv")
    if hint := found.hint():
        print(hint, file=sys.stderr)
    return None


def _rows_of(wanted: str | None, l1s: "pd.Series[str]") -> np.ndarray:
    if wanted is None:
        return np.ones(len(l1s), bool)
    names = sorted(set(l1s) - {""})
    same = [name for name in names if name_key(name) == name_key(wanted)]
    same = same or [name for name in names if language_of(name) and language_of(name) == language_of(wanted)]
    if not same:
        raise UserError(f"--l1 {wanted}: the corpus has no such L1. Use one of {some(names, 30)}.")
    return l1s.isin(same).to_numpy()


def _sorted(lines: pd.DataFrame, part: str | None) -> pd.DataFrame:
    if part is None:
        return lines.sort_values("l1", kind="stable")
    keys = [text.lower().split()[:: -1 if part == "left" else 1] for text in lines[part]]
    return lines.iloc[sorted(range(len(keys)), key=keys.__getitem__)]


def _rates(found: Search) -> Iterator[str]:
    measure, rates = found.measure, found.rates()
    yield f"{measure.label}: {measure.unit}, as the mean of the texts, with a 95% interval by writer\n"
    rows = [["L1", "texts", "writers", "matches", "by writers", "mean", "interval"]]
    for l1, *counts, mean, low, high in rates.itertuples(index=False):
        interval = "" if pd.isna(high) else f"{low:.2f} to {high:.2f}"
        rows.append(
            [l1 or UNKNOWN, *(f"{count:,}" for count in counts), "" if pd.isna(mean) else f"{mean:.2f}", interval]
        )
    rows = rows if measure.query else [row[:3] + row[5:] for row in rows]
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    for name, *cells in rows:
        yield "  ".join([_fitted(name, widths[0]), *map(str.rjust, cells, widths[1:])])


def _lines(lines: pd.DataFrame, has_colour: bool) -> Iterator[str]:
    ids, l1s, matches = (min(max(map(_width, lines[name]), default=0), 24) for name in ("id", "l1", "match"))
    side = max((shutil.get_terminal_size((120, 0)).columns - ids - l1s - matches - 9) // 2, 20)
    for name, l1, left, match, right in lines.itertuples(index=False):
        shown = _fitted(match, _width(match))
        marked = (HIGHLIGHT if has_colour else "[{}]").format(shown) + " " * (matches - _width(shown))
        before, after = _fitted(left[::-1], side)[::-1], _fitted(right, side).rstrip()
        yield f"{_fitted(name, ids)}  {_fitted(l1, l1s)}  {before} {marked} {after}"


def _width(text: str) -> int:
    """Count the cells of a terminal. A Chinese character takes two, and a combining mark none."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(unicodedata.category(character) in ("Mn", "Cf") for character in text)


def _fitted(text: str, width: int) -> str:
    """Cut or pad a text to a width. A control character, which could command the terminal, is shown as a sign."""
    text = "".join("�" if unicodedata.category(character) == "Cc" else character for character in text)
    while _width(text) > width:
        text = text[: min(len(text) - 1, 3 * width)]
    return text + " " * (width - _width(text))
