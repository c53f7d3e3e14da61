"""Inner products between texts, which both ridge regression and the SVM are solved from."""

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix

DENSE_SHARE = 0.04  # a feature in more of the texts than this is cheaper in a dense product
DENSE_CELLS = 1 << 23  # the most that are filled in at once


def inner_products(first: Matrix, second: Matrix) -> Array:
    """Return first × secondᵀ, for two matrices of texts by features."""
    if not sparse.issparse(first):
        return first @ second.T
    left = first.T.tocsr()
    right = left if second is first else second.T.tocsr()
    is_frequent = np.diff(right.indptr) > DENSE_SHARE * second.shape[0]
    rare, frequent = np.flatnonzero(~is_frequent), np.flatnonzero(is_frequent)
    right_rare = right[rare]
    products = ((right_rare if left is right else left[rare]).T.tocsr() @ right_rare).toarray()
    step = max(DENSE_CELLS // max(first.shape[0], second.shape[0], 1), 1)
    for start in range(0, len(frequent), step):
        dense = right[frequent[start : start + step]].toarray()
        products += (dense if left is right else left[frequent[start : start + step]].toarray()).T @ dense
    return products
