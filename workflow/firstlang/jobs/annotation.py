"""Jobs that prepare an annotator, and run it over a corpus in shards."""

from pathlib import Path
from typing import Any

import numpy as np

from firstlang import storage
from firstlang.annotation import annotator as annotators
from firstlang.annotation.annotator import Texts, load_annotators
from firstlang.annotation.cache import Cache, load_annotations
from firstlang.corpus.info import CONLLU, CorpusFiles, CorpusInfo
from firstlang.errors import UserError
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
    if not annotator.is_brought:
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
    [annotator], info = load_annotators([prepared]).values(), CorpusInfo.load(texts.info)
    if not annotator.is_brought:
        Cache(cache, annotator).write(texts.column("text"), load_annotations(needs), annotations)
        return []
    from firstlang.tagging.conllu import ConlluFile, tokens_in

    if tagged:
        tokens = ConlluFile.read(tagged).tokens_of(texts.column("id"), texts.column("text"))
    elif info.has_tags:
        tokens = tokens_in(texts.column(CONLLU))
    else:
        raise UserError(f"{info.path} needs tags from the same tagger as the training corpus. Give them in its tagged.")
    storage.save(annotations, [np.zeros(0), tokens])
    return [tagged] if tagged else []
