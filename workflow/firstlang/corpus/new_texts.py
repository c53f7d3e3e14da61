"""Texts to be predicted: from any corpus, one file or a pipe, in chunks, with nothing left out."""

import re
import shutil
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from firstlang.corpus.columns import find_columns, no_column
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.listing import refuse_missing
from firstlang.corpus.files.rows import Chunks
from firstlang.corpus.formats.registry import opened_corpus
from firstlang.corpus.info import CONLLU
from firstlang.corpus.texts import texts_of
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings

STANDARD_INPUT = "-"
# How a file starts, and a member by which a kind of zip file is known.
SIGNATURES = {b"PAR1": ".parquet", b"\xd0\xcf\x11\xe0": ".xls", b"%PDF": ".pdf", b"\x1f\x8b": ".gz"}
MEMBERS = {"xl/workbook.xml": ".xlsx", "word/document.xml": ".docx", "content.xml": ".ods"}
JSON_OPENING = re.compile(r'''\s*(\[\s*)?\{\s*"''')


def read_texts(name: Path | str, settings: CorpusSettings, context: Context, with_authors: bool = False) -> Chunks:
    """Yield the columns id and text, CONLLU if the texts come with tags, and on request author and any l1."""
    with _as_file(str(name), context) as path, opened_corpus(path, context) as source:
        done, roles = 0, ["id", "text", "file", *["author", "l1"] * with_authors]
        for rows in source.chunks:
            found = find_columns(list(rows.columns), source.columns, settings, path, roles)
            if with_authors and "author" not in found:
                raise no_column(path, "author", "author", rows.columns)
            others = {CONLLU: iter(rows[CONLLU].tolist())} if CONLLU in rows else {}
            others |= {role: iter(rows[found[role]].tolist()) for role in ("author", "l1") if role in found}
            for texts in filter(len, texts_of(rows, found, source.folder, path, context, done)):
                yield texts.assign(**{column: list(islice(cells, len(texts))) for column, cells in others.items()})
            done += len(rows)


@contextmanager
def _as_file(name: str, context: Context) -> Iterator[Path]:
    """A pipe can be read only once, so it is kept in a file while its encoding and kind are found."""
    if name != STANDARD_INPUT:
        refuse_missing(Path(name))
    if name != STANDARD_INPUT and (Path(name).is_file() or Path(name).is_dir()):
        yield Path(name)
        return
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "stdin"
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer if name == STANDARD_INPUT else Path(name).open("rb"), file)  # noqa: SIM115
        try:
            copy = copy.rename(copy.with_suffix(_suffix_of(copy, context)))
            yield copy
        except UserError as error:
            raise UserError(
                str(error).replace(str(copy), "Standard input" if name == STANDARD_INPUT else name)
            ) from None


def _suffix_of(path: Path, context: Context) -> str:
    """CSV, XML, M2 and CoNLL-U need none, as they are also told from plain text by their content."""
    with path.open("rb") as file:
        start = file.read(4)
    if start.startswith(b"PK\x03") and zipfile.is_zipfile(path):
        with zipfile.ZipFile(path) as archive:
            return next((suffix for member, suffix in MEMBERS.items() if member in archive.namelist()), ".zip")
    if suffix := next((suffix for signature, suffix in SIGNATURES.items() if start.startswith(signature)), ""):
        return suffix
    opening = "".join(islice(filter(str.strip, lines(path, context)), 3))
    return ".json" if JSON_OPENING.match(opening) else ""
