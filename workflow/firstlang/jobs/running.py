"""Run one job. Record what it depended on, its time and memory, and any mistake of the user's."""

import gc
import importlib
import inspect
import json
import os
import resource
import sys
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from pydantic import validate_call

from firstlang.errors import UserError, explained
from firstlang.files import write_json
from firstlang.jobs.records import Record, digest_of
from firstlang.progress import VERBOSE
from firstlang.results import Results


def main(job: str, call: str) -> int:
    # Most of a job's objects are modules, and searching them for cycles would cost a tenth of its time.
    gc.set_threshold(200_000)
    gc.enable()
    given, started = json.loads(call), time.monotonic()
    results, record = Results(Path(given["results"])), Record(**given["record"])
    try:
        with explained():
            sources = _run(job, given["arguments"], record.wildcards)
            write_json(results.logs / record.name, _usage(started))
            _with_sources(record, sources, call, results).save(results.records)
    except UserError as error:
        if VERBOSE in os.environ:
            print(error, file=sys.stderr)
        with suppress(OSError):  # a full disk is told by other means
            write_json(results.errors / record.name, str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    return 0


def _run(job: str, arguments: dict[str, Any], wildcards: dict[str, str]) -> list[str]:
    """The function's annotations turn the JSON back into paths, settings and specifications."""
    module, _, name = job.partition(".")
    function = getattr(importlib.import_module(f"firstlang.jobs.{module}"), name)
    wanted = {key: value for key, value in wildcards.items() if key in inspect.signature(function).parameters}
    return list(dict.fromkeys(map(str, validate_call(function)(**wanted | arguments) or ())))


def _with_sources(record: Record, sources: list[str], call: str, results: Results) -> Record:
    named = [source for source in sources[:3] if json.dumps(source) in call]
    if listed := [source for source in sources if source not in named]:
        write_json(results.sources / record.name, listed)
    return replace(record, sources=named, has_listed_sources=bool(listed), sources_digest=digest_of(named + listed))


def _usage(started: float) -> dict[str, float]:
    usage = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return {
        "seconds": round(time.monotonic() - started, 2),
        "cpu_seconds": round(sum(part.ru_utime + part.ru_stime for part in usage), 2),
        "peak_megabytes": max(part.ru_maxrss for part in usage) // (2**20 if sys.platform == "darwin" else 2**10),
    }
