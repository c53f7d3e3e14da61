"""Texts in files of their own: plain text, Word, M2, CoNLL-U or XML."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path, PurePosixPath

from firstlang.corpus.files import markup
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.essays import MERLIN_HEADER, SUFFIXES, is_essay_file, kind_of, whole_file
from firstlang.corpus.files.m2 import read_m2
from firstlang.corpus.files.rows import Record, chunked
from firstlang.corpus.formats import conllu, fce, other_xml, tei
from firstlang.corpus.formats.source import SOURCE_FILE, Document, Source

PLAIN = "a folder for each L1"
TEXT_ID = "source_id"
MANY_FILES = 10  # so many CoNLL-U files are a text each; fewer are a treebank's parts


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    essays = _one_copy_of_each([name for name in files if is_essay_file(name)])
    essays = fce.without_outliers(essays)
    if not essays:
        return None
    context.pass_over(set(files) - set(essays), "copies, or not texts,")
    return source(folder, essays, context)


def source(folder: Path, essays: list[str], context: Context) -> Source:
    documents = ((name, read_document(folder / name, context, len(essays) >= MANY_FILES)) for name in essays)
    # A loose file, such as notes on the corpus, says nothing of the format.
    typical = read_document(folder / max(essays, key=lambda name: name.count("/")), context, is_one_text=True)
    return Source(
        typical.format,
        folder,
        chunked(chain.from_iterable(_rows(*named) for named in documents)),
        {"id": TEXT_ID, **typical.columns},
        pretokenized=typical.pretokenized,
        published=typical.format == fce.ORIGINAL,
    )


def read_document(path: Path | str, context: Context, is_one_text: bool) -> Document:
    """`is_one_text` settles a file that does not mark where its texts begin."""
    kind = SUFFIXES.get(str(path).rpartition(".")[2].lower())
    content = "" if kind in ("xml", "conllu") else whole_file(path, context)
    kind = kind or kind_of(path, context, content)
    if kind == "xml":
        root = markup.parse(path, context)
        return fce.from_xml(root) or tei.from_xml(root, context) or other_xml.from_xml(root, path, context)
    if kind == "conllu":
        return conllu.from_file(Path(path), context, is_one_text)
    if kind == "m2":
        return Document("M2", [read_m2(content)], pretokenized=True)
    header = MERLIN_HEADER.match(content)
    return Document(PLAIN, [{"text": content[header.end() :] if header else content}])


def _rows(name: str, document: Document) -> Iterator[Record]:
    for number, record in enumerate(document.records, 1):
        own = record.get("id") if len(document.records) > 1 or document.format == conllu.FORMAT else name
        yield {**record, TEXT_ID: own or f"{name}#{number}", SOURCE_FILE: name}


def _one_copy_of_each(names: list[str]) -> list[str]:
    """Keep the commonest kind of file, and those of other kinds that stand among them with names of their own."""

    def kind(name: str) -> str:
        suffix = name.rpartition(".")[2].lower()
        return SUFFIXES.get(suffix, "word" if suffix == "docx" else "text")

    counts = Counter(map(kind, names))
    if len(counts) < 2:
        return names
    main = max(counts, key=lambda each: (counts[each], each == "text"))
    stems = {PurePosixPath(name).with_suffix("") for name in names if kind(name) == main}
    depths = {len(stem.parts) for stem in stems}
    others = {name: PurePosixPath(name).with_suffix("") for name in names if kind(name) != main}
    return [
        name
        for name in names
        if name not in others
        or (others[name] not in stems and len(others[name].parts) in depths and kind(name) != "conllu")
    ]
