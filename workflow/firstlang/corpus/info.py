"""What is known of a corpus besides its texts. Light enough for any job to load."""

from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple, Self

from firstlang.corpus.names import some
from firstlang.files import read_json, write_json

# The formats that belong to a shared task.
LDC, NLI_2013, NLI_2017, INLI = "TOEFL11 (LDC2014T06)", "TOEFL11 (NLI 2013)", "TOEFL11 (NLI 2017)", "INLI"
COLUMNS = ["id", "text", "l1", "author", "prompt", "proficiency", "split", "fold"]
CORRECTED = "corrected"  # the column with a corrected version of each text, if there is one
CONLLU = "source_conllu"  # the column in which a tagged corpus has each text's lines


class CorpusFiles(NamedTuple):
    """A corpus between the workflow's stages."""

    texts: Path
    left_out: Path
    info: Path

    def column(self, name: str) -> list[str]:
        """Read one column without pandas, whose import would double the time of a short job."""
        from pyarrow import OSFile, parquet

        with OSFile(str(self.texts)) as file:
            return parquet.ParquetFile(file).read([name], use_threads=False)[name].to_pylist()


@dataclass(frozen=True)
class Note:
    """Something that the reader inferred or noticed."""

    sentence: str
    # The writers or files that it is about. These can identify people, so only `firstlang check` shows them.
    names: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        return self.with_names(3)

    def with_names(self, most: int) -> str:
        names = list(dict.fromkeys(self.names))
        return f"{self.sentence} [{some(names, most)}]" if names else self.sentence


@dataclass(frozen=True)
class CorpusInfo:
    format: str
    path: str
    language: str
    fingerprint: str = ""  # of the table's content
    synthetic: bool = False
    pretokenized: bool = False  # each line is a sentence, and spaces separate its tokens
    has_authors: bool = False
    has_ids: bool = True  # otherwise the ids are row numbers
    has_tags: bool = False  # each text came with its own CoNLL-U
    paper: Literal["cuni", "mangalore"] | None = None  # whose very corpus this is
    columns: dict[str, str] = field(default_factory=dict)  # for each role, where it came from
    notes: list[Note] = field(default_factory=list)

    def save(self, path: Path) -> None:
        write_json(path, asdict(self))

    @classmethod
    def load(cls, path: Path) -> Self:
        saved = read_json(path)
        return cls(**saved | {"notes": [Note(**note) for note in saved["notes"]]})
