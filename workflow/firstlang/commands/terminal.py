"""A quiet terminal: one progress bar with the stage in plain words, or a line for each stage in a file or a pipe."""

import logging
import os
import signal
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from firstlang.errors import INTERRUPTED, UserError

# What Snakemake says in every run. Its log file keeps that.
ROUTINE = (
    "Assuming unrestricted",
    "Building DAG",
    "Using shell",
    "host:",
    "SLURM run ID",
    "Complete log",
    "Elapsed time",
)


@dataclass
class RunState:
    """What the Snakefile and the logger share. Snakemake makes each without the other."""

    stage_of: Callable[[str, Mapping[str, str]], str] = lambda rule, wildcards: ""
    is_started: bool = False
    is_interrupted: bool = False


RUN = RunState()


def take_over() -> None:
    """Call this first in the Snakefile."""
    if not os.access(os.curdir, os.W_OK):
        raise UserError(f"{os.getcwd()} is read-only. Run from a folder that you can write to, or give --directory.")  # noqa: PTH109
    logging.raiseExceptions = False  # or each line that the log file has no room for prints a traceback

    def interrupt(*_: object) -> None:
        RUN.is_interrupted = True
        if RUN.is_started:
            raise KeyboardInterrupt  # for Snakemake, which stops its jobs and lifts its lock
        print(INTERRUPTED, file=sys.stderr, flush=True)
        os._exit(130)

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)


class Progress:
    """Shows Snakemake's log records."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._total = self._done = 0
        self._stages: set[str] = set()
        self._has_failed = False

    def show(self, record: logging.LogRecord, text: Callable[[], str]) -> None:
        event, fields = str(getattr(record, "event", "")), vars(record)
        if event == "run_info":
            self._total = fields["stats"]["total"]
        elif event == "job_info":
            self._enter(RUN.stage_of(fields["rule_name"], fields["wildcards"]))
        elif event == "progress":
            self._done = fields["done"]
            if self._bar:
                self._bar.update(self._done - self._bar.n)
        elif event in ("job_error", "group_error") or "CalledProcessError" in str(record.msg):
            self._has_failed = True  # the run's last line says why
        elif self._is_worth_showing(record, event):
            self._bar.write(text(), sys.stderr) if self._bar else print(text(), file=sys.stderr, flush=True)

    def close(self) -> None:
        if self._bar:
            self._bar.close()

    def _is_worth_showing(self, record: logging.LogRecord, event: str) -> bool:
        if self._has_failed or RUN.is_interrupted:
            return False
        if record.levelno >= logging.WARNING:
            return True
        return not (self._total or event or str(record.msg).startswith(ROUTINE))

    def _enter(self, stage: str) -> None:
        if stage and sys.stderr.isatty():
            from tqdm import tqdm

            layout = "{percentage:3.0f}% {bar:20} {elapsed} {desc}"
            self._bar = self._bar or tqdm(total=self._total, bar_format=layout, leave=False, mininterval=0)
            self._bar.set_description_str(stage)
        elif stage and stage not in self._stages:
            self._stages.add(stage)
            print(f"{self._done / max(self._total, 1):4.0%} {stage}", file=sys.stderr, flush=True)
