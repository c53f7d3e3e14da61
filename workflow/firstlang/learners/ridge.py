"""Ridge regression on one view, with scores for texts whose authors it has not seen."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.linalg import blas, lapack

from firstlang.arrays import Array, Matrix

DENSE_SHARE = 0.03  # a feature in more of the texts than this is cheaper in a dense product
ITERATIONS = 8


@dataclass
class Problem:
    """What the views of one training set have in common."""

    targets: Array  # texts by labels
    penalties: Array  # one for each text; a larger one lets the text count for less
    authors: Array


def gram(rows: Matrix) -> Array:
    """Return the inner products of the rows. Only the lower triangle is meaningful."""
    if not sparse.issparse(rows):
        return np.asfortranarray(rows @ rows.T)
    frequent = np.bincount(rows.indices, minlength=rows.shape[1]) > DENSE_SHARE * rows.shape[0]
    rare = rows[:, np.flatnonzero(~frequent)]
    kernel = (rare @ rare.T).toarray().T
    if frequent.any():
        dense = rows[:, np.flatnonzero(frequent)].toarray()
        kernel = blas.ssyrk(1.0, dense.T, beta=1.0, c=kernel, trans=1, lower=1, overwrite_c=1)
    return kernel


def solve_exactly(rows: Matrix, problem: Problem) -> tuple[Array, Array]:
    """Return the weights, and each text's scores from the model of all the other authors."""
    kernel = gram(rows)
    kernel[np.diag_indices_from(kernel)] += problem.penalties
    factor, _ = lapack.spotrf(kernel, lower=1, overwrite_a=1)
    root, _ = lapack.strtri(factor, lower=1, overwrite_c=1)
    dual = root.T @ (root @ problem.targets)
    errors = dual / np.einsum("ij,ij->j", root, root)[:, None]
    for author in np.flatnonzero(np.bincount(problem.authors) > 1):
        own = np.flatnonzero(problem.authors == author)
        columns = root[:, own]
        errors[own] = np.linalg.solve(columns.T @ columns, dual[own])
    return rows.T @ dual, problem.targets - errors


def solve_iteratively(rows: Matrix, problem: Problem, held: Array) -> tuple[Array, Array]:
    """Return the weights, and the scores of the `held` texts from the model of the rest."""
    k = problem.targets.shape[1]
    used = np.ones((len(held), 2 * k), np.float32)
    used[held, k:] = 0
    residual = np.tile(problem.targets, 2) * used
    direction, dual, scores = residual.copy(), np.zeros_like(residual), np.zeros_like(residual)
    size = (residual**2).sum(0)
    for _ in range(ITERATIONS):
        product = rows @ (rows.T @ direction)
        image = (product + problem.penalties[:, None] * direction) * used
        step = size / ((direction * image).sum(0) + 1e-20)
        dual += step * direction
        scores += step * product
        residual -= step * image
        size, previous = (residual**2).sum(0), size
        direction = residual + size / (previous + 1e-20) * direction
    return rows.T @ dual[:, :k], scores[held, k:]
