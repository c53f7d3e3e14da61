"""What several jobs load. Nothing here imports pandas, which would double the time of a short job."""

from pathlib import Path
from typing import Any

from firstlang import state
from firstlang.corpus.design import Design, Partition
from firstlang.files import read_json
from firstlang.patterns.annotation import Annotator
from firstlang.patterns.documents import Documents
from firstlang.results import Results, corpus_files


def load_about(results: Results) -> dict[str, Any]:
    return read_json(corpus_files(results.corpus)[2])


def load_column(results: Results, name: str) -> list[str]:
    from pyarrow import OSFile, parquet

    with OSFile(str(corpus_files(results.corpus)[0])) as file:
        return parquet.ParquetFile(file).read([name], use_threads=False)[name].to_pylist()


def load_documents(results: Results, sources: set[str]) -> Documents:
    return Documents(
        load_about(results)["language"],
        load_column(results, "text") if "text" in sources else (),
        state.load(results.annotations("tags")) if "tags" in sources else None,
        state.load(results.annotations("encoder")) if "encoder" in sources else None,
    )


def load_annotator(results: Results, sources: set[str]) -> Annotator:
    def folder(source: str) -> Path | None:
        found = read_json(results.note(source))["folder"] if source in sources else None
        return Path(found) if found else None

    about = load_about(results)
    return Annotator(about["language"], folder("tags"), folder("encoder"), about["pretokenized"])


def partitions_for(design: Design, evaluation: str) -> list[Partition]:
    """The model that is scored on the test split is also the saved one, so it is trained even with no such split."""
    return design.partitions(evaluation) or (design.partitions("all") if evaluation == "test" else [])
