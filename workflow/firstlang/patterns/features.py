"""One pattern's features for some texts."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, locate
from firstlang.files import replacing


@dataclass
class Features:
    matrix: Matrix  # texts by features; of type bool where the pattern is binary
    keys: Array  # one for each column, ascending

    def columns(self, chosen: Array) -> "Features":
        return Features(self.matrix[:, chosen], self.keys[chosen])

    def aligned(self, keys: Array) -> Matrix:
        """Return the matrix with one column for each of `keys`, which ascend. An unseen key's column is empty."""
        if not sparse.issparse(self.matrix):
            return self.matrix if len(keys) == len(self.keys) else self.matrix[:, locate(keys, self.keys)[1]]
        found, places = locate(self.keys, keys)
        known = self.matrix[:, np.flatnonzero(found)]
        columns = places.astype(known.indices.dtype)[known.indices]
        return sparse.csr_array((known.data, columns, known.indptr), shape=(known.shape[0], len(keys)))

    def save(self, path: Path) -> None:
        matrix = self.matrix
        arrays = {"keys": self.keys, "data": matrix}
        if sparse.issparse(matrix):
            arrays |= {"data": matrix.data, "indices": matrix.indices, "indptr": matrix.indptr}
        with replacing(path) as partial:
            np.savez(partial, allow_pickle=False, **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            keys, matrix = saved["keys"], saved["data"]
            if "indptr" in saved:
                pointers = saved["indptr"]
                matrix = sparse.csr_array((matrix, saved["indices"], pointers), shape=(len(pointers) - 1, len(keys)))
        return cls(matrix, keys)
