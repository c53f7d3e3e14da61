"""CoNLL-U as text: its lines in whole sentences, and what its comments and words say."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import decoded
from firstlang.errors import UserError

BLOCK_CHARACTERS = 1 << 22
WORD_ID = r"\d+(?:[-.]\d+)?"
OPENING = re.compile(rf"(?:(?:#.*)?\r?\n)*(?:# text ?=(?:.*\n)+?)?{WORD_ID}(?:\t[^\t]*){{9}}")
COMMENT = re.compile(r"#\s*((?:[^=:]|::)*?)\s*(?:(?:=|:(?!:))\s*(.*?))?\s*")
# spaCy makes a token of extra spaces and line breaks, and writes them out as they are: in the word's line, and in the
# sentence's comment.
SPACE_TOKEN = re.compile(r"\n\d+\t\s+\S.*")
BROKEN_COMMENT = re.compile(rf"(\n# text ?=.*)((?:\n(?!{WORD_ID}\t|#).*)+)(?=\n(?:1\t|1-|#))")


class Sentence(NamedTuple):
    comments: dict[str, str]
    words: list[str]  # its other lines


def is_conllu(opening: str) -> bool:
    return OPENING.match(opening) is not None


def blocks(path: Path, context: Context) -> Iterator[str]:
    """Yield the file in large pieces of whole sentences, without spaCy's whitespace. Each line keeps its number."""
    with decoded(path, context) as file:
        while block := file.read(BLOCK_CHARACTERS):
            rest = [file.readline()]
            while rest[-1] and (len(rest) < 2 or rest[-1].strip() or rest[-2].count("\t") < 9):
                rest.append(file.readline())
            yield _mended((block + "".join(rest)).replace("\ufeff", ""))


def _mended(block: str) -> str:
    def commented_out(lines: str) -> str:
        return "\n#" * lines.count("\n")

    block = "\n" + (block.replace("\r\n", "\n").replace("\r", "\n") if "\r" in block else block).removesuffix("\n")
    block = BROKEN_COMMENT.sub(lambda found: found[1] + found[2].replace("\n", " ") + commented_out(found[2]), block)
    return SPACE_TOKEN.sub(lambda found: commented_out(found[0]), block)[1:] + "\n"


def sentences(path: Path, context: Context) -> Iterator[Sentence]:
    """Comments that stand alone, such as a document's, go to the next sentence."""
    sentence, number = Sentence({}, []), 0
    for block in blocks(path, context):
        for line in block[:-1].split("\n"):
            number += 1
            if sentence.words and (not line.strip() or line.startswith("# newdoc")):
                yield sentence
                sentence = Sentence({}, [])
            if line.startswith("#"):
                comment = COMMENT.fullmatch(line)
                if comment and comment[1]:
                    sentence.comments[comment[1].replace("::", ".")] = comment[2] or ""
            elif line.count("\t") >= 9:
                sentence.words.append(line)
            elif line.strip():
                raise not_conllu(path, number)
    if sentence.words:
        yield sentence


def not_conllu(path: Path | str, line: int) -> UserError:
    return UserError(f"{path}, line {line}: this is not CoNLL-U. A word's line has ten columns with tabs between them.")


def text_of(sentence: Sentence) -> str:
    """Return the sentence as it was written: from its comment, or else from its tokens and their spacing."""
    if text := sentence.comments.get("text"):
        return text
    pieces, inside_until = [], 0
    for line in sentence.words:
        number, form, *_, spacing = line.split("\t")
        if "-" in number:  # a token of several words, which follow it
            inside_until = int(number.partition("-")[2])
        elif not number.isdigit() or int(number) <= inside_until:
            continue
        pieces.append(form if "SpaceAfter=No" in spacing else f"{form} ")
    return "".join(pieces).strip()
