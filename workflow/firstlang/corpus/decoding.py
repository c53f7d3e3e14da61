"""From bytes to text, and the one normal form of a text."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, Self

import chardet

from firstlang.corpus.names import heading_key
from firstlang.errors import UserError

SAMPLE = 1 << 25  # bytes from which a file's encoding is told
# Old code pages cannot be told apart for certain. The others are offered so that they do not pass for Windows-1252.
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "mac-roman", "gb18030", "cp932", "cp949"]
REMEDY = "Save it as UTF-8, or name its encoding in reading.encoding."
# What word processors and exports put in without the writer's asking.
PLAIN = {
    **dict.fromkeys("‘’‚‛", "'"),
    **dict.fromkeys("“”„‟", '"'),
    **dict.fromkeys("–‑", "-"),
    **dict.fromkeys("\xa0\u202f", " "),
    **dict.fromkeys("\r\x0b\x0c\x85\u2028\u2029", "\n"),
    **dict.fromkeys("\x00\xad\ufeff", ""),
    "…": "...",
}
LONE_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass
class Context:
    """What the user has said of the files, and what reading them has to tell the user."""

    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    language: str = "en"
    headings: tuple[str, ...] = ()  # the column names by which a table's header is known
    notes: dict[str, str] = field(default_factory=dict)  # by topic, so that a thousand files make one note

    def expecting(self, *headings: str) -> Self:
        """Return a context for a table with these columns. It shares this one's notes."""
        return replace(self, headings=tuple(map(heading_key, headings)))

    def note(self, sentence: str, topic: str = "") -> None:
        self.notes.setdefault(topic or sentence, sentence)


def normalise(text: str) -> str:
    """Remove the differences that come from how a text was saved. Every text passes through here."""
    text = text.replace("\r\n", "\n") if "\r" in text else text
    for fancy, plain in PLAIN.items():
        if fancy in text:
            text = text.replace(fancy, plain)
    if not text.isascii():
        text = unicodedata.normalize("NFC", LONE_SURROGATE.sub("\ufffd", text))
    return "\n".join([line.rstrip() for line in text.split("\n")]).strip()


@contextmanager
def opened(path: Path | str) -> Iterator[BinaryIO]:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (a Path costs more than a small file does)
            yield file
    except OSError as error:
        raise UserError(f"{path} cannot be read ({error.strerror or error}). Check the file.") from None


def lines(path: Path | str, context: Context) -> Iterator[str]:
    """Yield a file's lines with their ends as they are, in bounded memory."""
    with opened(path) as file:
        encoding = _encoding(file.read(SAMPLE), path, context)
        file.seek(0)
        try:
            with io.TextIOWrapper(file, encoding, newline="") as text:
                yield from (line.removeprefix("\ufeff") for line in text)
        except LookupError:
            raise UserError(f"Setting reading.encoding: '{encoding}' is unknown. Use a name such as cp1251.") from None
        except UnicodeError:
            raise UserError(f"{path}: part of it is not in {encoding}. {REMEDY}") from None


def _encoding(sample: bytes, path: Path | str, context: Context) -> str:
    found = chardet.detect(sample, max_bytes=SAMPLE, include_encodings=UNICODE + CODE_PAGES, compat_names=False)[
        "encoding"
    ]
    if found is None or found in UNICODE:  # None is for text with control characters
        return found if found and found != "ascii" else "utf-8"
    if context.encoding:
        return context.encoding
    if found != "cp1252":
        raise UserError(f"{path}: it is not in Unicode, and may be in {found}. {REMEDY}")
    context.note(
        f"Files that are not in Unicode, such as {Path(path).name}, were read as Windows-1252. "
        "If their accents look wrong, set reading.encoding.",
        topic="encoding",
    )
    return found
