"""Jobs that prepare an annotator, and run it over a corpus in shards."""

from pathlib import Path
from typing import Any

import numpy as np

from firstlang import storage
from firstlang.annotation import annotator as annotators
from firstlang.annotation.annotator import Texts, annotate_texts, load_annotators
from firstlang.annotation.cache import Cache, load_annotations
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.files import write_text
from firstlang.settings import load_settings


def prepare(
    annotator: str, corpus: CorpusFiles, needs: list[Path], settings: dict[str, Any], prepared: Path
) -> list[Path]:
    info = CorpusInfo.load(corpus.info)
    texts = Texts(info.language, corpus.column("text"), info.pretokenized, info.has_tags)
    found = annotators.prepare(annotator, load_settings(settings), texts, load_annotators(needs))
    found.save(prepared)
    return [] if found.is_built_in else found.model_files()  # a built-in model counts as code


def annotate_shard(
    texts: CorpusFiles, prepared: Path, needs: list[Path], cache: Path, shard: int, shards: int, done: Path
) -> None:
    [annotator] = load_annotators([prepared]).values()
    if annotator.revision:
        Cache(cache, annotator).fill(texts.column("text"), load_annotations(needs), shard, shards)
    write_text(done, "")


def annotate(
    texts: CorpusFiles,
    prepared: Path,
    needs: list[Path],
    shards: list[Path],
    cache: Path,
    tagged: Path | None,
    annotations: Path,
) -> list[Path]:
    [annotator] = load_annotators([prepared]).values()
    if annotator.revision:
        Cache(cache, annotator).write(texts.column("text"), load_annotations(needs), annotations)
        return []
    if not annotator.is_brought:
        storage.save(
            annotations, [np.zeros(0), annotate_texts(annotator, texts.column("text"), load_annotations(needs))]
        )
        return []
    from firstlang.tagging.conllu import brought_tokens

    storage.save(annotations, [np.zeros(0), brought_tokens(tagged, CorpusInfo.load(texts.info), texts.column)])
    return [tagged] if tagged else []
