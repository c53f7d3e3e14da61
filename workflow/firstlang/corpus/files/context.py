"""What the user has said of a corpus's files, and what reading them has to tell the user."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import BinaryIO, Self

from firstlang.corpus.info import Note
from firstlang.corpus.names import heading_key, printable
from firstlang.errors import UserError

LFS_POINTER = b"version https://git-lfs.github.com/spec/"


@dataclass
class Context:
    encoding: str | None = None
    separator: str | None = None
    sheet: str | None = None
    text_column: str | None = None
    language: str = "en"
    labelled: bool = True  # false for texts that are only to be predicted
    headings: tuple[str, ...] = ()  # the column names by which a table's header is known
    notes: dict[str, Note] = field(default_factory=dict)  # by sentence, so that a thousand files make one note
    opened_files: list[str] = field(default_factory=list)

    def expecting(self, *headings: str) -> Self:
        """Return a context for a table with these columns. It shares this one's notes and files."""
        return replace(self, headings=tuple(map(heading_key, headings)))

    def declaring(self, encoding: str) -> Self:
        """Return a context for a file that states its encoding. The user's setting still wins."""
        return replace(self, encoding=self.encoding or encoding)

    def note(self, sentence: str, names: Iterable[str] = ()) -> None:
        self.notes.setdefault(sentence, Note(printable(sentence))).names.extend(map(printable, names))

    def pass_over(self, files: Iterable[str], why: str) -> None:
        if names := sorted(files):
            self.note(f"Files that are {why} were not read ({len(names):,}).", names)

    @contextmanager
    def opened(self, path: Path | str) -> Iterator[BinaryIO]:
        """Every file of a corpus is opened here."""
        self.opened_files.append(os.fspath(path))
        try:
            with open(path, "rb") as file:  # noqa: PTH123 (a Path costs more than a small file does)
                if file.read(len(LFS_POINTER)) == LFS_POINTER:
                    raise UserError(
                        f"{path} is a Git LFS pointer, not the file itself. Run 'git lfs pull' in its repository, "
                        "or download the file from the repository's page."
                    )
                file.seek(0)
                yield file
        except OSError as error:
            raise UserError(f"{path} cannot be read ({error.strerror or error}). Check the file.") from None
