"""Under --verbose, say how far a long step has come. Jobs run side by side, so each report is a whole line."""

import os
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
SECONDS_BETWEEN_REPORTS = 10
VERBOSE = "FIRSTLANG_VERBOSE"  # a variable of the environment


def counted(items: Iterable[T], total: int, what: str) -> Iterator[T]:
    reported = time.monotonic()
    for done, item in enumerate(items, 1):
        yield item
        if VERBOSE in os.environ and time.monotonic() - reported > SECONDS_BETWEEN_REPORTS:
            reported = time.monotonic()
            print(f"{what}: {done} of {total} done", file=sys.stderr, flush=True)
