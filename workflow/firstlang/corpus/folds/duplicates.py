"""Find copies and near-copies among texts."""

from collections.abc import Iterator, Sequence
from hashlib import blake2b

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from firstlang.arrays import Array, run_starts
from firstlang.corpus.corpus import folded

SIMILAR = 1 / 3  # of two texts' runs of three words taken together, the share that both must have (Jaccard's index)
FEWEST_SHARED = 5  # runs; fewer are a set phrase
# MinHash proposes a pair that agrees on both hashes of some band. One that is just SIMILAR does so 99% of the time.
BANDS = 40
NEIGHBOURS = 2  # each text is paired with this many of its bucket, so a large bucket costs no more for each text
TEXTS_AT_ONCE = 256
# In scripts without spaces, each character counts as a word.
SYLLABLE = r"([\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}])"


def copies(texts: Sequence[str]) -> Array:
    """Give the same code to texts that differ only in case and spacing. The order of the texts plays no part."""
    digests = b"".join(blake2b(folded(text).encode(), digest_size=8).digest() for text in texts)
    return np.unique(np.frombuffer(digests, np.uint64), return_inverse=True)[1]


def near_copies(texts: Sequence[str], same: Array) -> Array:
    """Give the same code to texts that a chain of similar pairs joins. `same` is their `copies`."""
    distinct = [texts[row] for row in np.unique(same, return_index=True)[1].tolist()]
    parts = [_runs(distinct[start : start + TEXTS_AT_ONCE]) for start in range(0, len(distinct), TEXTS_AT_ONCE)]
    runs, sizes, signatures = (np.concatenate(each) for each in zip(*parts, strict=True))
    ends = np.cumsum(sizes)

    def is_similar(one: int, other: int) -> bool:
        own, theirs = (runs[ends[text] - sizes[text] : ends[text]] for text in (one, other))
        shared = len(np.intersect1d(own, theirs, assume_unique=True))
        return bool(shared >= max(FEWEST_SHARED, SIMILAR * (len(own) + len(theirs) - shared)))

    proposed = np.unique(np.hstack(list(_proposals(signatures, np.flatnonzero(sizes >= FEWEST_SHARED)))), axis=1)
    pairs = proposed[:, np.array(list(map(is_similar, *proposed.tolist())), bool)]
    links = sparse.coo_array((np.ones(pairs.shape[1]), tuple(pairs)), shape=(len(distinct),) * 2)
    return connected_components(links, directed=False)[1][same]


def _runs(texts: Sequence[str]) -> tuple[Array, Array, Array]:
    """Return the hashes of each text's distinct runs, how many each has, and its MinHash signature (2 × BANDS)."""
    lowered = pc.utf8_lower(pa.array(texts, pa.large_string()))
    if not all(text.isascii() for text in texts):
        lowered = pc.replace_substring_regex(lowered, SYLLABLE, r" \1 ")
    split = pc.utf8_split_whitespace(lowered)
    words = pc.dictionary_encode(pc.list_flatten(split))
    bare = pc.replace_substring_regex(words.dictionary, r"\pP", "").to_numpy(zero_copy_only=False)
    codes, owners = np.asarray(words.indices), np.asarray(pc.list_parent_indices(split)).astype(np.uint64)
    is_word = (bare != "")[codes]
    hashes, owners = pd.util.hash_array(bare)[codes[is_word]], owners[is_word]
    keys = (hashes[:-2] * np.uint64(3) + hashes[1:-1]) * np.uint64(5) + hashes[2:] >> np.uint64(32)
    entries = np.sort((owners[2:] << np.uint64(32) | keys)[owners[:-2] == owners[2:]])
    entries = entries[run_starts(entries)]
    runs, sizes = entries.astype(np.uint32), np.bincount((entries >> np.uint64(32)).astype(int), minlength=len(texts))
    signatures, filled = np.zeros((len(texts), 2 * BANDS), np.uint32), np.flatnonzero(sizes)
    starts = (np.cumsum(sizes) - sizes)[filled]
    for place, multiplier in enumerate(np.random.default_rng(0).integers(2**32, size=2 * BANDS, dtype=np.uint32) | 1):
        signatures[filled, place] = np.minimum.reduceat(runs * multiplier, starts)
    return runs, sizes, signatures


def _proposals(signatures: Array, rows: Array) -> Iterator[Array]:
    """Yield pairs of rows, as 2 by n, that meet in a band and agree on enough other hashes to be worth checking."""
    for band in signatures[rows].view(np.uint64).T:
        order = np.argsort(band, kind="stable")
        for step in range(1, NEIGHBOURS + 1):
            meeting = band[order[step:]] == band[order[:-step]]
            pairs = rows[np.stack([order[:-step][meeting], order[step:][meeting]])]
            yield pairs[:, (signatures[pairs[0]] == signatures[pairs[1]]).mean(1) > SIMILAR / 2]
