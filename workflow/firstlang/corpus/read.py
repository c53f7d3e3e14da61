"""Recognise a corpus from its layout and read it, to train on or to predict."""

import json
import logging
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

import pandas as pd

from firstlang.corpus import folder_readers, table_readers, toefl11
from firstlang.corpus.columns import ROLES, chosen_columns, describe_columns, find_columns, refuse_hidden_authors
from firstlang.corpus.corpus import COLUMNS, Corpus
from firstlang.corpus.decoding import Context, lines, normalise
from firstlang.corpus.delimited import likeliest_header
from firstlang.corpus.essays import read_essay
from firstlang.corpus.limits import MAX_TEXT_CHARACTERS, refuse_large_corpus, too_long
from firstlang.corpus.listing import named_file, refuse_missing, walk
from firstlang.corpus.names import heading_key, some
from firstlang.corpus.papers import paper_of
from firstlang.corpus.source import Source
from firstlang.corpus.study import apply_study
from firstlang.corpus.tables import KINDS, batches, table_kind
from firstlang.corpus.tidying import note_oddities, tidied
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings

__all__ = ["READERS", "normalise", "read_corpus", "read_texts"]

# Each is given a folder and its files' sorted names, and returns None unless the layout is its own. The first wins.
READERS: list[Callable[[Path, list[str], Context], Source | None]] = [
    toefl11.ldc,
    toefl11.nli_2017,
    toefl11.nli_2013,
    folder_readers.icnale,
    folder_readers.merlin,
    table_readers.folder_of_tables,
    folder_readers.inli,
    folder_readers.folder_per_l1,
]


def read_corpus(path: Path, settings: CorpusSettings) -> Corpus:
    path, context = Path(path), _context(settings)
    refuse_missing(path)
    refuse_large_corpus(path, size=path.stat().st_size)
    source = _source(path, context)
    rows = _all_rows(source, path)
    found = find_columns(list(rows.columns), source.columns, settings, path, labelled=True)
    cells = {role: rows[found[role]] if role in found else "" for role in COLUMNS}
    own = {"id": _ids(rows, found, 0), "text": _all_texts(rows, found, source, path, context)}
    table = tidied(pd.DataFrame({**cells, **own}, dtype=str), path, context)
    if "text" in found:
        rows[found["text"]] = table["text"]
    if not settings.author_column and (table["author"] == "").all():
        refuse_hidden_authors(rows.drop(columns=list(found.values())), table, path)
    reasons = source.leave_out(rows, settings.study) if source.leave_out else ""
    kept, left_out = apply_study(table, rows, pd.Series(reasons, rows.index, dtype=str), settings.study, path, context)
    note_oddities(kept, context)
    whole = not (source.synthetic or settings.study.groups) and left_out.empty
    used = {role: heading for role, heading in found.items() if role == "file" or (table[role] != "").any()}
    about = {
        "format": source.format,
        "path": _printable(str(path)),
        "language": settings.language,
        "synthetic": source.synthetic,
        "pretokenized": source.pretokenized,
        "has_authors": bool((kept["author"] != "").any()),
        "has_ids": "id" in used,
        "paper": paper_of(source.format, kept) if whole else None,
        "columns": describe_columns(used, settings, from_table=path.is_file() or "text" in found),
        "notes": [_printable(note) for note in context.notes.values()],
        "fingerprint": _fingerprint(kept),
    }
    return Corpus(kept, left_out, about)


def read_texts(path: Path | str, settings: CorpusSettings) -> Iterator[pd.DataFrame]:
    """Yield the columns id and text of a table, a folder, a text file or "-", in chunks, leaving nothing out."""
    context = _context(settings)
    if str(path) != "-":
        refuse_missing(Path(path))
    if str(path) != "-" and (Path(path).is_file() or Path(path).is_dir()):
        yield from _texts_at(Path(path), context, settings)
    else:
        yield from _piped_texts(str(path), context, settings)
    for note in context.notes.values():
        logging.getLogger("firstlang").warning(note)


