"""What several jobs load. Where a rule hands over a list of files, each is named for what it holds."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from firstlang import storage
from firstlang.annotation.cache import load_annotations
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.patterns.documents import Documents


def load_by_name(paths: Iterable[Path]) -> dict[str, Any]:
    return {path.stem: storage.load(path) for path in paths}


def load_documents(corpus: CorpusFiles, annotations: Iterable[Path], with_texts: bool = True) -> Documents:
    texts = corpus.column("text") if with_texts else ()
    return Documents(CorpusInfo.load(corpus.info).language, texts, load_annotations(annotations))
