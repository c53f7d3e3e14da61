"""Jobs that tag the corpus, or run the encoder over it, in shards."""

from pathlib import Path

import numpy as np

from firstlang import state
from firstlang.files import write_json
from firstlang.jobs.loading import load_annotator, load_column, load_info
from firstlang.patterns.annotation import gather
from firstlang.patterns.cache import cached
from firstlang.patterns.ngrams import hash_names
from firstlang.results import Results
from firstlang.systems.locations import encoder_folder, tagger_folder


def prepare_tagger(results: Results, kind: str, source: str, cache: str, check_language: bool) -> None:
    from firstlang.corpus.language import refuse_other_language

    info = load_info(results)
    language = info.language
    if info.has_tags and source == "auto":
        write_json(results.note("tags"), {"kind": "corpus", "folder": None})
        return
    if check_language and kind != "none":
        refuse_other_language(load_column(results, "text"), language)
    write_json(results.note("tags"), {"kind": kind, "folder": str(tagger_folder(kind, source, language, Path(cache)))})


def prepare_encoder(results: Results, model: str, cache: str) -> None:
    write_json(results.note("encoder"), {"folder": str(encoder_folder(model, Path(cache)))})


def import_tags(results: Results, path: str) -> None:
    from firstlang.tagging.conllu import ConlluFile

    tokens = ConlluFile.read(Path(path)).tokens_of(load_column(results, "id"), load_column(results, "text"))
    state.save(results.annotations("tags"), tokens)
    write_json(results.note("tags"), {"kind": "file", "folder": None})


def annotate_shard(results: Results, source: str, shard: str, shards: int, version: str) -> None:
    texts = load_column(results, "text")
    rows = np.flatnonzero(hash_names(texts) % np.uint64(shards) == int(shard))
    annotator = load_annotator(results, {source})
    if source == "tags" and annotator.tagger is None:
        from firstlang.corpus.corpus import CONLLU
        from firstlang.tagging.conllu import tokens_in

        lines = load_column(results, CONLLU)
        state.save(results.shard(source, shard), [rows, tokens_in([lines[row] for row in rows])])
        return
    annotate, doing = (annotator.tag, "Tagging") if source == "tags" else (annotator.encode, "Encoding")
    folder = results.cache(source, f"{version}-pretokenized" if annotator.pretokenized else version)
    own = [texts[row] for row in rows]
    what = f"{doing} shard {int(shard) + 1} of {shards}, batches"
    state.save(
        results.shard(source, shard),
        [rows, cached(folder, annotate, own, what) if own else None],
    )


def join_shards(results: Results, source: str, shards: int) -> None:
    parts = [state.load(results.shard(source, shard)) for shard in range(shards)]
    state.save(results.annotations(source), gather([(rows, part) for rows, part in parts if len(rows)]))
