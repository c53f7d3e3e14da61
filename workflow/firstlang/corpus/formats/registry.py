"""Recognise a corpus from its layout."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from firstlang.corpus.files.archives import unpacked
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.essays import kind_of
from firstlang.corpus.files.listing import OWN_OUTPUT, refuse_missing, walk
from firstlang.corpus.files.tables import is_table
from firstlang.corpus.formats import essay_files, icnale, inli, merlin, pelic, table, toefl11
from firstlang.corpus.formats.source import Source
from firstlang.corpus.names import printable, some
from firstlang.errors import UserError

# Each is given a folder and its files' sorted names, and returns None unless it finds evidence of its own layout.
# The first that does wins.
FORMATS: list[Callable[[Path, list[str], Context], Source | None]] = [
    toefl11.ldc,
    toefl11.nli_2017,
    toefl11.nli_2013,
    icnale.recognise,
    merlin.recognise,
    pelic.recognise,
    inli.recognise,
    table.recognise,
    essay_files.recognise,
]
UNREADABLE = {".7z", ".bz2", ".doc", ".gz", ".numbers", ".odt", ".pages", ".pdf", ".rar", ".rtf", ".tar", ".tgz", ".xz"}


@contextmanager
def opened_corpus(path: Path, context: Context) -> Iterator[Source]:
    """Yield the corpus in a file, a folder or a zip file. Its rows can be read until the context ends."""
    refuse_missing(path)
    if path.is_dir():
        yield _in_folder(path, context)
    elif path.suffix.lower() == ".zip":
        with unpacked(path, context) as folder:
            yield _in_folder(folder, context)
    elif path.suffix.lower() in UNREADABLE:
        raise UserError(
            f"{path}: {path.suffix} files cannot be read. Unpack it, or save it as CSV, xlsx, docx or text."
        )
    elif is_table(path.name) or (kind_of(path, context) == "plain" and table.looks_like_table(path, context)):
        yield table.from_file(path, context)
    else:
        yield inli.recognise(path.parent, [path.name], context) or essay_files.source(path.parent, [path.name], context)


def _in_folder(folder: Path, context: Context) -> Source:
    files = sorted(name for name, _ in walk(folder))
    if garbled := [name for name in files if not name.isascii() and printable(name) != name]:
        raise UserError(f"{folder}: the name of {printable(garbled[0])} is not in this system's encoding. Rename it.")
    if (folder / OWN_OUTPUT).is_dir():
        context.note(f"The folder {OWN_OUTPUT}/ was not read, as firstlang writes its own output under that name.")
    for recognise in FORMATS:
        if source := recognise(folder, files, context):
            return source
    holding = f"only {some(files, 3)}" if files else "nothing"
    raise UserError(f"{folder} holds {holding}. Give a table, or a folder of .txt files with a sub-folder for each L1.")
