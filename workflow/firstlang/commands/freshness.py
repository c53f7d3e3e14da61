"""Which results still match the corpus, the settings and the code. File dates and .snakemake/ play no part."""

import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from hashlib import sha256
from typing import Any

from pydantic import TypeAdapter

from firstlang.errors import UserError
from firstlang.files import read_json
from firstlang.jobs.records import Record, digest_of
from firstlang.results import Results
from firstlang.source_code import code_digest

AS_JSON = partial(TypeAdapter(Any).dump_python, mode="json")
Files = dict[str, str | list[str]]


@dataclass(frozen=True)
class Call:
    """One job, as the rules would run it now."""

    rule: str
    wildcards: dict[str, str]
    job: str  # MODULE.FUNCTION in firstlang.jobs
    inputs: Files
    outputs: Files
    params: dict[str, Any]
    modules: list[str]  # any that the job loads by name, which its imports do not show

    def record(self, results: Results) -> Record:
        """Paths count from the results' folder, so that it can be copied or renamed."""
        inputs, outputs = (
            [path.removeprefix(f"{results.root}/") for path in _flat(own)] for own in (self.inputs, self.outputs)
        )
        return Record(
            self.rule, self.wildcards, signature(self.job, self.params, results, self.modules), inputs, outputs
        )

    def command_line(self, results: Results) -> str:
        arguments = self.inputs | self.params | self.outputs
        return json.dumps({"arguments": arguments, "results": str(results.root), "record": vars(self.record(results))})


def signature(job: str, params: dict[str, Any], results: Results, modules: Sequence[str] = ()) -> str:
    code = [code_digest(name) for name in (f"firstlang.jobs.{job.partition('.')[0]}", *modules)]
    stated = json.dumps([job, code, AS_JSON(params)], ensure_ascii=False).replace(f'"{results.root}/', '"')
    return sha256(stated.encode(errors="replace")).hexdigest()[:16]


def holds(record: Record, wanted: str, results: Results) -> bool:
    """Say whether a job had this signature, and the files that it read from outside are as they were."""
    try:
        listed = read_json(results.sources / record.name) if record.has_listed_sources else []
    except (OSError, ValueError):
        return False
    return record.signature == wanted and digest_of(record.sources + listed) == record.sources_digest


def _flat(files: Files) -> Iterator[str]:
    for own in files.values():
        yield from [own] if isinstance(own, str) else own


class Freshness:
    """`call_for` is given a rule's name and wildcards. It raises an error if the settings allow no such job now."""

    def __init__(self, results: Results, call_for: Callable[[str, dict[str, str]], Call]) -> None:
        self.results, self._call_for = results, call_for
        self.records = Record.load_all(results.records)

    @cached_property
    def current(self) -> dict[str, Record]:
        """The jobs that are unchanged, and whose inputs all come from such jobs. Each stands after those it needs."""
        makers = {output: record for record in self.records.values() for output in record.outputs}
        current: dict[str, Record] = {}
        judged = set[str]()

        def is_current(record: Record | None) -> bool:
            if record and record.name not in judged:
                judged.add(record.name)
                if all(is_current(makers.get(path)) for path in record.inputs) and self._is_unchanged(record):
                    current[record.name] = record
            return record is not None and record.name in current

        for record in self.records.values():
            is_current(record)
        return current

    def _is_unchanged(self, record: Record) -> bool:
        try:
            now = self._call_for(record.rule, record.wildcards).record(self.results)
        except (LookupError, UserError, OSError, ValueError):
            return False
        return (now.inputs, now.outputs) == (record.inputs, record.outputs) and holds(
            record, now.signature, self.results
        )

    def put_dates_in_order(self) -> None:
        """Snakemake reruns a job whose input is newer than its output, as any may be after copying."""
        dates: dict[str, int] = {}
        for record in self.current.values():
            newest = max((dates[path] for path in record.inputs), default=0)
            for path in record.outputs:
                dates[path], file = newest, f"{self.results.root}/{path}"
                with suppress(OSError):  # it was deleted, or the folder is read-only
                    # Snakemake dates a folder by a file within it.
                    for dated in filter(os.path.exists, (file, f"{file}/.snakemake_timestamp")):
                        if (own := os.stat(dated).st_mtime_ns) < newest:  # noqa: PTH116 (there are thousands)
                            os.utime(dated, ns=(newest, newest))
                        dates[path] = max(dates[path], own)
