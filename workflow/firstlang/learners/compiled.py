"""Numba compiles the loops that no library has. It is slow to load, so only training imports them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

F = TypeVar("F", bound=Callable[..., Any])


def compiled(function: F) -> F:
    """The machine code is kept on disk, so a function is compiled once for each installation."""
    fast = numba.njit(function, error_model="numpy")
    with suppress(RuntimeError):  # there is no folder to write to
        fast.enable_caching()
    return cast(F, fast)
