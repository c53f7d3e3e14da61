"""XML as records. Each element and attribute is a field, named by its path, such as header.writer.language."""

import html.entities
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from firstlang.corpus import limits
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import lines
from firstlang.corpus.files.rows import Record
from firstlang.corpus.names import heading_key, some
from firstlang.errors import UserError

Element: TypeAlias = Any  # lxml's

# A declaration, or one element inside another. An essay may start with a lone mark such as <title>.
OPENING = re.compile(r"\s*<(\?xml\b|!DOCTYPE\s|[A-Za-z][\w.:]*(\s[^<>]*)?>\s*<[A-Za-z][\w.:]*[\s/>].*</)", re.DOTALL)
DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*encoding\s*=\s*["'](?!utf)([\w.-]+)""", re.IGNORECASE)
# People type a bare & or <, and HTML's names for letters, into files that no parser has seen.
STRAY = re.compile(r"<!\[CDATA\[.*?\]\]>|&(\w+;)|&(?!#\w+;)|<(?![^\W\d]|[/!?])", re.DOTALL)

# Elements inside a text, by what TEI, FCE and EFCAMDAT use them for.
CORRECTIONS = {"c", "corr", "correct", "corrected", "correction", "reg", "supplied"}
MISTAKES = {"i", "sic", "orig", "selection"}  # as written, beside a correction
REMARKS = {"note", "comment", "desc", "figdesc", "fw", "del", "expan", "symbol"}
TOKENS = {"w", "word", "tok", "token", "pc"}
PARTS = {"p", "para", "paragraph", "s", "sentence", "line", "l", "lb", "br", "u"}
# Attributes that say what an element is, as in <meta name="L1" value="Greek"/>.
NAMING, NAMED = ("name", "key", "type"), ("value", "content")


