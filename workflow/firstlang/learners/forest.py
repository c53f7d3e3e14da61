"""A random forest. It is kept and applied as plain arrays, so that it needs no pickle."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.component import storable
from firstlang.learners.joined import JoinedLearner

Tree = list[Array]  # for each node: its feature, threshold, right child (-1 in a leaf) and share of each label


@storable("forest")
@dataclass
class Forest(JoinedLearner):
    gives_probabilities: ClassVar[bool] = True
    seed: int
    trees: int
    split_features: int | None

    def fit_matrix(self, matrix: Matrix, labels: Array) -> None:
        from firstlang.learners.trees import Cells, grow

        self.floor_ = np.minimum(matrix.min(0).toarray().ravel(), 0)
        tried = min(self.split_features or max(math.isqrt(matrix.shape[1]), 1), matrix.shape[1])
        columns = self._raised(matrix)
        columns.eliminate_zeros()
        rows, order = (
            columns.tocsr(),
            np.lexsort((-columns.data, np.repeat(np.arange(matrix.shape[1]), np.diff(columns.indptr)))),
        )
        by_text = Cells(rows.indptr.astype(np.int32), rows.indices.astype(np.int32), rows.data)
        by_feature = Cells(
            columns.indptr.astype(np.int32), columns.indices[order].astype(np.int32), columns.data[order]
        )
        seeds, codes = (
            np.random.default_rng(self.seed).integers(2**31, size=self.trees).tolist(),
            labels.astype(np.int64),
        )
        grown = (grow(by_text, by_feature, codes, tried, seed) for seed in seeds)
        self.trees_ = [[*splits, shares.astype(np.float16)] for *splits, shares in grown]  # nearly every leaf is 0 or 1

    def score_matrix(self, matrix: Matrix) -> Array:
        raised, shares = self._raised(matrix), np.zeros((matrix.shape[0], self.trees_[0][3].shape[1]))
        for tree in self.trees_:
            _, _, right, values = tree
            nodes, leaves = np.zeros(len(shares), int), np.flatnonzero(right < 0)
            for texts, turned_at in _right_turns(tree, raised):
                nodes[texts] = right[turned_at]
            shares += values[leaves[np.searchsorted(leaves, nodes)]]
        return shares / shares.sum(1, keepdims=True)

    def explain_matrix(self, matrix: Matrix, predicted: Array) -> Matrix:
        """Credit a feature with the rise in the label's share wherever the text's value of it turned the path."""
        raised, pushes = self._raised(matrix), sparse.csr_array(matrix.shape)
        for tree in self.trees_:
            features, _, right, values = tree
            if turns := list(_right_turns(tree, raised)):
                texts, nodes = np.hstack(turns)
                rise = values[right[nodes], predicted[texts]].astype(float) - values[nodes, predicted[texts]]
                pushes += sparse.csr_array((rise, (texts, features[nodes])), shape=matrix.shape)
        return pushes / len(self.trees_)

    def _raised(self, matrix: Matrix) -> Matrix:
        """Lift negative columns, so that every threshold is above zero and an absent feature always leads left."""
        return sparse.csc_array(matrix.toarray() - self.floor_ if self.floor_.any() else matrix, dtype=np.float32)


def _right_turns(tree: Tree, matrix: Matrix) -> Iterator[tuple[Array, Array]]:
    """Follow all texts down a tree, yielding those that turn right once more, and the nodes where they do.

    Trees over words are thousands of nodes deep, but a text has few words. A left child is always the next node, so a
    text can skip ahead to the next node that would send it right, unless a leaf comes first.
    """
    features, thresholds, right, _ = tree
    inner, leaves = np.flatnonzero(right >= 0), np.flatnonzero(right < 0)
    tested = matrix[:, features[inner]].tocsr().tocoo()
    nodes = inner[tested.col]
    turns = (tested.row.astype(np.int64) * len(right) + nodes)[tested.data > thresholds[nodes]]
    turns = np.append(turns, np.iinfo(np.int64).max)
    texts, at = np.arange(matrix.shape[0]), np.zeros(matrix.shape[0], int)
    while True:
        next_turn = turns[np.searchsorted(turns, texts * len(right) + at)] - texts * len(right)
        moving = next_turn < leaves[np.searchsorted(leaves, at)]
        if not moving.any():
            return
        texts, at = texts[moving], right[next_turn[moving]]
        yield texts, next_turn[moving]
