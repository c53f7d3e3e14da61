"""Inner products between texts, which both ridge regression and the SVM are solved from."""

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix

DENSE_SHARE = 0.13  # a feature in more of the texts than this is cheaper in a dense product
DENSE_CELLS = 1 << 23  # the most that are filled in at once


def inner_products(first: Matrix, second: Matrix) -> Array:
    """Return first × secondᵀ, for two matrices of texts by features."""
    if not sparse.issparse(first):
        return first @ second.T
    from firstlang.learners.loops import add_rare_products

    rows, columns, is_symmetric = first.tocsr(), second.tocsc(), first is second
    products, most = np.zeros((first.shape[0], second.shape[0]), rows.dtype), int(DENSE_SHARE * second.shape[0])
    add_rare_products(products, arrays_of(rows), arrays_of(columns), most, is_symmetric)
    frequent, step = np.flatnonzero(np.diff(columns.indptr) > most), max(DENSE_CELLS // max(*products.shape, 1), 1)
    for chosen in (frequent[start : start + step] for start in range(0, len(frequent), step)):
        dense = columns[:, chosen].toarray()
        products += (dense if is_symmetric else rows[:, chosen].toarray()) @ dense.T
    return products


def arrays_of(matrix: Matrix) -> tuple[Array, Array, Array]:
    """One type of index, so that a loop is compiled only once."""
    return matrix.indptr.astype(np.int32, copy=False), matrix.indices.astype(np.int32, copy=False), matrix.data
