"""Time a command, with all the processes that it starts."""

import os
import resource
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    cpu: float
    wall: float
    gibibytes: float  # the most that its processes held at once, sampled, with shared pages counted once
    output: str


def measure(folder: Path, *arguments: object, cores: int = 1, library: Path | None = None) -> Cost:
    """Run Python with these arguments, on no more than this many cores. `library` holds another firstlang."""
    folder.mkdir(parents=True, exist_ok=True)
    allowed = sorted(os.sched_getaffinity(0))[-cores:]
    before, started, peak, sampled = _children_cpu(), time.monotonic(), 0, 0.0
    with (folder / "output.txt").open("w") as output:
        process = psutil.Popen(
            [sys.executable, *map(str, arguments)],
            cwd=folder,
            env=os.environ | ({"PYTHONPATH": str(library)} if library else {}),
            stdout=output,
            stderr=subprocess.STDOUT,
            preexec_fn=lambda: os.sched_setaffinity(0, allowed),
        )
        while process.poll() is None:
            if time.monotonic() - sampled > 0.5:
                sampled = time.monotonic()
                with suppress(psutil.Error):
                    peak = max(
                        peak, sum(p.memory_full_info().pss for p in (process, *process.children(recursive=True)))
                    )
            time.sleep(0.01)
    wall, printed = time.monotonic() - started, (folder / "output.txt").read_text()
    if process.returncode:
        sys.exit(printed[-3000:])
    return Cost(_children_cpu() - before, wall, peak / 2**30, printed)


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
