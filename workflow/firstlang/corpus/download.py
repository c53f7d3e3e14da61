"""Public corpora that can be asked for by name. They come from their makers, and are kept in the cache."""

import os
import sys
from pathlib import Path
from typing import NamedTuple

from firstlang.errors import UserError


class Download(NamedTuple):
    address: str  # of the folder that holds the file
    file: str
    size: int
    sha256: str
    licence: str


KNOWN = {
    "pelic": Download(
        "https://media.githubusercontent.com/media/ELI-Data-Mining-Group/PELIC-dataset/"
        "33ffbe373eeb9692c00fec1e082f992844c94a42",
        "PELIC_compiled.csv",
        182_138_668,
        "96652190aa83720c4d3214f86aa4858faed59cf9245be4491eb312631c297dab",
        "PELIC, the University of Pittsburgh English Language Institute Corpus, is by Juffs, Han and Naismith (2020), "
        "doi:10.5281/zenodo.3991977. Its licence is CC BY-NC-ND 4.0: credit its makers, make no commercial use of it, "
        "and share no altered copy.",
    ),
}


def cached_path(name: str, cache: Path) -> Path:
    return cache / "corpora" / name / KNOWN[name].file


def fetch_corpus(name: str, cache: Path) -> Path:
    """Show the licence, and download the corpus unless the cache has it whole."""
    import pooch

    known, path = KNOWN[name], cached_path(name, cache)
    address = f"{(os.environ.get('FIRSTLANG_MIRROR') or known.address).rstrip('/')}/{known.file}"
    print(known.licence, file=sys.stderr, flush=True)
    try:
        pooch.retrieve(address, f"sha256:{known.sha256}", path.name, path.parent, progressbar=sys.stderr.isatty())
    except (OSError, ValueError) as error:
        # Pooch raises a bare ValueError for a wrong checksum; the errors of its HTTP library are OSErrors.
        cause = "its checksum is wrong" if "hash of downloaded" in str(error) else " ".join(str(error).split())
        raise UserError(
            f"{address} could not be downloaded into {path.parent} ({cause}). Check the network and the free space "
            "and run again, set FIRSTLANG_MIRROR to another address, or fetch the file yourself and give corpus=FILE."
        ) from None
    return path
