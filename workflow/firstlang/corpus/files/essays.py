"""Files that hold one text each: what kind each is, and its content."""

import re
from itertools import islice
from pathlib import Path
from typing import Literal

from firstlang.corpus.files import conllu, m2, markup
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.word import read_docx
from firstlang.corpus.limits import MAX_TEXT_CHARACTERS, too_long

Kind = Literal["plain", "xml", "conllu", "m2"]

SUFFIXES: dict[str, Kind] = {"xml": "xml", "tei": "xml", "conllu": "conllu", "conll": "conllu", "m2": "m2"}
ESSAY_FILE = re.compile(
    rf"(?i)(?:.*/)?(?!(?:readme|licen[cs]e)(?:\.\w+)?$)(?:[^/]*\.(?:txt|text|md|docx|{'|'.join(SUFFIXES)}|\d+)|[^/.]+)",
    re.DOTALL,
)
MERLIN_HEADER = re.compile(r"\s*(METADATA\b.*?)^Learner text ?:", re.DOTALL | re.MULTILINE)
OPENING_LINES = 60


def is_essay_file(name: str) -> bool:
    return bool(ESSAY_FILE.fullmatch(name))


def kind_of(path: Path | str, context: Context, content: str | None = None) -> Kind:
    """Go by the content too, since any of these may be saved as .txt."""
    suffix = str(path).rpartition(".")[2].lower()
    if suffix in SUFFIXES or suffix == "docx":
        return SUFFIXES.get(suffix, "plain")
    opening = (
        "".join(islice(lines(path, context), OPENING_LINES)) if content is None else content[: m2.OPENING_CHARACTERS]
    )
    if markup.OPENING.match(opening):
        return "xml"
    return "conllu" if conllu.is_conllu(opening) else "m2" if m2.is_m2(opening) else "plain"


def whole_file(path: Path | str, context: Context) -> str:
    if str(path).lower().endswith(".docx"):
        return read_docx(path, context)
    parts, size = [], 0
    for line in lines(path, context):
        parts.append(line)
        size += len(line)
        if size > MAX_TEXT_CHARACTERS:
            raise too_long(path)
    return "".join(parts).replace("\r\n", "\n").replace("\r", "\n")