def _piped_texts(name: str, context: Context, settings: CorpusSettings) -> Iterator[pd.DataFrame]:
    """A pipe can be read only once, so it is kept in a file while its encoding and form are found."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch) / "stdin"
        with copy.open("wb") as file:
            shutil.copyfileobj(sys.stdin.buffer if name == "-" else Path(name).open("rb"), file)  # noqa: SIM115
        try:
            if _holds_json(copy, context):
                copy = copy.rename(copy.with_suffix(".jsonl"))
            yield from _texts_at(copy, context, settings)
        except UserError as error:
            raise UserError(str(error).replace(str(copy), "Standard input" if name == "-" else name)) from None


def _holds_json(path: Path, context: Context) -> bool:
    try:
        return isinstance(json.loads(next(lines(path, context), "")), dict)
    except (ValueError, RecursionError):
        return False


def _texts_at(path: Path, context: Context, settings: CorpusSettings) -> Iterator[pd.DataFrame]:
    if path.is_file() and not _is_table(path, context, settings):
        yield pd.DataFrame({"id": [_tidy_id(path.name)], "text": [normalise(read_essay(path, context))]}, dtype=str)
        return
    source, done = _source(path, context), 0
    for rows in source.chunks:
        found = find_columns(list(rows.columns), source.columns, settings, path, labelled=False)
        pairs = zip(_ids(rows, found, done), _texts(rows, found, source, path, context), strict=True)
        for batch in filter(None, batches(pairs, lambda pair: len(pair[1]))):
            yield pd.DataFrame(batch, columns=["id", "text"], dtype=str)
        done += len(rows)


def _is_table(path: Path, context: Context, settings: CorpusSettings) -> bool:
    """Where the name does not say, a table is known by a first line of short headings, with the text's among them."""
    table_kind(path)  # refuses archives and word processors' files
    if path.suffix.lower() in KINDS:
        return True
    _, cells = likeliest_header([next(lines(path, context), "")], context)
    named = heading_key(settings.text_column or "text") in map(heading_key, cells)
    return named and all(len(cell.split()) <= 4 and not cell.endswith((".", "?", "!")) for cell in cells)


def _context(settings: CorpusSettings) -> Context:
    reading = settings.reading
    context = Context(reading.encoding, reading.separator, reading.sheet, settings.language)
    return context.expecting(*ROLES, *chosen_columns(settings).values())


def _source(path: Path, context: Context) -> Source:
    if not path.is_dir():
        return table_readers.table_source(path, context)
    files = sorted(name for name, _ in walk(path))
    if garbled := [name for name in files if not name.isascii() and _printable(name) != name]:
        raise UserError(f"{path}: the name of {_printable(garbled[0])} is not in this system's encoding. Rename it.")
    for reader in READERS:
        if source := reader(path, files, context):
            return source
    holding = f"only {some(files, 3)}" if files else "nothing"
    raise UserError(f"{path} holds {holding}. Give a table, or a folder of .txt files with a sub-folder for each L1.")


def _all_rows(source: Source, path: Path) -> pd.DataFrame:
    chunks, count = [], 0
    for chunk in source.chunks:
        chunks.append(chunk)
        count += len(chunk)
        refuse_large_corpus(path, texts=count)
    if not count:
        raise UserError(f"{path} has a header, but no texts. Put one text on each row below it.")
    return pd.concat(chunks, ignore_index=True).fillna("")


def _ids(rows: pd.DataFrame, found: dict[str, str], done: int) -> list[str]:
    numbers = range(done + 1, done + len(rows) + 1)
    if "id" not in found:
        return [str(number) for number in numbers]
    return [_tidy_id(name) or f"row-{n}" for name, n in zip(rows[found["id"]].tolist(), numbers, strict=True)]


def _tidy_id(name: str) -> str:
    return name if name.isalnum() and name.isascii() else normalise(_printable(name)).replace("\n", " ")


def _printable(name: str) -> str:
    """A file's name may hold bytes that are no text at all."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def _texts(rows: pd.DataFrame, found: dict[str, str], source: Source, path: Path, context: Context) -> Iterator[str]:
    for cell in rows[found.get("text") or found["file"]].tolist():
        if "text" in found:
            text = cell
        elif not cell.strip():
            text = ""
        elif file := named_file(source.folder, cell) or named_file(source.folder, cell.strip()):
            text = read_essay(file, context)
        else:
            raise UserError(f"{path} lists '{some([cell])}', but {source.folder} has no such file. Mend the name.")
        if len(text) > MAX_TEXT_CHARACTERS:
            raise too_long(f"{path}: the text that begins '{some([text[:40]])}'")
        yield normalise(text)


def _all_texts(rows: pd.DataFrame, found: dict[str, str], source: Source, path: Path, context: Context) -> list[str]:
    texts, size = [], 0
    for text in _texts(rows, found, source, path, context):
        texts.append(text)
        size += len(text)
        refuse_large_corpus(path, size=size)
    return texts


def _fingerprint(table: pd.DataFrame) -> str:
    digest = sha256()
    for column in COLUMNS:
        for start in range(0, len(table), 1000):
            digest.update("\0".join([*table[column][start : start + 1000].tolist(), ""]).encode())
    return digest.hexdigest()
