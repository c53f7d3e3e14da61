"""A finished run, as its saved tables tell it. The page and the write-up are both made from this."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from firstlang.corpus.info import CorpusInfo
from firstlang.files import read_json
from firstlang.report.names import l1_names
from firstlang.systems.named import CUNI_MEMBERS

Row = dict[str, Any]
SYSTEMS = {
    "stack": "firstlang's own classifier",
    "stack-encoder": "firstlang's classifier with a pretrained network",
    "unigram-svm": "the usual baseline, an SVM on single words",
    "char-svm": "an SVM on runs of characters",
    "word-char-svm": "an SVM on words and runs of characters",
    "vote": "the vote of the CUNI paper's four SVMs",
    "vote-tuned": "the CUNI paper's vote, tuned to this corpus",
    "mangalore-svm": "the Mangalore paper's SVM",
    "mangalore-ensemble": "the Mangalore paper's ensemble",
    **dict.fromkeys(CUNI_MEMBERS, "one of the CUNI paper's SVMs"),
}


@dataclass
class Study:
    name: str
    info: CorpusInfo
    folds: str  # in words
    settings: dict[str, Any]
    annotators: dict[str, str]  # each one's description
    tables: Mapping[str, Row]

    def rows(self, table: str, **wanted: object) -> list[Row]:
        saved = self.tables[table]
        rows = (dict(zip(saved["columns"], cells, strict=True)) for cells in saved["data"])
        return [row for row in rows if all(row[column] == value for column, value in wanted.items())]

    @cached_property
    def best(self) -> str:
        return self.rows("by-l1")[0]["system"]

    @cached_property
    def systems(self) -> list[str]:
        return [row["system"] for row in self.rows("scores", evaluation="cv") if row["system"] != "majority"]

    @cached_property
    def names(self) -> dict[str, str]:
        return l1_names(self.tables["by-l1"]["l1s"])

    @cached_property
    def audited(self) -> str:
        """The system whose audit stands for the study: the best one, if it was audited."""
        systems = [row["system"] for row in self.rows("audit")]
        return self.best if self.best in systems else systems[0]

    def score(self, system: str, evaluation: str) -> Row | None:
        return next(iter(self.rows("scores", system=system, evaluation=evaluation)), None)


def described(system: str) -> str:
    return SYSTEMS.get(system, "a system defined for this study")


def load_tables(paths: list[Path]) -> dict[str, Row]:
    return {path.stem: read_json(path) for path in paths if path.suffix == ".json"}
