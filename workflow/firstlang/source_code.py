"""Tell when the code behind a result has changed. Snakemake does not notice an edit to an imported module."""

import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from firstlang.files import PACKAGE

# An import at any depth, even one inside a function, and a folder or file of data that a module names beside itself.
IMPORT = re.compile(rb"^ *from (firstlang[\w.]*) import (\([^)]*|.*)", re.MULTILINE)
DATA = re.compile(rb'Path\(__file__\)\.parent / "([\w.-]+)"')


@cache
def code_digest(module: str) -> str:
    """Hash a module with every module of the library that it imports, directly or not."""
    found, pending = set[str](), [module]
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _read(name)[1]
    return sha256("".join(_read(name)[0] for name in sorted(found)).encode()).hexdigest()[:16]


@cache
def _read(module: str) -> tuple[str, list[str]]:
    """Return the hash of one module with its data, and the modules that it imports."""
    path = _path(module)
    source = path.read_bytes()
    digest, imported = sha256(source), []
    for data in (path.parent / name.decode() for name in DATA.findall(source)):
        for file in sorted(filter(Path.is_file, [data, *data.rglob("[!.]*")])):
            digest.update(file.read_bytes())
    for parent, names in ((part.decode() for part in found) for found in IMPORT.findall(source)):
        imported += [parent] if _path(parent).is_file() else [f"{parent}.{name}" for name in re.findall(r"\w+", names)]
    return digest.hexdigest(), [name for name in imported if _path(name).is_file()]


@cache
def _path(module: str) -> Path:
    return PACKAGE.parent / f"{module.replace('.', '/')}.py"
