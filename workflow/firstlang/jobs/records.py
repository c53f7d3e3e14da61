"""What each finished job depended on. It is kept with the results, so that it outlives .snakemake/ and any copying."""

import os
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from typing import Self

from firstlang.corpus.files.listing import walk
from firstlang.errors import UserError
from firstlang.files import read_json, write_json


@dataclass(frozen=True)
class Record:
    rule: str
    wildcards: dict[str, str]
    signature: str  # of the job's code and its params
    inputs: list[str]  # relative to the results
    outputs: list[str]
    # The files from outside that the job read. Those that no setting names may name writers, so work/ lists them.
    sources: list[str] = field(default_factory=list)
    has_listed_sources: bool = False
    sources_digest: str = ""

    @property
    def name(self) -> str:
        """Return its path in records/, and in the other folders that have a file for each job."""
        return job_name(self.rule, self.wildcards)

    def save(self, folder: Path) -> None:
        write_json(folder / self.name, asdict(self))

    @classmethod
    def load(cls, path: Path) -> Self | None:
        with suppress(OSError, ValueError, TypeError):  # a damaged record is as good as none
            return cls(**read_json(path))
        return None

    @classmethod
    def load_all(cls, folder: Path) -> dict[str, Self]:
        return {record.name: record for record in map(cls.load, folder.glob("*/[!.]*.json")) if record}


def job_name(rule: str, wildcards: dict[str, str]) -> str:
    values = ",".join(value for _, value in sorted(wildcards.items(), reverse=True))
    return f"{rule}/{values.replace('/', ',') or 'job'}.json"


def rule_edges(rule: str, inputs: Iterable[str], records: Iterable[Record]) -> list[tuple[str, str]]:
    """Trace a rule's inputs back. Each edge runs from a rule to one that needs it."""
    makers = {output: record for record in records for output in record.outputs}
    edges, seen, pending = set(), set(), [(rule, list(inputs))]
    while pending:
        later, needed = pending.pop()
        for maker in filter(None, map(makers.get, needed)):
            # One annotator builds on another through the same rules, which would otherwise make a circle.
            step = f"{maker.rule} {maker.wildcards.get('annotator', '')}".strip()
            edges.add((step, later))
            if maker.name not in seen:
                seen.add(maker.name)
                pending.append((step, maker.inputs))
    return sorted(edges)


def digest_of(sources: Iterable[str]) -> str:
    """Hash each file's content, since an edit may keep its size and date, and the names in each folder."""
    digest = sha256()
    for source in sources:
        try:
            if os.path.isdir(source):  # noqa: PTH112 (a Path costs more than a small file does)
                digest.update(os.fsencode("\0".join(sorted(name for name, _ in walk(Path(source))))))
                continue
            with open(source, "rb", buffering=0) as file:  # noqa: PTH123
                while block := file.read(1 << 18):
                    digest.update(block)
                digest.update(str(file.tell()).encode())
        except (OSError, UserError):
            digest.update(b"unreadable")
    return digest.hexdigest()[:16]
