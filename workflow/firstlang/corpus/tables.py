"""Table files, as chunks of strings."""

from collections.abc import Iterator
from pathlib import Path

import pandas as pd

from firstlang.settings import Reading


def read_table(path: Path, reading: Reading) -> Iterator[pd.DataFrame]:
    separator = reading.separator or ("\t" if path.suffix == ".tsv" else ",")
    yield pd.read_csv(path, dtype=str, keep_default_na=False, sep=separator, encoding=reading.encoding)
