"""The job that extracts a pattern from tokens."""

from pathlib import Path

from firstlang.corpus.info import CorpusFiles
from firstlang.jobs.loading import load_documents


def extract(pattern: str, corpus: CorpusFiles, annotations: list[Path], features: Path) -> None:
    load_documents(corpus, annotations, with_texts=False).features(pattern).save(features)
