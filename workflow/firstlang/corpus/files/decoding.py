"""From bytes to text, and the one normal form of a text."""

import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import chardet

from firstlang.corpus.files.context import Context
from firstlang.errors import UserError

SAMPLE = 1 << 25  # bytes from which a file's encoding is told
UNICODE = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Old code pages cannot be told apart for certain. The others are offered so that they do not pass for Windows-1252.
CODE_PAGES = ["cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1256", "mac-roman", "gb18030", "cp932", "cp949"]
# How the punctuation and words of a Chinese or Korean keyboard look in Windows-1252, as in don¡¯t. Amid English they
# are too few for any detector, and they would give the writer's L1 away.
GARBLED = re.compile(r"[¡¢][¢-¾]|(?<=[a-z])¡[A-I]|£[¡-ÿ]|¡¡(?!.*!)|[°-ÿ][¡-ÿ]{3}")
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
def decoded(path: Path | str, context: Context) -> Iterator[TextIO]:
    """Open a file as text, with its line ends as they are."""
    with context.opened(path) as file:
        encoding = _encoding(file.read(SAMPLE), path, context)
        file.seek(0)
        try:
            text = io.TextIOWrapper(file, encoding, newline="")
        except LookupError:
            raise UserError(
                f"{path}: '{encoding}' is no encoding. Set reading.encoding to one such as cp1251."
            ) from None
        try:
            yield text
        except UnicodeError:
            raise UserError(f"{path}: part of it is not in {encoding}. {REMEDY}") from None


def lines(path: Path | str, context: Context) -> Iterator[str]:
    """Yield a file's lines in bounded memory. Files that were joined may have a byte-order mark on any of them."""
    with decoded(path, context) as text:
        yield from (line.removeprefix("\ufeff") for line in text)


def _encoding(sample: bytes, path: Path | str, context: Context) -> str:
    offered = UNICODE if context.encoding else UNICODE + CODE_PAGES
    found = chardet.detect(
        sample, max_bytes=SAMPLE, include_encodings=offered, no_match_encoding=None, compat_names=False
    )["encoding"]
    if found in UNICODE:
        return "utf-8" if found == "ascii" else found
    if context.encoding or found is None:  # None is also for text with control characters
        return context.encoding or "utf-8"
    if found != "cp1252":
        raise UserError(f"{path}: it is not in Unicode, and may be in {found}. {REMEDY}")
    if garbled := GARBLED.search(sample.decode(found, "replace")):
        raise UserError(
            f"{path}: it is not in Unicode, and would be garbled as Windows-1252 ('{garbled[0]}'). It may be in gbk, "
            f"big5 or cp949. {REMEDY}"
        )
    context.note(
        "Files that are not in Unicode were read as Windows-1252. If their accents look wrong, set reading.encoding.",
        [Path(path).name],
    )
    return found
