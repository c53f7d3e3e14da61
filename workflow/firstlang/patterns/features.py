"""One pattern's features for some texts."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, locate
from firstlang.files import replacing

CELLS_AT_ONCE = 1 << 22
PACKED_FROM = 60_000_000  # cells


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
        with replacing(path) as partial:
            partial.write_bytes(self.packed())

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls.unpacked(path.read_bytes())

    def packed(self) -> Any:
        """Return a sparse matrix as Parquet, which keeps only the gaps between numbers that ascend."""
        import pyarrow as pa
        from pyarrow import parquet

        arrays = {"keys": self.keys, "indptr": self.matrix.indptr, "indices": self.matrix.indices}
        gaps = {f"{name}.list.element": "DELTA_BINARY_PACKED" for name in arrays}
        arrays |= {} if self.matrix.dtype == bool else {"data": self.matrix.data}
        pieces = self.matrix.nnz // CELLS_AT_ONCE + 1  # each is a row of lists
        cuts = {name: np.linspace(0, len(own), pieces + 1, dtype=np.int64) for name, own in arrays.items()}
        table = pa.table({name: pa.LargeListArray.from_arrays(cuts[name], own) for name, own in arrays.items()})
        file, options = pa.BufferOutputStream(), {"use_dictionary": False, "write_statistics": False}
        parquet.write_table(table, file, row_group_size=1, column_encoding=gaps, compression="zstd", **options)
        return file.getvalue()

    @classmethod
    def unpacked(cls, content: Any) -> Self:
        from pyarrow import BufferReader, parquet

        file = parquet.ParquetFile(BufferReader(content))
        rows = [file.read_row_group(row, use_threads=False) for row in range(file.num_row_groups)]
        saved = {
            name: np.concatenate([row[name][0].values.to_tensor() for row in rows]) for name in rows[0].column_names
        }
        indices, pointers = saved["indices"], saved["indptr"]
        data = saved["data"] if "data" in saved else np.ones(len(indices), bool)
        return cls(sparse.csr_array((data, indices, pointers), (len(pointers) - 1, len(saved["keys"]))), saved["keys"])


class FeatureStore(Mapping[str, Features]):
    """Features by pattern. Those of a very large corpus wait packed, in a quarter of the memory."""

    def __init__(self) -> None:
        self._held: dict[str, Any] = {}

    def add(self, pattern: str, features: Features) -> None:
        is_large = sparse.issparse(features.matrix) and features.matrix.nnz > PACKED_FROM
        self._held[pattern] = features.packed() if is_large else features

    def __getitem__(self, pattern: str) -> Features:
        held = self._held[pattern]
        return held if isinstance(held, Features) else Features.unpacked(held)

    def __iter__(self) -> Iterator[str]:
        return iter(self._held)

    def __len__(self) -> int:
        return len(self._held)
