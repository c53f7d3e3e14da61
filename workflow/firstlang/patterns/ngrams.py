"""Find every n-gram of a corpus at once, with array operations.

A feature's key is a hash of its symbols, so it is the same in every corpus. A model needs no vocabulary beyond its
keys, and no text can change another text's features. Keys are part of the model format: never change the hashing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from hashlib import blake2b
from itertools import product

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, locate, run_starts
from firstlang.patterns.features import Features

# A 44-bit key and a text's number share one integer, so that a single sort groups and orders them.
TEXT_BITS = np.uint64(20)
MIXER = np.uint64(0x9E3779B97F4A7C15)
ABSENT = -1
POSITIONS_AT_ONCE = 1 << 16  # so that the hashing stays in the processor's cache

Offsets = tuple[int, ...]


def hash_names(names: Sequence[str]) -> Array:
    digests = b"".join(blake2b(name.encode("utf-8", "replace"), digest_size=8).digest() for name in names)
    return np.frombuffer(digests, "<u8")


@dataclass
class Layer:
    """The symbols of a corpus, one position after another."""

    names: Sequence[str]
    symbols: list[Array]  # codes into `names`; a further array gives some positions a second symbol, others ABSENT
    text_lengths: Array  # positions in each text
    sentence_lengths: Array  # positions in each stretch that no n-gram may leave
    joiner: str = " "


def extract(layer: Layer, shapes: Sequence[Offsets], count: bool = False) -> Features:
    """Return the presence, or the count, of each n-gram. A shape holds offsets from its first symbol, such as (0, 2)."""
    entries = np.empty(sum(len(layer.symbols) ** len(s) for s in shapes) * len(layer.symbols[0]), np.uint64)
    texts = np.repeat(np.arange(len(layer.text_lengths), dtype=np.uint32), layer.text_lengths)
    filled = 0
    for keys, starts, _ in _occurrences(layer, shapes):
        entries[filled : filled + len(keys)] = keys << TEXT_BITS | texts[starts]
        filled += len(keys)
    entries = entries[:filled]
    entries.sort()
    return _tabulate(entries, len(layer.text_lengths), count)


def describe(layer: Layer, shapes: Sequence[Offsets], wanted: Array) -> dict[int, str]:
    """Spell out those of the keys that occur in the layer."""
    names: dict[int, str] = {}
    missing = np.unique(wanted)
    for keys, starts, parts in _occurrences(layer, shapes):
        if not len(missing):
            break
        distinct, first = np.unique(keys, return_index=True)
        found, places = locate(missing, distinct)
        for key, start in zip(missing[found].tolist(), starts[first[places]], strict=True):
            names[key] = layer.joiner.join(layer.names[symbols[start + offset]] for symbols, offset in parts)
        missing = missing[~found]
    return names


def _occurrences(layer: Layer, shapes: Sequence[Offsets]) -> Iterator[tuple[Array, Array, list[tuple[Array, int]]]]:
    """Yield batches of n-grams: their keys, their first positions, and where to read each of their symbols."""
    hashes = hash_names(layer.names)
    ends = np.cumsum(layer.sentence_lengths)
    for begin in range(0, len(layer.symbols[0]), POSITIONS_AT_ONCE):
        positions = np.arange(begin, min(begin + POSITIONS_AT_ONCE, len(layer.symbols[0])))
        room = ends[np.searchsorted(ends, positions, "right")] - positions
        for shape in shapes:
            fitting = positions[room > shape[-1]]
            for choice in product(layer.symbols, repeat=len(shape)):
                parts, starts = list(zip(choice, shape, strict=True)), fitting
                for symbols, offset in parts:
                    if symbols is not layer.symbols[0]:
                        starts = starts[symbols[starts + offset] != ABSENT]
                keys = np.zeros(len(starts), np.uint64)
                for symbols, offset in parts:
                    keys ^= keys >> np.uint64(29)
                    keys += hashes[symbols[offset:][starts]]
                    keys *= MIXER
                yield keys >> TEXT_BITS, starts, parts


def _tabulate(entries: Array, n_texts: int, count: bool) -> Features:
    """Turn sorted (key, text) entries into a matrix."""
    first = run_starts(entries)
    values = np.diff(np.flatnonzero(first), append=len(first)).astype(np.float32) if count else None
    entries = entries[first]
    rows = entries.astype(np.int32)
    rows &= (1 << int(TEXT_BITS)) - 1
    entries >>= TEXT_BITS
    column_starts = np.flatnonzero(run_starts(entries))
    keys = entries[column_starts]
    pointers = np.append(column_starts, len(rows)).astype(np.int32)
    del entries, first
    data = np.ones(len(rows), bool) if values is None else values
    return Features(sparse.csc_array((data, rows, pointers), shape=(n_texts, len(keys))).tocsr(), keys)
