"""Any table: alone, as a folder of tables with the same columns, or as a list of the text files around it."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from pathlib import Path, PurePosixPath

import pandas as pd

from firstlang.corpus.corpus import SPLITS
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.delimited import HEAD_ROWS, known_headings, likeliest_header
from firstlang.corpus.files.essays import is_essay_file
from firstlang.corpus.files.rows import Chunks, peeked
from firstlang.corpus.files.tables import is_table, read_table, table_kind
from firstlang.corpus.formats import fce, pelic
from firstlang.corpus.formats.source import SOURCE_FILE, Source
from firstlang.corpus.names import heading_key, name_key, some, splits_among
from firstlang.errors import UserError

FEWEST_ESSAYS = 10  # fewer text files beside a table are notes on it
LISTED_FILE = "listed_file"


def from_file(path: Path, context: Context) -> Source:
    return _recognised(read_table(path, context), path)


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    tables, essays = [name for name in files if is_table(name)], [name for name in files if is_essay_file(name)]
    for name in tables if essays else ():
        if source := _listing(folder, name, files, context):
            return source
    # An M2 or CoNLL-U copy of a table's texts is common in a release.
    essays = (
        [name for name in essays if not name.lower().endswith((".m2", ".conllu"))]
        if len(essays) < FEWEST_ESSAYS
        else essays
    )
    if len(essays) >= (FEWEST_ESSAYS if context.labelled else 1):
        return None
    headings = {name: _headings(folder / name, context) for name in tables}
    wanted = {"file", heading_key(context.text_column or "text")}
    with_texts = [name for name in tables if wanted & {heading_key(each).rpartition(".")[2] for each in headings[name]}]
    tables = with_texts or ([] if essays else tables)
    if not tables:
        return None
    context.pass_over(set(files) - set(tables), "not tables of texts")
    if len(tables) == 1:
        return from_file(folder / tables[0], context)
    _refuse_other_columns(folder, {name: headings[name] for name in tables}, context)
    return _recognised(_joined(folder, tables, context), folder / Path(tables[0]).name)


def looks_like_table(path: Path, context: Context) -> bool:
    """Where the name does not say, a table is known by a line of short headings, and not by an essay's commas."""
    if path.suffix.lower() == ".docx":
        return False
    head = [line for line in islice(lines(path, context), HEAD_ROWS) if line.strip()]
    separator, cells = likeliest_header(head, context)
    if not all(len(cell.split()) <= 4 and not cell.endswith((".", "?", "!")) for cell in cells):
        return False
    is_first = bool(head) and likeliest_header(head[:1], context)[1] == cells
    names_text = heading_key(context.text_column or "text") in map(heading_key, cells)
    is_compact = len(cells) > 1 and not any(cell.startswith(" ") for cell in cells) and all(cells[1:])
    has_rows = len(head) > 1 and separator in head[1]
    return known_headings(cells, context) > 1 or (is_first and (names_text or (is_compact and has_rows)))


def _recognised(chunks: Chunks, path: Path) -> Source:
    table = (*peeked(chunks), path.parent)
    other = Source(f"table ({table_kind(path)[0]})", path.parent, table[0], published=False)
    return pelic.from_table(*table) or fce.from_table(*table) or other


def _headings(table: Path, context: Context) -> list[str]:
    return list(next(read_table(table, context)).columns)


def _refuse_other_columns(folder: Path, headings: dict[str, list[str]], context: Context) -> None:
    """A test split may lack the L1, and any table a column that plays no role."""
    roles = {name: set(map(heading_key, own)) & set(context.headings) for name, own in headings.items()}
    splits = splits_among(headings)
    first = max(roles, key=lambda name: len(roles[name]))
    for name, own in roles.items():
        differing = (own ^ roles[first]) or (set() if own else {*headings[name]} ^ {*headings[first]})
        if differing and not (splits.get(name) == "test" and own < roles[first]):
            raise UserError(
                f"{folder} holds several tables with different columns: {first} and {name} differ in "
                f"{some(sorted(differing))}. Give them the same columns, or give the path of one of them."
            )


def _joined(folder: Path, tables: list[str], context: Context) -> Chunks:
    """Tables that are named for splits give those. Headings are spelt as in the first table that has them."""
    splits = splits_among(Path(name).name for name in tables)
    split_of = {name: splits.get(Path(name).name, "") for name in tables}
    spellings: dict[str, str] = {}
    for name in sorted(tables, key=lambda name: SPLITS.index(split_of[name] or "train")):
        for chunk in read_table(folder / name, context):
            keys = [heading_key(heading) for heading in chunk.columns]
            if len(set(keys)) == len(keys):
                chunk.columns = pd.Index(map(spellings.setdefault, keys, chunk.columns))
            split = {spellings.get("split", "split"): split_of[name]} if splits else {}
            yield chunk.assign(**{SOURCE_FILE: name}, **split)


def _listing(folder: Path, table: str, files: list[str], context: Context) -> Source | None:
    """Read a table in which some column names most of the text files, by path or by name, with or without suffix."""
    try:
        rows = pd.concat(read_table(folder / table, replace(context, notes={})), ignore_index=True).fillna("")
    except UserError:  # some other table, which happens to lie among the texts
        return None
    essays, headings = [name for name in files if is_essay_file(name)], list(map(heading_key, rows.columns))
    if "file" not in headings and heading_key(context.text_column or "text") in headings:
        return None
    known = _by_every_spelling(essays, PurePosixPath(table).parent)
    named = {heading: rows[heading].map(lambda cell: known.get(_spelling(cell), "")) for heading in rows.columns}
    heading = max(named, key=lambda heading: named[heading].nunique())
    listed = set(named[heading]) - {""}
    if len(listed) < max(len(rows), len(essays)) / 2 and not (listed and heading_key(heading) == "file"):
        return None
    context.pass_over(set(files) - listed - {table}, "not listed in the table")
    rows = pd.concat(read_table(folder / table, context), ignore_index=True).fillna("")
    rows[LISTED_FILE] = named[heading].where(named[heading] != "", rows[heading])
    return Source(f"table ({table_kind(Path(table))[0]})", folder, iter([rows]), {"file": LISTED_FILE}, published=False)


def _spelling(name: str) -> str:
    return name_key(name.replace("\\", "/")).removeprefix("./")


def _by_every_spelling(essays: list[str], table_folder: PurePosixPath) -> dict[str, str]:
    """Leave out any spelling that two files share."""
    spellings = []
    for name in essays:
        path = PurePosixPath(name)
        nearby = path.relative_to(table_folder) if path.is_relative_to(table_folder) else path
        forms = {str(form) for each in (path, nearby) for form in (each, each.with_suffix(""), each.name, each.stem)}
        spellings += [(form, name) for form in set(map(_spelling, forms))]
    counts = Counter(form for form, _ in spellings)
    return {form: name for form, name in spellings if counts[form] == 1}
