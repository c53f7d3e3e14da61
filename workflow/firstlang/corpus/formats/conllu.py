"""CoNLL-U as a corpus. Its comments are the columns, and each text keeps its own tags."""

import re
from collections.abc import Iterator
from pathlib import Path

from firstlang.corpus.files.conllu import Sentence, sentences, text_of
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.rows import Record
from firstlang.corpus.formats.source import Document
from firstlang.corpus.info import CONLLU
from firstlang.corpus.names import heading_key

FORMAT = "CoNLL-U"
DOCUMENT_KEY = re.compile(r"newdoc(id)?|(doc|document|essay|text)id")
HAS_TAG = re.compile(r"^\d+\t[^\t]*\t[^\t]*\t(?!_\t_\t)", re.MULTILINE)


def from_file(path: Path, context: Context, is_one_text: bool) -> Document:
    texts = list(_texts(sentences(path, context)))
    if len(texts) == 1 and _document_of(texts[0][0]) is None and not is_one_text:
        context.note("Where CoNLL-U has no '# newdoc' lines, each sentence is a text.")
        return Document(FORMAT, [_record([each], each.comments.get("sent_id", "")) for each in texts[0]])
    return Document(FORMAT, [_record(own, _document_of(own[0]) or "") for own in texts])


def _document_of(sentence: Sentence) -> str | None:
    """Return the id in the sentence's `# newdoc` line or the like, which may be empty, or None if it has none."""
    return next((value for key, value in sentence.comments.items() if DOCUMENT_KEY.fullmatch(heading_key(key))), None)


def _texts(remaining: Iterator[Sentence]) -> Iterator[list[Sentence]]:
    text: list[Sentence] = []
    for sentence in remaining:
        # Some treebanks repeat the document's id above each of its sentences.
        name = _document_of(sentence)
        if text and name is not None and (not name or name != _document_of(text[0])):
            yield text
            text = []
        text.append(sentence)
    if text:
        yield text


def _record(text: list[Sentence], name: str) -> Record:
    comments = {key: value for key, value in text[0].comments.items() if value and not key.startswith("newdoc")}
    lines = "".join("\n".join(sentence.words) + "\n\n" for sentence in text)
    own = {"id": name, "text": " ".join(map(text_of, text)), CONLLU: lines if HAS_TAG.search(lines) else ""}
    return comments | own
