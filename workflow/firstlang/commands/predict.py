"""`firstlang predict`: label new texts with a saved model, a batch at a time."""

import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

import pandas as pd

from firstlang.commands.options import overrides
from firstlang.commands.output import Output
from firstlang.corpus.files.context import Context
from firstlang.corpus.info import CONLLU
from firstlang.corpus.new_texts import STANDARD_INPUT, read_texts
from firstlang.corpus.texts import context_for
from firstlang.corpus.tidying import writers_of
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings, load_settings, merged
from firstlang.systems.answers import Answers, Row
from firstlang.systems.evidence import Evidence
from firstlang.systems.model import Model

NAMED_FILES = 1000  # in a note
Batches = Iterable[tuple[pd.DataFrame, Answers]]
Explained = Iterator[tuple[Row, list[tuple[Row, Evidence]]]]  # each row, and any evidence from its texts


def predict(options: Namespace) -> None:
    output = Output.chosen(options.output, options.format, has_pages=True)
    output.refuse_among(filter(None, (options.input, options.model, options.tagged, options.configfile)))
    model = Model.load(Path(options.model))
    stated = {"language": model.manifest.language, "candidates": {"coverage": model.manifest.coverage}}
    settings = load_settings(merged(stated, overrides(options)))
    context, coverage = context_for(settings, labelled=False), settings.candidates.coverage
    batches = _batches(model, options, settings, context, output)
    rows = _by_writer(batches, coverage, context) if options.by_author else _by_text(batches, coverage)
    if output.format == "html":
        from firstlang.report.explained import page

        with output.opened() as file:
            file.writelines(page(model.manifest.system, coverage, rows))
    else:
        with output.rows() as write:
            write(row if output.format == "jsonl" else _flat(row) for row, _ in rows)
    for note in context.notes.values():
        print(note.with_names(NAMED_FILES), file=sys.stderr)


def _batches(model: Model, options: Namespace, settings: CorpusSettings, context: Context, output: Output) -> Batches:
    from firstlang.tagging.conllu import ConlluFile, tokens_in

    tagged, ids = ConlluFile.read(Path(options.tagged)) if options.tagged else None, []
    for chunk in read_texts(options.input, settings, context, options.by_author):
        # A table may list files, and a folder may link to them.
        output.refuse_among(context.opened_files)
        context.opened_files.clear()
        ids, texts = chunk["id"].tolist(), chunk["text"].tolist()
        tags = tagged.tokens_of(ids, texts) if tagged else None
        if tags is None and model.needs_tags and CONLLU in chunk and chunk[CONLLU].any():
            tags = tokens_in(chunk[CONLLU].tolist())
        yield (
            chunk.filter(["id", "author", "l1"]),
            model.answer(texts, tags, options.explain or output.format == "html"),
        )
    if not ids:
        name = "Standard input" if options.input == STANDARD_INPUT else options.input
        raise UserError(f"{name} holds no texts. Put one text on each row below the header.")


def _by_text(batches: Batches, coverage: float) -> Explained:
    for names, answers in batches:
        for number, (name, row) in enumerate(zip(names["id"], answers.rows(coverage), strict=True)):
            yield {"id": name, **row}, [(row, answers.evidence[number])] if answers.evidence else []


def _by_writer(batches: Batches, coverage: float, context: Context) -> Explained:
    tables, parts = zip(*batches, strict=True)
    names, answers = pd.concat(tables, ignore_index=True), Answers.joined(parts)
    writers = writers_of(names, context)
    texts = [own for _, own in _by_text([(names, answers)], coverage)] if answers.evidence else []
    places = writers.groupby(writers).indices
    for row in answers.rows_by_writer(writers.tolist(), coverage):
        yield row, [pair for text in places[row["author"]] if texts for pair in texts[text]]


def _flat(row: Row) -> Row:
    if "features" not in row:
        return row
    return row | {"features": "; ".join(f"“{why['feature']}” {why['weight']:.1%}" for why in row["features"])}
