"""The largest corpus that is taken on."""

from pathlib import Path

from firstlang.errors import UserError

MAX_TEXTS = 1_000_000  # an n-gram's key holds the text's number in 20 bits
MAX_BYTES = 2_000_000_000
MAX_XML_BYTES = 300_000_000  # a parsed file takes about ten times its size in memory
MAX_TEXT_CHARACTERS = 5_000_000
MAX_NAME_CHARACTERS = 300  # of an id, a label, an author and the like
MAX_L1S = 500


def refuse_large_corpus(path: Path | str, texts: int = 0, size: int = 0) -> None:
    if texts > MAX_TEXTS or size > MAX_BYTES:
        limit = f"{MAX_TEXTS:,} texts" if texts > MAX_TEXTS else f"{MAX_BYTES:,} bytes"
        raise UserError(f"{path} is past the limit of {limit}. Give a sample of it.")


def too_long(place: Path | str) -> UserError:
    return UserError(f"{place} is past the limit of {MAX_TEXT_CHARACTERS:,} characters for a text. Split it.")
