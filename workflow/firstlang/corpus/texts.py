"""The id and the text of each of a source's rows. Training and prediction both get them from here."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.columns import ROLES, chosen_columns
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import normalise
from firstlang.corpus.files.listing import named_file
from firstlang.corpus.files.rows import Chunks, Record, chunked
from firstlang.corpus.formats.essay_files import read_document
from firstlang.corpus.info import CONLLU, CORRECTED
from firstlang.corpus.labels import ERROR_CELL
from firstlang.corpus.limits import MAX_TEXT_CHARACTERS, too_long
from firstlang.corpus.names import printable, some
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings


def context_for(settings: CorpusSettings, labelled: bool) -> Context:
    reading = settings.reading
    context = Context(
        reading.encoding, reading.separator, reading.sheet, settings.text_column, settings.language, labelled
    )
    return context.expecting(*ROLES, *chosen_columns(settings).values())


def texts_of(
    rows: pd.DataFrame, found: dict[str, str], folder: Path, path: Path, context: Context, done: int = 0
) -> Chunks:
    """Yield the columns id and text, with the tags or corrections in any listed files. `done` rows came before."""

    def record(number: int, name: str, cell: str) -> Record:
        own = {"text": cell} if "text" in found else _listed_file(cell, folder, path, context)
        if len(own["text"]) > MAX_TEXT_CHARACTERS:
            raise too_long(f"{path}: text number {number}")
        text = normalise(own["text"])
        name = (_tidy_id(name) or f"row-{number}") if "id" in found else str(number)
        return {"id": name} | own | {"text": "" if ERROR_CELL.fullmatch(text) else text}

    cells = rows[found.get("text") or found["file"]].tolist()
    names = rows[found["id"]].tolist() if "id" in found else cells
    return chunked(map(record, range(done + 1, done + len(rows) + 1), names, cells))


def _listed_file(cell: str, folder: Path, path: Path, context: Context) -> Record:
    if not cell.strip():
        return {"text": ""}
    if not (file := named_file(folder, cell) or named_file(folder, cell.strip())):
        raise UserError(f"{path} lists '{some([cell])}', but {folder} has no such file. Mend the name.")
    records = read_document(file, context, is_one_text=True).records
    names = [name for name in ("text", CORRECTED, CONLLU) if name == "text" or any(name in own for own in records)]
    return {name: "\n".join(own.get(name, "") for own in records) for name in names}


def _tidy_id(name: str) -> str:
    return name if name.isalnum() and name.isascii() else normalise(printable(name)).replace("\n", " ")
