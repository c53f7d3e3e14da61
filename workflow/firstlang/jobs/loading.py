"""What several jobs load. Nothing here imports pandas, which would double the time of a short job."""

from pathlib import Path
from typing import TYPE_CHECKING

from firstlang import state
from firstlang.corpus.folds.design import Design, Partition
from firstlang.corpus.info import CorpusInfo
from firstlang.files import read_json
from firstlang.patterns.annotation import Annotator
from firstlang.patterns.documents import Documents
from firstlang.results import Results, corpus_files

if TYPE_CHECKING:
    from firstlang.evaluation.redaction import Redactor


def load_info(results: Results) -> CorpusInfo:
    return CorpusInfo.load(corpus_files(results.corpus)[2])


def load_column(results: Results, name: str) -> list[str]:
    from pyarrow import OSFile, parquet

    with OSFile(str(corpus_files(results.corpus)[0])) as file:
        return parquet.ParquetFile(file).read([name], use_threads=False)[name].to_pylist()


def load_documents(results: Results, sources: set[str]) -> Documents:
    return Documents(
        load_info(results).language,
        load_column(results, "text") if "text" in sources else (),
        state.load(results.annotations("tags")) if "tags" in sources else None,
        state.load(results.annotations("encoder")) if "encoder" in sources else None,
    )


def load_annotator(results: Results, sources: set[str]) -> Annotator:
    def folder(source: str) -> Path | None:
        found = read_json(results.note(source))["folder"] if source in sources else None
        return Path(found) if found else None

    info = load_info(results)
    return Annotator(info.language, folder("tags"), folder("encoder"), info.pretokenized)


def load_redactor(results: Results, l1s: list[str], mask: list[str]) -> "Redactor":
    from firstlang.evaluation.redaction import Redactor

    texts, authors = (load_column(results, name) for name in ("text", "author"))
    return Redactor(texts, load_info(results).language, l1s, set(authors), mask)


def partitions_for(design: Design, evaluation: str) -> list[Partition]:
    """The model that is scored on the test split is also the saved one, so it is trained even with no such split."""
    return design.partitions(evaluation) or (design.partitions("all") if evaluation == "test" else [])
