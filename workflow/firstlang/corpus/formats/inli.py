"""INLI: an XML file of comments for each writer, labelled by a truth file or by a folder for each class."""

import html
import re
import unicodedata
from pathlib import Path

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.essays import whole_file
from firstlang.corpus.files.rows import chunked
from firstlang.corpus.formats.source import Source
from firstlang.corpus.info import INLI
from firstlang.corpus.names import split_named_in
from firstlang.errors import UserError

CLASSES = {"BE", "HI", "KA", "MA", "TA", "TE"}
UUID = re.compile(r"(?i)[0-9a-f]{8}(-?[0-9a-f]{4}){3}-?[0-9a-f]{12}")
# An XML parser would refuse these files, whose comments hold anything that people type.
LITERAL = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
METADATA = re.compile(r"<(id|l1|label|class|lang|language|native_?language)>[^<]*</\1>", re.IGNORECASE)
MARKUP = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<[?!][^<>]*>|</?[A-Za-z_][\w:.-]*(?:\s+[\w:.-]+\s*=[^<>]*)?\s*/?>", re.DOTALL
)
ENTITY = re.compile(r"&#?\w+;")


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    """The evidence is INLI's own six classes or, for texts to be predicted, its way of naming files."""
    texts = {name: Path(name).stem for name in files if name.lower().endswith(".xml")}
    if context.text_column or not texts or len(texts) * 2 < len(files):
        return None
    others = [name for name in files if name.lower().endswith((".txt", ".csv", ".tsv")) or "." not in name]
    truth = _truth([folder / name for name in others], set(texts.values()), context)
    labels = {name: truth.get(stem) or _class_in(name) for name, stem in texts.items()}
    is_labelled = len(set(labels.values()) - {""}) > 1 and all(
        _class_in(name) or stem in truth or _is_unsorted(name) for name, stem in texts.items()
    )
    if not is_labelled and (context.labelled or not all(map(UUID.fullmatch, texts.values()))):
        return None
    context.pass_over(set(files) - set(texts) - set(others if truth else ()), "not XML")
    rows = (
        {
            "id": stem,
            "text": _text_content(whole_file(folder / name, context)),
            "l1": labels[name],
            "split": next(filter(None, map(split_named_in, name.split("/")[:-1])), ""),
        }
        for name, stem in texts.items()
    )
    return Source(INLI, folder, chunked(rows))


def _class_in(name: str) -> str:
    return next((part for part in name.split("/")[:-1] if part.upper() in CLASSES), "")


def _is_unsorted(name: str) -> bool:
    """A file with no label lies in a split's folder, or at the top: not in a folder for some other language."""
    return "/" not in name or bool(split_named_in(name.split("/")[-2]))


def _truth(paths: list[Path], ids: set[str], context: Context) -> dict[str, str]:
    """Any line that names one text and one class is a label."""
    truth: dict[str, str] = {}
    for path in paths:
        for line in lines(path, context):
            words = set(re.findall(r"[\w-]+", unicodedata.normalize("NFKC", line)))
            named, labels = words & ids, {word.upper() for word in words} & CLASSES
            if len(named) == len(labels) == 1 and truth.setdefault(min(named), min(labels)) != min(labels):
                raise UserError(f"{path} gives {min(named)}.xml a second L1. Keep only the true labels in the folder.")
    return truth


def _text_content(xml: str) -> str:
    """Put each element's text on a line of its own."""
    escaped = LITERAL.sub(lambda found: html.escape(found[1]), xml)
    pieces = (piece.strip() for piece in MARKUP.split(METADATA.sub("", escaped)))
    return ENTITY.sub(lambda found: html.unescape(found[0]), "\n".join(filter(None, pieces)))
