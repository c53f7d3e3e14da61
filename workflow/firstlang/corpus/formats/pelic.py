"""PELIC: one table, with redrafts and exercise answers among its essays."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import folded
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.rows import Chunks, peeked
from firstlang.corpus.files.tables import read_table
from firstlang.corpus.formats.source import Source
from firstlang.corpus.names import heading_key
from firstlang.settings import Study

COLUMNS = {"id": "answer_id", "author": "anon_id", "prompt": "question_id", "proficiency": "level_id"}
FEWEST_WORDS = 10


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    """The release has many other tables, which this one joins."""
    compiled = next((folder / name for name in files if Path(name).name.lower() == "pelic_compiled.csv"), None)
    return from_table(*peeked(read_table(compiled, context)), compiled.parent) if compiled else None


def from_table(chunks: Chunks, headings: list[str], folder: Path) -> Source | None:
    if not {"answerid", "anonid", "questionid", "text"} <= set(map(heading_key, headings)):
        return None
    return Source("PELIC", folder, chunks, COLUMNS, _leftovers)


def _leftovers(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    rows = rows.rename(columns=heading_key)
    reasons = pd.Series("", rows.index, dtype=str)
    # Whole classes give the same answer to an exercise, which would tie nearly every writer into one fold.
    shared = rows["anonid"].groupby(rows["text"].map(folded)).transform("nunique") > 1
    reasons[shared] = "the same answer as another writer's"
    if not study.min_words:
        short = rows["text"].map(lambda text: len(text.split())) < FEWEST_WORDS
        reasons[short] = f"fewer than {FEWEST_WORDS} words (PELIC's default for study.min_words)"
    if "version" in rows:
        versions = pd.to_numeric(rows["version"], errors="coerce")
        first = versions.groupby([rows["anonid"], rows["questionid"]]).transform("min")
        reasons[versions > first] = "a redraft of an earlier version"
    return reasons
