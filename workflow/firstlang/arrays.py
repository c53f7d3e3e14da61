"""Array types, and the few array operations that several stages share."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# Texts by features: a SciPy CSR array, or a NumPy array where every value is filled in.
Matrix: TypeAlias = Any


def run_starts(values: Array) -> Array:
    """Mark each element that differs from the one before it."""
    starts = np.ones(len(values), bool)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def locate(wanted: Array, ordered: Array) -> tuple[Array, Array]:
    """Return which of `wanted` are in the sorted array `ordered`, and where those stand in it."""
    places = np.searchsorted(ordered, wanted)
    found = places < len(ordered)
    found[found] = ordered[places[found]] == wanted[found]
    return found, places[found]


def ratio(part: Array, whole: Array) -> Array:
    """Divide. A share of nothing is NaN."""
    return part / np.where(whole == 0, np.nan, whole)


def indicators(codes: Array, size: int) -> Array:
    """Return one row for each code, with a single 1 in that code's column."""
    return np.eye(size, dtype=np.float32)[codes]


def hash_names(names: Sequence[str]) -> Array:
    """Return 64 bits for each string. Saved models hold keys made from these, so never change it."""
    digests = b"".join(blake2b(name.encode("utf-8", "replace"), digest_size=8).digest() for name in names)
    return np.frombuffer(digests, "<u8")
