"""What is written and said when a run ends."""

import shutil
import sys
from contextlib import suppress
from pathlib import Path

from firstlang.commands import terminal
from firstlang.errors import DISK_FULL, INTERRUPTED, NO_MEMORY
from firstlang.files import read_json
from firstlang.results import Results
from firstlang.spreadsheet import write_csv

MEASURES = ("seconds", "cpu_seconds", "peak_megabytes")
NEARLY_FULL = 1 << 20


def write_timings(results: Results) -> None:
    rows = []
    for path in sorted(results.logs.glob("*/[!.]*.json")):
        with suppress(OSError, ValueError):
            usage = read_json(path)
            rows.append((path.parent.name, path.stem, *(usage[key] for key in MEASURES)))
    write_csv(results.timings, ["rule", "job", *MEASURES], rows)


def summary(results: Results, moved: int) -> str:
    """Whatever is still among the results is current, so any headline there can be repeated."""
    scores, stack, audit = results.tables_for_pages("scores", "stack", "audit")
    lines = [read_json(path)["headline"] for path in (scores if scores.exists() else stack, audit) if path.exists()]
    page = results.page("report")
    outputs = "1 output that no longer matches" if moved == 1 else f"{moved:,} outputs that no longer match"
    aside = f"Moved {outputs} to {results.outdated}. " if moved else ""
    return "\n".join(
        [*lines, f"{aside}The results are in {results.root}" + (f"; open {page}" if page.exists() else "")]
    )


def mistake(results: Results) -> str | None:
    """Return the first line that a job of this run left for the user."""
    paths = sorted(results.errors.glob("*/[!.]*.json"), key=lambda path: path.stat().st_mtime)
    return read_json(paths[0]) if paths else None


def is_about_the_machine(line: str) -> bool:
    return line in (DISK_FULL, NO_MEMORY)


def other_failure(results: Results, log: list[str]) -> str:
    if terminal.RUN.is_interrupted:
        return INTERRUPTED
    if _is_full(results):
        return DISK_FULL
    return f"A job stopped before it finished; see {next(iter(log), 'above')}. Run the same command again to go on."


def say_if_full(results: Results) -> None:
    """When one of Snakemake's own files does not fit on the disk, it stops without calling any hook."""
    if _is_full(results):
        print(DISK_FULL, file=sys.stderr)


def _is_full(results: Results) -> bool:
    return any(shutil.disk_usage(folder).free < NEARLY_FULL for folder in (Path(), results.root) if folder.exists())
