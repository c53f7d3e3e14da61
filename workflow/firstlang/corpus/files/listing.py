"""Which files in a folder can be part of a corpus. Standard library only."""

import os
import unicodedata
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from firstlang.errors import UserError

# What operating systems and office programs leave in a folder.
LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r")
OWN_OUTPUT = "results"
ESSAY_SUFFIXES = ("", ".txt", ".docx", ".xml", ".conllu", ".m2", ".TXT")  # a table may list files without them


def refuse_missing(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        raise UserError(f"{path}: there is no such file or folder. Check the path, and quote it if it has spaces.")


def walk(folder: Path, deep: bool = True) -> Iterator[tuple[str, "os.DirEntry[str]"]]:
    """Yield each file with its name relative to the folder, in no order. Links are followed, but never in circles."""
    pending = [("", folder, frozenset[Path]())]
    while pending:
        prefix, place, ancestors = pending.pop()
        real = place.resolve()
        if real in ancestors:
            continue
        with _entries(place) as entries:
            for entry in entries:
                if entry.name.startswith(LITTER):
                    continue
                if not entry.is_dir():
                    yield prefix + entry.name, entry
                elif deep and (prefix or entry.name != OWN_OUTPUT):
                    pending.append((f"{prefix}{entry.name}/", place / entry.name, ancestors | {real}))


@contextmanager
def _entries(folder: Path) -> Iterator[Iterator["os.DirEntry[str]"]]:
    """List a folder through a descriptor, so that no file's whole path has to be looked up."""
    try:
        with ExitStack() as stack:
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            yield stack.enter_context(os.scandir(descriptor))
    except OSError as error:
        raise UserError(f"{folder} cannot be listed ({error.strerror}). Check its permissions and links.") from None


def named_file(folder: Path, name: str) -> str | None:
    """Find the file that a cell names, even if the cell was written on Windows or the file on macOS."""
    portable = name.replace("\\", "/")
    for suffix in ESSAY_SUFFIXES:
        for spelling in (name, unicodedata.normalize("NFC", portable), unicodedata.normalize("NFD", portable)):
            # Path objects would cost more than the look-up itself.
            if os.path.isfile(path := os.path.join(folder, spelling + suffix)):  # noqa: PTH113, PTH118
                return path
    return None