def parse(path: Path | str, context: Context) -> Element:
    """Return the root, with no namespaces in its names. Nothing outside the file is loaded."""
    from lxml import etree

    with context.opened(path) as file:
        declared = DECLARED_ENCODING.match(file.read(200))
        if file.seek(0, 2) > limits.MAX_XML_BYTES:
            raise UserError(f"{path} is past the limit of {limits.MAX_XML_BYTES:,} bytes for an XML file. Split it.")
    content = "".join(lines(path, context.declaring(declared[1].decode()) if declared else context))
    parser = etree.XMLParser(encoding="utf-8", resolve_entities="internal", remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(STRAY.sub(_escaped, content.lstrip()).encode(), parser)
    except etree.XMLSyntaxError as error:
        if re.search("amplification|loop|too long|huge|Excessive|limit", error.msg, re.IGNORECASE):
            raise UserError(f"{path} expands past the limits for XML. Write its entities out, or split it.") from None
        cause = some([error.msg.partition(", line")[0]])
        raise UserError(f"{path}, line {error.lineno}: this is not well-formed XML ({cause}). Mend it.") from None
    for element in root.iter():
        if element.tag[0] == "{":
            element.tag = element.tag.partition("}")[2]
    return root


def _escaped(found: re.Match[str]) -> str:
    if found[1] in html.entities.html5:
        return "".join(f"&#{ord(letter)};" for letter in html.entities.html5[found[1]])
    return {"&": "&amp;", "<": "&lt;"}.get(found[0], found[0])


def words_of(element: Element, corrected: bool = False) -> str:
    """Return an element's text as the learner wrote it, or else as it was corrected."""
    if not len(element):
        return "\n".join(line.strip() for line in (element.text or "").split("\n")).strip()
    # The gap that markup leaves, as in "to <c>the</c> school", would show where a text was corrected.
    text = re.sub(r"[ \t]*\0[\0 \t]*(?=[.,;:?!])", "", "".join(_pieces(element, corrected)))
    return re.sub(r" ?\n[\n ]*", "\n", re.sub(r"[ \t]+", " ", text.replace("\0", ""))).strip()


def _pieces(element: Element, corrected: bool) -> Iterator[str]:
    """Yield the text in order, with a NUL wherever something was skipped."""
    is_markup_only = not _has_own_words(element)
    yield (element.text or "").replace("\n", " ")
    for child in element:
        name = child.tag.lower()
        if name in REMARKS or (_is_replaced(child) if corrected else _is_correction(child)):
            yield "\0"
        else:
            gap = " " if name in TOKENS else "\n"
            gap = gap if name in PARTS or (is_markup_only and not _is_inline(child)) else ""
            yield from (gap, *_pieces(child, corrected), gap)
        yield (child.tail or "").replace("\n", " ")


def _is_inline(element: Element) -> bool:
    """Say whether an element that has no words beside it still stands within a line."""
    around = (each.tag.lower() in PARTS or _has_own_words(each) for each in element.iterancestors())
    return element.tag.lower() not in TOKENS and any(around)


def _is_correction(element: Element) -> bool:
    # Outside FCE's <NS>, <c> is TEI's element for a character.
    return element.tag.lower() in CORRECTIONS and (element.tag != "c" or element.getparent().tag == "NS")


def _is_replaced(element: Element) -> bool:
    # Outside FCE's <NS>, <i> is for italics.
    parent = element.getparent()
    return element.tag.lower() in MISTAKES and (parent.tag == "NS" or any(map(_is_correction, parent.iter())))


def _has_own_words(element: Element) -> bool:
    return any(piece and piece.strip() for piece in (element.text, *(child.tail for child in element)))


def is_running_text(element: Element) -> bool:
    return _has_own_words(element) or all(child.tag.lower() in PARTS | TOKENS for child in element)


def find_texts(root: Element, name: str) -> list[Element]:
    """Return the outermost elements with this name, or whose path ends in it."""
    wanted = [heading_key(part) for part in re.split(r"[./]+", name) if part]
    found: list[Element] = []
    for element in root.iter():
        if heading_key(element.tag) == wanted[-1]:
            path = [heading_key(each.tag) for each in (element, *element.iterancestors())][: len(wanted)]
            if path[::-1] == wanted and not (found and found[-1] in element.iterancestors()):
                found.append(element)
    return found


def records(root: Element, texts: Sequence[Element]) -> Iterator[tuple[list[Element], Record]]:
    """Yield each text's elements, and its words with the fields around them: all but the other texts' own."""
    holding = Counter(ancestor for text in texts for ancestor in (text, *text.iterancestors()))
    shared: dict[Element, Record] = {}
    for parts in _grouped(texts):
        record: Record = {}
        for element in reversed([parts[0], *parts[0].iterancestors()]):
            if element not in shared:
                children = [] if element is parts[0] else [child for child in element if child not in holding]
                shared[element] = _joined(_fields(element, children, _path(element)))
            record |= shared[element]
        if any(_is_correction(element) for part in parts for element in part.iterdescendants()):
            record["corrected"] = "\n".join(words_of(part, corrected=True) for part in parts)
        yield parts, record | {"text": "\n".join(map(words_of, parts))}


def _grouped(texts: Sequence[Element]) -> list[list[Element]]:
    """Paragraphs or sentences that stand side by side are one text."""
    groups = defaultdict(list)
    for text in texts:
        groups[text.getparent() if text.tag.lower() in PARTS else text].append(text)
    return list(groups.values())


def _path(element: Element) -> str:
    """The root is left out, as every path would start with it."""
    return "".join(f"{each.tag}." for each in reversed([element, *element.iterancestors()][:-1]))


def _fields(element: Element, children: Sequence[Element], prefix: str) -> Iterator[tuple[str, str]]:
    for name, value in element.items():
        yield prefix + name.rpartition("}")[2], value
    for child in children:
        is_leaf = is_running_text(child)
        if is_leaf:
            named = next(filter(None, map(child.get, NAMING)), None)
            value = words_of(child) or next(filter(None, map(child.get, NAMED)), "")
            if value:
                yield f"{prefix}{child.tag}.{named}" if named else prefix + child.tag, value
        yield from _fields(child, [] if is_leaf else child, f"{prefix}{child.tag}.")


def _joined(fields: Iterator[tuple[str, str]]) -> Record:
    values = defaultdict(list)
    for name, value in fields:
        values[name].append(value)
    return {name: "; ".join(dict.fromkeys(own)) for name, own in values.items()}


def field_names(root: Element) -> list[str]:
    """Name each kind of element and attribute, for a user who must choose among them."""
    names = (name.rpartition("}")[2] for element in root.iter() for name in (element.tag, *element.keys()))
    return list(dict.fromkeys(names))
