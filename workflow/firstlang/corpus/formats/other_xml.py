"""XML with a corpus's own elements. The user names the one that holds the text."""

from pathlib import Path

from firstlang.corpus.files import markup
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.markup import Element
from firstlang.corpus.formats.source import Document
from firstlang.corpus.names import some
from firstlang.errors import UserError


def from_xml(root: Element, path: Path | str, context: Context) -> Document:
    name = context.text_column or "text"
    texts = markup.find_texts(root, name)
    # Many a <text> holds a header too.
    if not texts or not (context.text_column or all(map(markup.is_running_text, texts))):
        lack = f"has no element '{name}'" if context.text_column else "is XML"
        raise UserError(
            f"{path} {lack}; its elements and attributes are {some(markup.field_names(root), 30)}. Name the element "
            f"that holds the learner's words in text_column{', and the L1 in l1_column' if context.labelled else ''}."
        )
    return Document("XML", [record | {name: record["text"]} for _, record in markup.records(root, texts)])
