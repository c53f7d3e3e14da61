"""Zip files: those that hold a corpus, and those that a workbook or a Word file is made of."""

import shutil
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import BinaryIO

from firstlang.corpus import limits
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.rows import damaged
from firstlang.errors import UserError


def refuse_large_archive(file: BinaryIO, path: Path | str, most_bytes: int | None = None) -> None:
    """Judge by the sizes that the archive states: no member is ever unpacked beyond its own."""
    if zipfile.is_zipfile(file):
        with zipfile.ZipFile(file) as archive:
            members, most_bytes = archive.infolist(), most_bytes or limits.MAX_BYTES
        limits.refuse_large_corpus(path, texts=len(members))
        if sum(member.file_size for member in members) > most_bytes:
            raise UserError(f"{path} unpacks to more than the limit of {most_bytes:,} bytes. Give a part of it.")
    file.seek(0)


@contextmanager
def unpacked(path: Path, context: Context) -> Iterator[Path]:
    """Yield a private folder with the archive's files. Messages speak of the archive in its place."""
    with TemporaryDirectory(prefix="firstlang-") as scratch:
        with context.opened(path) as file:
            try:
                refuse_large_archive(file, path)
                with _listed(file, context) as archive:
                    for member in archive.infolist():
                        _unpack(archive, member, Path(scratch), path)
            except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, UnicodeError) as error:
                raise damaged(path, "a zip file", error) from None
        outside = len(context.opened_files)
        try:
            yield Path(scratch)
        except UserError as error:
            raise UserError(str(error).replace(scratch, str(path))) from None
        finally:
            del context.opened_files[outside:]


def _listed(file: BinaryIO, context: Context) -> zipfile.ZipFile:
    """macOS writes names in UTF-8 without saying so, and Windows in a code page of its own."""
    try:
        return zipfile.ZipFile(file, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(file, metadata_encoding=context.encoding)


def _unpack(archive: zipfile.ZipFile, member: zipfile.ZipInfo, folder: Path, path: Path) -> None:
    name = member.filename.replace("\\", "/")
    if name.endswith("/"):
        return
    if member.flag_bits & 1:
        raise UserError(f"{path} is locked with a password. Unpack it, and give the folder.")
    target = folder.joinpath(*(part for part in PurePosixPath(name).parts if part.strip("/") not in ("", "..")))
    if target.exists():
        raise UserError(f"{path} holds two files called {name}. Rename one, and pack them again.")
    target.parent.mkdir(parents=True, exist_ok=True)
    with archive.open(member) as source, target.open("wb") as copy:
        shutil.copyfileobj(source, copy)
