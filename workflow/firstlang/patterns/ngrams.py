"""Find every n-gram of a corpus at once, with array operations.

A feature's key is a hash of its symbols, so it is the same in every corpus. A model needs no vocabulary beyond its
keys, and no text can change another text's features. Keys are part of the model format: never change the hashing.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, hash_names, locate, run_starts
from firstlang.patterns.catalog import Offsets
from firstlang.patterns.features import Features

# A 44-bit key and a text's number share one integer, so that a single sort groups and orders them.
TEXT_BITS = np.uint64(20)
MIXER = np.uint64(0x9E3779B97F4A7C15)
ABSENT = -1
POSITIONS_AT_ONCE = 1 << 16  # so that the hashing stays in the processor's cache
ENTRIES_AT_ONCE = 1 << 22  # to sort: so that time and memory grow no faster than the corpus

Parts = list[tuple[int, int]]  # for each symbol of an n-gram: which of the layer's arrays has it, and at what offset


@dataclass
class Layer:
    """The symbols of a corpus, one position after another."""

    names: Sequence[str]
    symbols: list[Array]  # codes into `names`; a further array gives some positions a second symbol, others ABSENT
    text_lengths: Array  # positions in each text
    sentence_lengths: Array  # positions in each stretch that no n-gram may leave
    joiner: str = " "
    gap: str = ""  # stands for a skipped symbol in a feature's name, if anything does


def extract(layer: Layer, shapes: Sequence[Offsets], count: bool = False) -> Features:
    """Return the presence, or the count, of each n-gram. A shape is offsets from its first symbol, such as (0, 2)."""
    walk = _Walk(layer, shapes)
    bounds = np.append(0, np.cumsum(layer.text_lengths, dtype=np.int64))
    pieces = []
    for first, last in pairwise(_cuts(bounds * walk.per_position)):
        begin, end = bounds[first], bounds[last]
        texts = np.repeat(np.arange(last - first, dtype=np.uint32), layer.text_lengths[first:last])
        entries, filled = np.empty((end - begin) * walk.per_position, np.uint64), 0
        for keys, starts, _ in walk.occurrences(begin, end):
            entries[filled : filled + len(keys)] = keys << TEXT_BITS | texts[starts - begin]
            filled += len(keys)
        pieces.append(_tabulate(entries[:filled], last - first, count))
    return pieces[0] if len(pieces) == 1 else _joined(pieces)


def describe(layer: Layer, shapes: Sequence[Offsets], wanted: Array) -> dict[int, str]:
    """Spell out those of the keys that occur in the layer."""
    names: dict[int, str] = {}
    missing = np.unique(wanted)
    for keys, starts, parts in _Walk(layer, shapes).occurrences(0, len(layer.symbols[0])):
        if not len(missing):
            break
        order = np.argsort(keys)
        found, places = locate(missing, keys[order])
        for key, start in zip(missing[found].tolist(), starts[order[places]], strict=True):
            symbols = {offset: layer.names[layer.symbols[choice][start + offset]] for choice, offset in parts}
            offsets = range(max(symbols) + 1) if layer.gap else symbols
            names[key] = layer.joiner.join(symbols.get(offset, layer.gap) for offset in offsets)
        missing = missing[~found]
    return names


def share_out(layer: Layer, shapes: Sequence[Offsets], amounts: Features) -> Array:
    """Split each text's amount for each key evenly among the key's occurrences, and then among their symbols.

    Return what each position gets. Spaces get nothing, unless an n-gram has nothing else.
    """
    cells, given = amounts.matrix.tocoo(), np.zeros(len(layer.symbols[0]))
    key_bits = np.uint64(64) - TEXT_BITS  # with the text first, one search after another stays in the same place
    wanted = cells.row.astype(np.uint64) << key_bits | amounts.keys[cells.col]
    order, texts = np.argsort(wanted), np.repeat(np.arange(cells.shape[0], dtype=np.uint64), layer.text_lengths)
    says = np.array([1e-6 if name.isspace() else 1 for name in layer.names], float)[layer.symbols[0]]
    occurrences, wanted = [], wanted[order]
    for keys, starts, parts in _Walk(layer, shapes).occurrences(0, len(given)):
        found, cell = locate(texts[starts] << key_bits | keys, wanted)
        occurrences.append((cell, starts[found, None] + [offset for _, offset in parts]))
    counts = sum((np.bincount(cell, minlength=len(wanted)) for cell, _ in occurrences), np.zeros(len(wanted)))
    each = cells.data[order] / np.maximum(counts, 1)
    for cell, positions in occurrences:
        own = says[positions]
        np.add.at(given, positions.ravel(), (own * (each[cell] / own.sum(1))[:, None]).ravel())
    return given


class _Walk:
    """Hashes the n-grams of a layer."""

    def __init__(self, layer: Layer, shapes: Sequence[Offsets]) -> None:
        self.symbols, self.shapes = layer.symbols, shapes
        self.hashes = hash_names(layer.names)
        self.sentence_ends = np.cumsum(layer.sentence_lengths, dtype=np.int64)
        self.per_position = sum(len(layer.symbols) ** len(shape) for shape in shapes)

    def occurrences(self, begin: int, end: int) -> Iterator[tuple[Array, Array, Parts]]:
        """Yield batches of the n-grams that start between two positions: their keys, starts and parts."""
        reach = max(shape[-1] for shape in self.shapes)
        for low in range(begin, end, POSITIONS_AT_ONCE):
            size = min(POSITIONS_AT_ONCE, end - low)
            room = self._room(low, low + size)
            # Past the corpus's end, resize repeats symbols. No n-gram that has room reads them.
            codes = [np.resize(symbols[low : low + size + reach], size + reach) for symbols in self.symbols]
            hashes = [self.hashes.take(code) for code in codes]
            for shape in self.shapes:
                for choices in product(range(len(codes)), repeat=len(shape)):
                    parts = list(zip(choices, shape, strict=True))
                    keys, exists = np.zeros(size, np.uint64), room > shape[-1]
                    for choice, offset in parts:
                        keys ^= keys >> np.uint64(29)
                        keys += hashes[choice][offset : offset + size]
                        keys *= MIXER
                        exists &= codes[choice][offset : offset + size] != ABSENT
                    starts = np.flatnonzero(exists)
                    yield keys[starts] >> TEXT_BITS, starts + low, parts

    def _room(self, low: int, high: int) -> Array:
        """Return how far each position is from the end of its sentence."""
        first, last = np.searchsorted(self.sentence_ends, [low, high - 1], "right")
        ends = self.sentence_ends[first : last + 1]
        return np.repeat(ends, np.diff(np.minimum(ends, high), prepend=low)) - np.arange(low, high)


def _cuts(entries_before: Array) -> list[int]:
    """Return the bounds of runs of texts that are quick to sort, and few enough to number in TEXT_BITS."""
    n_texts = len(entries_before) - 1
    full = np.flatnonzero(run_starts(entries_before[:-1] // ENTRIES_AT_ONCE))
    return [*sorted({0, *full.tolist(), *range(0, n_texts, 1 << int(TEXT_BITS))}), n_texts]


def _tabulate(entries: Array, n_texts: int, count: bool) -> Features:
    """Turn (key, text) entries into a matrix."""
    entries.sort()
    first = np.flatnonzero(run_starts(entries))
    values = np.diff(first, append=len(entries)).astype(np.float32) if count else np.ones(len(first), bool)
    entries = entries[first]
    rows = entries.astype(np.int32)
    rows &= (1 << int(TEXT_BITS)) - 1
    entries >>= TEXT_BITS
    column_starts = np.flatnonzero(run_starts(entries))
    pointers = np.append(column_starts, len(rows)).astype(np.int32)
    matrix = sparse.csc_array((values, rows, pointers), shape=(n_texts, len(column_starts)))
    return Features(matrix.tocsr(), entries[column_starts])


def _joined(pieces: list[Features]) -> Features:
    """Put the pieces' texts one below another, with a column for every key."""
    keys = np.concatenate([piece.keys for piece in pieces])
    keys.sort()
    keys = keys[run_starts(keys)]
    for piece in pieces:
        matrix, columns = piece.matrix, np.searchsorted(keys, piece.keys).astype(np.int32)
        shape = matrix.shape[0], len(keys)
        piece.matrix = sparse.csr_array((matrix.data, columns.take(matrix.indices), matrix.indptr), shape=shape)
    return Features(sparse.vstack([piece.matrix for piece in pieces], format="csr"), keys)
