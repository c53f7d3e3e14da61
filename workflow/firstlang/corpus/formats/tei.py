"""TEI: the body is the text, and the header says which languages its writer knows."""

import re

from firstlang.corpus.files import markup
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.markup import Element
from firstlang.corpus.formats.source import Document

FIRST_LANGUAGE = re.compile(r"(?i)l1|first.*|native.*|mother.*")


def from_xml(root: Element, context: Context) -> Document | None:
    if root.tag not in ("TEI", "TEI.2", "teiCorpus"):
        return None
    chosen = markup.find_texts(root, context.text_column) if context.text_column else []
    bodies = chosen or markup.find_texts(root, "body") or markup.find_texts(root, "text")
    records = []
    for parts, record in markup.records(root, bodies):
        document = next(parts[0].iterancestors("TEI", "TEI.2"), root)
        own = {"l1": l1} if (l1 := ", ".join(_first_languages(document))) else {}
        if chosen and context.text_column:
            own[context.text_column] = record["text"]
        records.append(record | own)
    return Document("TEI", records or [{"text": ""}])


def _first_languages(document: Element) -> list[str]:
    known = [each for each in document.iter("langKnown") if FIRST_LANGUAGE.fullmatch(each.get("level", ""))]
    named = (each.get("tag") or each.text or "" for each in (*known, *document.iter("firstLang")))
    return list(dict.fromkeys(filter(None, map(str.strip, named))))
