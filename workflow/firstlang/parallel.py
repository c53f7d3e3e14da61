"""Share a job's cores between its folds."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

T = TypeVar("T")
R = TypeVar("R")
_inherited: list[Callable[[int], Any]] = []


def cores() -> int:
    """Return how many cores this process was given. Snakemake sets the variable from a rule's threads."""
    return int(os.environ.get("OMP_NUM_THREADS", "1").split(",")[0])


def spread(function: Callable[[T], R], items: Sequence[T], workers: int) -> Iterator[R]:
    """Yield `function` of each item, in order.

    Forked workers share the feature matrices without copying them. Threads would share liblinear's one random
    generator too, and then results would depend on timing. Only Linux forks safely.
    """
    workers = min(workers, len(items))
    if workers < 2 or sys.platform != "linux":
        yield from map(function, items)
        return
    _inherited.append(lambda number: function(items[number]))
    try:
        with ProcessPoolExecutor(workers, multiprocessing.get_context("fork"), _use_one_core) as pool:
            yield from pool.map(_call, range(len(items)))
    finally:
        _inherited.pop()


def _use_one_core() -> None:
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threadpool_limits(1)


def _call(number: int) -> Any:
    return _inherited[-1](number)
