"""`firstlang predict`: label new texts with a saved model, a batch at a time."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from firstlang.commands.options import overrides
from firstlang.corpus.read import read_texts
from firstlang.errors import UserError
from firstlang.files import replacing
from firstlang.settings import load_settings
from firstlang.spreadsheet import write_rows
from firstlang.systems.model import Model


def predict(options: Namespace) -> None:
    model, output = Model.load(Path(options.model)), Path(options.output) if options.output not in (None, "-") else None
    for source in filter(None, (options.input, options.model, options.tagged)):
        if output and output.exists() and Path(source).exists() and output.samefile(source):
            raise UserError(f"{output} is an input, and would be overwritten. Give -o another file.")
    as_json = options.format == "jsonl" or (
        not options.format and output and output.suffix.lower() in (".jsonl", ".json", ".ndjson")
    )
    with _opened(output) as file:
        for number, row in enumerate(_rows(model, options)):
            if as_json:
                print(json.dumps(row, ensure_ascii=False), file=file)
                continue
            if options.explain:
                row["features"] = "; ".join(
                    f"{why['pattern']}: {why['feature']!r} {why['weight']:.1%}" for why in row["features"]
                )
            write_rows(file, [row.values()] if number else [row, row.values()])


def _rows(model: Model, options: Namespace) -> Iterator[dict[str, Any]]:
    settings = load_settings({"language": model.manifest.language} | overrides(options)).corpus_settings()
    tagged = None
    if options.tagged:
        from firstlang.tagging.conllu import ConlluFile

        tagged = ConlluFile(Path(options.tagged))
    ids = []
    for chunk in read_texts(options.input if options.input == "-" else Path(options.input), settings):
        ids, texts = chunk["id"].tolist(), chunk["text"].tolist()
        labelled = model.label(texts, tagged.tokens_of(ids, texts) if tagged else None, options.explain)
        yield from ({"id": name, **row} for name, row in zip(ids, labelled, strict=True))
    if not ids:
        raise UserError(f"{options.input} holds no texts. Put one text on each row below the header.")


@contextmanager
def _opened(path: Path | None) -> Iterator[TextIO]:
    if path is None:
        yield sys.stdout
    elif path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        with path.open("w", encoding="utf-8", newline="") as file:
            yield file
    else:
        with replacing(path) as partial, partial.open("w", encoding="utf-8", newline="") as file:
            yield file
