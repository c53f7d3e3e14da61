"""`firstlang predict`: label new texts with a saved model, a batch at a time."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from firstlang.commands.options import overrides
from firstlang.commands.output import Output
from firstlang.corpus.files.context import Context
from firstlang.corpus.info import CONLLU
from firstlang.corpus.new_texts import STANDARD_INPUT, read_texts
from firstlang.corpus.texts import context_for
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings, load_settings
from firstlang.systems.model import Model

NAMED_FILES = 1000  # in a note


def predict(options: Namespace) -> None:
    output = Output.chosen(options.output, options.format)
    output.refuse_among(filter(None, (options.input, options.model, options.tagged, options.configfile)))
    model = Model.load(Path(options.model))
    settings = load_settings({"language": model.manifest.language} | overrides(options)).corpus_settings()
    context = context_for(settings, labelled=False)
    with output.rows() as write:
        for rows in _batches(model, options, settings, context):
            # A table may list files, and a folder may link to them.
            output.refuse_among(context.opened_files)
            context.opened_files.clear()
            write(rows if output.format == "jsonl" else map(_flat, rows))
    for note in context.notes.values():
        print(note.with_names(NAMED_FILES), file=sys.stderr)


def _batches(
    model: Model, options: Namespace, settings: CorpusSettings, context: Context
) -> Iterator[list[dict[str, Any]]]:
    from firstlang.tagging.conllu import ConlluFile, tokens_in

    tagged, ids = ConlluFile.read(Path(options.tagged)) if options.tagged else None, []
    for chunk in read_texts(options.input, settings, context):
        ids, texts = chunk["id"].tolist(), chunk["text"].tolist()
        tags = tagged.tokens_of(ids, texts) if tagged else None
        if tags is None and model.needs_tags and CONLLU in chunk and chunk[CONLLU].any():
            tags = tokens_in(chunk[CONLLU].tolist())
        yield [{"id": name, **row} for name, row in zip(ids, model.label(texts, tags, options.explain), strict=True)]
    if not ids:
        name = "Standard input" if options.input == STANDARD_INPUT else options.input
        raise UserError(f"{name} holds no texts. Put one text on each row below the header.")


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    if "features" not in row:
        return row
    reasons = (f"{why['pattern']}: {why['feature']!r} {why['weight']:.1%}" for why in row["features"])
    return row | {"features": "; ".join(reasons)}
