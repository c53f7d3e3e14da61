"""What the jobs' records say when a run ends."""

import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from firstlang.errors import DISK_FULL
from firstlang.files import read_json
from firstlang.results import Results
from firstlang.spreadsheet import write_csv

MEASURES = ("seconds", "cpu_seconds", "peak_megabytes")
NEARLY_FULL = 1 << 20


def _records(results: Results) -> Iterator[tuple[Path, dict[str, Any]]]:
    for path in sorted(results.logs.glob("*/[!.]*.json")):
        with suppress(OSError, ValueError):
            yield path, read_json(path)


def write_timings(results: Results) -> None:
    rows = [(path.parent.name, path.stem, *(record[key] for key in MEASURES)) for path, record in _records(results)]
    write_csv(results.timings, ["rule", "job", *MEASURES], rows)


def last_line(results: Results, since: float) -> str:
    """Say why the run that began at `since` failed."""
    errors = [(path.stat().st_mtime, read_json(path)) for path in results.work.glob("errors/[!.]*.json")]
    if recent := [error for error in errors if error[0] >= since]:
        return min(recent)[1]
    if _is_full(results):
        return DISK_FULL
    return "A job stopped before it finished; see above. Run the same command again to go on from there."


def say_if_full(results: Results) -> None:
    if _is_full(results):
        print(DISK_FULL, file=sys.stderr)


def _is_full(results: Results) -> bool:
    return any(shutil.disk_usage(folder).free < NEARLY_FULL for folder in (Path(), results.root) if folder.exists())
