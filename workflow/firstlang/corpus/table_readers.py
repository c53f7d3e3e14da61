"""Corpora that come as tables: any table, PELIC and FCE, alone or as a folder of splits."""

from collections import Counter
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import SPLITS, folded
from firstlang.corpus.decoding import Context
from firstlang.corpus.delimited import known_headings
from firstlang.corpus.folder_readers import is_text_file
from firstlang.corpus.names import heading_key, some, split_named_in
from firstlang.corpus.source import Source
from firstlang.corpus.tables import KINDS, Chunks, read_table, table_kind
from firstlang.errors import UserError
from firstlang.settings import Study

PELIC = {"id": "answer_id", "author": "anon_id", "prompt": "question_id", "proficiency": "level_id"}
PELIC_FEWEST_WORDS = 10
FCE = {"id": "answer", "author": "id", "prompt": "q"}


def table_source(path: Path, context: Context) -> Source:
    return _recognised(read_table(path, context), path)


def folder_of_tables(folder: Path, files: list[str], context: Context) -> Source | None:
    """Read a folder's one table, or its tables for train, dev and test, unless its texts are files of their own."""
    tables = [name for name in files if name.lower().endswith(tuple(KINDS))]
    if pelic := [name for name in tables if Path(name).name.lower() == "pelic_compiled.csv"]:
        return table_source(folder / pelic[0], context)
    if any(map(is_text_file, files)):
        tables = [name for name in tables if "/" not in name and _lists_files(folder / name, context)]
    splits = {name: split_named_in(Path(name).name) for name in tables}
    if len(tables) <= 1:
        return table_source(folder / tables[0], context) if tables else None
    if not all(splits.values()) or len(set(splits.values())) < len(splits):
        raise UserError(f"{folder} holds several tables: {some(tables)}. Give the path of one of them.")
    tables.sort(key=lambda name: SPLITS.index(splits[name]))
    chunks = (chunk.assign(split=splits[name]) for name in tables for chunk in read_table(folder / name, context))
    return _recognised(chunks, folder / tables[0])


def _lists_files(table: Path, context: Context) -> bool:
    try:
        headings = next(read_table(table, replace(context, notes={}))).columns
    except UserError:  # some other table, which happens to lie among the texts
        return False
    return "file" in map(heading_key, headings) and known_headings(list(headings), context) > 1


def _recognised(chunks: Chunks, path: Path) -> Source:
    first = next(chunks)
    chunks = chain([first], chunks)
    headings = {heading_key(name): name for name in first.columns}
    if {"answerid", "anonid", "questionid", "text"} <= headings.keys():
        return Source("PELIC", path.parent, chunks, PELIC, _pelic_leftovers)
    if {"id", "q", "answer-s", "script-s"} <= set(first.columns):
        return Source("FCE", path.parent, _with_answer_ids(chunks), FCE)
    return Source(f"table ({table_kind(path)[0]})", path.parent, chunks)


def _with_answer_ids(chunks: Chunks) -> Chunks:
    """FCE's ids are those of scripts, and a script has two answers."""
    answers: Counter[str] = Counter()
    for chunk in chunks:
        ids = []
        for name in (chunk["id"] + "-" + chunk["q"]).tolist():
            answers[name] += 1
            ids.append(name if answers[name] == 1 else f"{name}-{answers[name]}")
        yield chunk.assign(answer=pd.Series(ids, dtype=str))


def _pelic_leftovers(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    rows = rows.rename(columns=heading_key)
    reasons = pd.Series("", rows.index, dtype=str)
    # Whole classes give the same answer to an exercise, which would tie nearly every writer into one fold.
    shared = rows["anonid"].groupby(rows["text"].map(folded)).transform("nunique") > 1
    reasons[shared] = "the same answer as another writer's"
    if not study.min_words:
        short = rows["text"].map(lambda text: len(text.split())) < PELIC_FEWEST_WORDS
        reasons[short] = f"fewer than {PELIC_FEWEST_WORDS} words (PELIC's default for study.min_words)"
    if "version" in rows:
        versions = pd.to_numeric(rows["version"], errors="coerce")
        first = versions.groupby([rows["anonid"], rows["questionid"]]).transform("min")
        reasons[versions > first] = "a redraft of an earlier version"
    return reasons
