"""Folds that come with a corpus, or in a file of the user's."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.tables import read_table
from firstlang.settings import Reading


def read_folds(path: Path, ids: "pd.Series[str]") -> "pd.Series[str]":
    """Return the fold of each id, or "" where the file gives none."""
    table = pd.concat(read_table(path, Reading.model_construct(encoding=None, separator=None, sheet=None)))
    return ids.map(dict(zip(table["id"], table["fold"], strict=True))).fillna("")
