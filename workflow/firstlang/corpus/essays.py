"""The text of one file, without the markup or header around it, which may name its label."""

import html
import re
from pathlib import Path

from firstlang.corpus.decoding import Context, lines
from firstlang.corpus.limits import MAX_TEXT_CHARACTERS, too_long

MERLIN_HEADER = re.compile(r"\s*(METADATA\b.*?)^Learner text ?:", re.DOTALL | re.MULTILINE)
# An XML parser would refuse INLI's files, whose comments hold a bare & or <.
LITERAL = re.compile(r"<!\[CDATA\[(.*?)(?:\]\]>|\Z)", re.DOTALL)
METADATA = re.compile(r"<(id|l1|label|class|lang|language|native_?language)>[^<]*</\1>", re.IGNORECASE)
MARKUP = re.compile(
    r"<!--(?:(?!<!--).)*?-->|<[?!][^<>]*>|</?[A-Za-z_][\w:.-]*(?:\s+[\w:.-]+\s*=[^<>]*)?\s*/?>", re.DOTALL
)
ENTITY = re.compile(r"&#?\w+;")


def whole_file(path: Path | str, context: Context) -> str:
    parts, size = [], 0
    for line in lines(path, context):
        parts.append(line)
        size += len(line)
        if size > MAX_TEXT_CHARACTERS:
            raise too_long(path)
    return "".join(parts).replace("\r\n", "\n").replace("\r", "\n")


def read_essay(path: Path | str, context: Context) -> str:
    content = whole_file(path, context)
    if str(path).lower().endswith(".xml"):
        return _text_content(content)
    header = MERLIN_HEADER.match(content)
    return content[header.end() :] if header else content


def _text_content(xml: str) -> str:
    """Put each element's text on a line of its own."""
    escaped = LITERAL.sub(lambda found: html.escape(found[1]), xml)
    pieces = (piece.strip() for piece in MARKUP.split(METADATA.sub("", escaped)))
    return ENTITY.sub(lambda found: html.unescape(found[0]), "\n".join(filter(None, pieces)))
