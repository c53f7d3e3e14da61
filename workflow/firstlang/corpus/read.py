"""Recognise a corpus from its layout, and read it."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import COLUMNS, Corpus
from firstlang.corpus.decoding import normalise
from firstlang.corpus.tables import read_table
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings

PELIC = {"answer_id": "id", "anon_id": "author", "question_id": "prompt", "level_id": "proficiency"}


def _rows(path: Path, settings: CorpusSettings) -> pd.DataFrame:
    if not path.exists():
        raise UserError(f"{path}: there is no such file or folder. Check the path.")
    if path.is_dir():
        folder = path / "data/text"
        rows = pd.read_csv(folder / "index.csv", dtype=str, header=0, names=["file", "prompt", "l1", "proficiency"])
        rows["split"] = "train"
        for split in ("dev", "test"):
            rows.loc[rows["file"].isin(pd.read_csv(folder / f"index-{split}.csv", header=None)[0]), "split"] = split
        rows["text"] = [(folder / "responses/tokenized" / name).read_text("utf-8") for name in rows["file"]]
        rows["id"] = rows["file"].str.removesuffix(".txt")
    else:
        rows = pd.concat(read_table(path, settings.reading)).rename(columns=str.lower).rename(columns=PELIC)
    if "id" not in rows:
        rows["id"] = [str(number + 1) for number in range(len(rows))]
    return rows.assign(text=rows["text"].map(normalise))


def read_corpus(path: Path, settings: CorpusSettings) -> Corpus:
    table = _rows(path, settings).reindex(columns=COLUMNS, fill_value="")
    table["split"] = table["split"].replace("", "train").where(table["l1"] != "", "test")
    about = {
        "format": "TOEFL11 (LDC2014T06)" if path.is_dir() else "table",
        "path": str(path),
        "language": settings.language,
        "synthetic": (path / "SYNTHETIC").exists(),
        "pretokenized": path.is_dir(),
        "has_authors": bool((table["author"] != "").any()),
        "paper": None,
        "columns": {},
        "notes": [],
        "fingerprint": sha256(table.to_csv().encode()).hexdigest(),
    }
    return Corpus(table, pd.DataFrame(columns=["id", "l1", "reason"], dtype=str), about)


def read_texts(path: Path | str, settings: CorpusSettings) -> Iterator[pd.DataFrame]:
    yield _rows(Path(path), settings)[["id", "text"]]
