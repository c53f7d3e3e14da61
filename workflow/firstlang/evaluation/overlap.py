"""Find copies and near-copies, and count what stands on both sides of a split or a fold."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
import regex
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from firstlang.arrays import Array, Matrix, run_starts
from firstlang.corpus.corpus import Corpus, folded
from firstlang.corpus.design import Design
from firstlang.patterns import ngrams
from firstlang.patterns.views import LAYERS

SIMILAR = 0.5  # of two texts' three-word runs taken together, the share that both must have
BANDS, HASHES_IN_BAND = 40, 3  # a pair that is just SIMILAR meets in some band 99.5% of the time
NEIGHBOURS = 2  # each text is paired with this many of its bucket, so a large bucket costs no more for each text
PAIRS_AT_ONCE = 10_000
SYLLABLE = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


def copies(texts: Sequence[str]) -> Array:
    """Give the same code to texts that differ only in case and spacing."""
    codes: dict[str, int] = {}
    return np.array([codes.setdefault(folded(text), len(codes)) for text in texts], np.int64)


def near_copies(texts: Sequence[str]) -> Array:
    """Give the same code to texts that a chain of similar pairs joins. MinHash proposes pairs; each is then checked."""
    spaced = [text if text.isascii() else SYLLABLE.sub(r" \g<0> ", text) for text in texts]
    features = ngrams.extract(LAYERS["words"](spaced), [(0, 1, 2)])
    runs, n = features.matrix, len(texts)
    proposed = np.unique(np.concatenate([first * n + second for first, second in _proposals(runs, features.keys)]))
    first, second = np.divmod(proposed, n)
    similar = np.zeros(len(proposed), bool)
    for start in range(0, len(proposed), PAIRS_AT_ONCE):
        batch = slice(start, start + PAIRS_AT_ONCE)
        similar[batch] = _jaccard(runs[first[batch]], runs[second[batch]]) >= SIMILAR
    links = sparse.coo_array((similar[similar], (first[similar], second[similar])), shape=(n, n))
    return connected_components(links, directed=False)[1]


def _proposals(runs: Matrix, keys: Array) -> Iterator[tuple[Array, Array]]:
    rows = np.flatnonzero(np.diff(runs.indptr))
    hashes = keys.astype(np.uint32)[runs.indices]
    multipliers = np.random.default_rng(0).integers(2**32, size=(BANDS, HASHES_IN_BAND), dtype=np.uint32) | 1
    for band in multipliers:
        buckets = np.zeros(len(rows), np.uint64)
        for multiplier in band:
            hashes *= multiplier
            buckets = buckets * ngrams.MIXER + np.minimum.reduceat(hashes, runs.indptr[rows])
        order = np.argsort(buckets, kind="stable")
        for step in range(1, NEIGHBOURS + 1):
            same = buckets[order[step:]] == buckets[order[:-step]]
            yield rows[order[:-step][same]], rows[order[step:][same]]


def _jaccard(first: Matrix, second: Matrix) -> Array:
    both = np.diff(first.multiply(second).indptr)
    return both / (np.diff(first.indptr) + np.diff(second.indptr) - both)


def mixed(families: Array, sides: Array) -> Array:
    """Mark each text whose family stands on more than one side."""
    codes = np.unique(sides, return_inverse=True)[1]
    order = np.lexsort((codes, families))
    crossing = ~run_starts(families[order]) & run_starts(codes[order])
    return np.isin(families, families[order][crossing])


def count_overlap(corpus: Corpus, design: Design) -> pd.DataFrame:
    """Count the texts that have a duplicate, a near-duplicate or their author elsewhere. NA means "cannot tell"."""
    texts = corpus.table["text"].tolist()
    same = copies(texts)
    similar = near_copies([texts[row] for row in np.unique(same, return_index=True)[1]])[same]
    # Near-duplicates are families of two or more different texts; a text that has only exact copies is not one.
    similar = np.where(mixed(similar, same), similar, len(texts) + np.arange(len(texts)))
    folds = design.folds["cv"]
    has_split, rows = len(np.unique(design.splits)) > 1, []
    for kind, families in (("duplicates", same), ("near-duplicates", similar), ("authors", design.authors)):
        known = kind != "authors" or corpus.about["has_authors"]
        rows.append(
            {
                "kind": kind,
                "texts": (np.bincount(families)[families] > 1).sum() if known else None,
                "across_split": mixed(families, design.splits).sum() if known and has_split else None,
                "across_folds": mixed(families[folds != ""], folds[folds != ""]).sum() if known else None,
            }
        )
    return pd.DataFrame(rows).astype(dict.fromkeys(("texts", "across_split", "across_folds"), "Int64"))
