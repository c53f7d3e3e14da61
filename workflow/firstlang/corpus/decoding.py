"""From bytes to text, and the one normal form of a text."""

import codecs
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, Self

from firstlang.corpus.names import heading_key
from firstlang.errors import UserError

BLOCK = 1 << 20
WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
# Code pages cannot be told apart for certain, so Windows-1252 is the only one tried, and only for its own languages.
WESTERN = {
    "af",
    "ca",
    "da",
    "de",
    "en",
    "es",
    "eu",
    "fi",
    "fr",
    "ga",
    "gl",
    "id",
    "is",
    "it",
    "nb",
    "nl",
    "no",
    "pt",
    "sv",
}
# What another encoding looks like when it is read as Windows-1252.
GARBLED = re.compile(
    r"""[ÂÃâð][\xa1-\xbf€‚ƒ„†‡ˆ‰Š‹ŒŽ˜™š›œžŸ] | Ã\xa0  # UTF-8
    | [À-ÿ]{3}  # Cyrillic, Greek, Arabic
    | [^\x00-\x7f\xa0…—–·•¡¿]{4} | [¡©][¦-¾] | ¨\S  # Chinese, Japanese, Korean
    | [a-z][À-Þ][a-z] | Õ[a-z] | [A-Za-z][ƒ†‡ˆ˜‚] | [a-z][ÕŠŒŽŸ]  # Mac and DOS
    | [a-z][¡-©¬®¯±³¶¸¹¼-¿‰™][a-zß-ÿ]  # Central European and DOS
    """,
    re.VERBOSE,
)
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
        block = _first_block_outside_utf8(file)
        encoding = "utf-8" if block is None else context.encoding or _detected(block, path, context)
        guessed = encoding == "cp1252" and not context.encoding
        file.seek(0)
        try:
            with io.TextIOWrapper(file, encoding, newline="") as text:
                for number, line in enumerate(text, 1):
                    if guessed and not line.isascii() and (found := GARBLED.search(line)):
                        sample = line[max(found.start() - 10, 0) : found.end() + 10].strip()
                        raise _unreadable(f"{path}, line {number}", f"it is not UTF-8, and {sample!r} looks garbled")
                    yield line.removeprefix("\ufeff")
        except LookupError:
            raise UserError(f"Setting reading.encoding: '{encoding}' is unknown. Use a name such as cp1251.") from None
        except UnicodeError:
            raise _unreadable(path, f"it is neither UTF-8 nor {encoding}") from None


def _first_block_outside_utf8(file: BinaryIO) -> bytes | None:
    decoder = codecs.getincrementaldecoder("utf-8")()
    block = file.read(BLOCK)
    if _is_wide(block):
        return block
    try:
        while block:
            decoder.decode(block)
            block = file.read(BLOCK)
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        return error.object
    return None


def _is_wide(start: bytes) -> bool:
    """UTF-16 with no mark is often valid UTF-8 too, but every other byte of it is zero."""
    return start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or start[:40].count(0) * 4 > len(start[:40])


def _detected(block: bytes, path: Path | str, context: Context) -> str:
    from charset_normalizer import from_bytes

    candidates = WIDE if _is_wide(block) else ["cp1252"] if context.language in WESTERN and 0 not in block else []
    best = from_bytes(block, cp_isolation=candidates, threshold=0.6).best() if candidates else None
    if best is None:
        raise _unreadable(path, "it is not UTF-8 text, and its encoding cannot be told for certain")
    if best.encoding == "cp1252":
        context.note(
            f"Files that are not in Unicode, such as {Path(path).name}, were read as Windows-1252. "
            "If their accents look wrong, set reading.encoding.",
            topic="encoding",
        )
    return best.encoding


def _unreadable(place: Path | str, cause: str) -> UserError:
    return UserError(f"{place}: {cause}. Save it as UTF-8, or name its encoding in reading.encoding.")
