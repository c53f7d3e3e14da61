"""Which files in a folder can be part of a corpus. Standard library only."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from firstlang.errors import UserError

# What operating systems and office programs leave in a folder.
LITTER = (".", "~$", "__MACOSX", "Thumbs.db", "desktop.ini", "Icon\r")


def refuse_missing(path: Path) -> None:
    if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises for a name that is too long)
        raise UserError(f"{path}: there is no such file or folder. Check the path, and quote it if it has spaces.")


def walk(folder: Path) -> Iterator[tuple[str, "os.DirEntry[str]"]]:
    """Yield each file with its name relative to the folder, in no order. Links are followed, but never in circles."""
    pending = [("", folder, frozenset[Path]())]
    while pending:
        prefix, place, ancestors = pending.pop()
        real = place.resolve()
        if real in ancestors:
            continue
        try:
            entries = [entry for entry in os.scandir(place) if not entry.name.startswith(LITTER)]
        except OSError as error:
            raise UserError(f"{place} cannot be opened ({error.strerror}). Check its permissions.") from None
        for entry in entries:
            if not entry.is_dir():
                yield prefix + entry.name, entry
            elif not _is_passed_over(Path(entry.path), at_top=not prefix):
                pending.append((f"{prefix}{entry.name}/", Path(entry.path), ancestors | {real}))


def _is_passed_over(folder: Path, at_top: bool) -> bool:
    """Tell the workflow's own output, and TOEFL11's second copy of its texts."""
    if folder.name == "original":
        return folder.with_name("tokenized").is_dir()
    return at_top and folder.name == "results"


def named_file(folder: Path, name: str) -> str | None:
    """Find the file that a cell names, even if the cell was written on Windows or the file on macOS."""
    portable = name.replace("\\", "/")
    for spelling in (name, unicodedata.normalize("NFC", portable), unicodedata.normalize("NFD", portable)):
        # Path objects would cost more than the look-up itself.
        if os.path.isfile(path := os.path.join(folder, spelling)):  # noqa: PTH113, PTH118
            return path
    return None
