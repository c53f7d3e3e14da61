"""Ridge regression on several views at once, with each view's share of the scores of authors that it has not seen.

It is solved in the dual: (K + penalty) dual = targets, where K sums the views' inner products, and a view's weights are
its rows times `dual`.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from firstlang.arrays import Array, Matrix, run_starts
from firstlang.learners.products import inner_products
from firstlang.learners.view_weighting import Scaling, SparseScaling, damped

PENALTY = 0.2  # for each view, whose rows have a length of 1
BATCH_TEXTS = 500
SWEEPS = 2  # before the held texts are scored


def gram(rows: Matrix) -> Array:
    return inner_products(rows, rows)


def _inverse(kernels: Iterable[Array], penalty: float) -> Array:
    """Invert the sum of the kernels, each with its penalty."""
    total: Array = np.zeros((), np.float32)
    for kernel in kernels:
        total = total + kernel
        total[np.diag_indices_from(total)] += penalty
    factor, _ = lapack.spotrf(total.T, lower=1, overwrite_a=1)
    lower, _ = lapack.spotri(factor, lower=1, overwrite_c=1)
    inverse = np.add(lower, lower.T, order="C")
    inverse[np.diag_indices_from(inverse)] /= 2
    return inverse


class Exact:
    """Holds out every author in turn, in closed form. Its time grows with the cube of the texts."""

    def __init__(self, targets: Array, authors: Array, penalty: float = PENALTY) -> None:
        self.targets, self.authors, self.penalty = targets, authors, penalty
        self.views: list[Matrix] = []

    def add(self, block: Matrix, scaling: Scaling, rows: Matrix = None) -> None:
        """`rows` is the scaled block, if that is at hand."""
        self.views.append(scaling.rows(block) if rows is None else rows)

    def solve(self) -> tuple[list[Array], Array]:
        """Return each view's weights, and its share of each text's scores from the model of all the other authors.

        For n texts and k labels, with K_v = X_v X_vᵀ and G = (Σ_v K_v + λI)⁻¹, the dual is A = G Y. Without the texts I
        of one author it is A − G[:, I] G[I, I]⁻¹ A[I]. View v's share of the scores is K_v A.
        """
        kernels = [gram(rows) for rows in self.views]  # each (n, n)
        inverse = _inverse(kernels, self.penalty)  # G
        dual = inverse @ self.targets  # A: (n, k)
        shares = np.stack([kernel @ dual for kernel in kernels])  # (views, n, k)
        # Taking an author out lowers every score for their label. With few authors that would drown the signal, so each
        # held-out model is shifted to give a typical stranger's text the same scores as the whole model does.
        strangers = self.authors[:, None] != self.authors
        typical = [kernel.mean(0, where=strangers) for kernel in kernels]
        for own in _texts_by_author(self.authors):  # I, for m authors of s texts each: (m, s)
            errors = np.linalg.solve(inverse[own[:, :, None], own[:, None, :]], dual[own])  # G[I, I]⁻¹ A[I]: (m, s, k)
            columns = inverse[own].transpose(0, 2, 1)  # G[:, I]: (m, n, s)
            for share, kernel, stranger in zip(shares, kernels, typical, strict=True):
                share[own] -= (kernel[own] - stranger) @ columns @ errors
        return [rows.T @ dual for rows in self.views], shares


def _texts_by_author(authors: Array) -> Iterator[Array]:
    """Yield tables with a row of texts for each author. Authors with equally many texts share a table."""
    order = np.argsort(authors, kind="stable")
    sizes = np.bincount(authors)[authors[order]]
    for size in np.unique(sizes):
        yield order[sizes == size].reshape(-1, size)


class _Plain:
    """A batch's rows of a dense view, scaled only when they are needed."""

    def __init__(self, block: Matrix, texts: Array, scaling: Scaling) -> None:
        self.block, self.texts, self.scaling = block, texts, scaling

    def rows(self) -> Matrix:
        return self.scaling.rows(self.block[self.texts])

    def scores(self, weights: Array) -> Array:
        return self.rows() @ weights

    def add_to(self, weights: Array, dual: Array) -> None:
        weights += self.rows().T @ dual


class _Packed:
    """The same for a sparse view, without the columns that the batch leaves empty. A binary cell takes two bytes."""

    def __init__(self, block: Matrix, scaling: SparseScaling) -> None:
        self.scales, self.lengths = scaling.scales_, scaling.lengths(block)
        cells = block.indices.astype(np.int64) << 16
        cells |= np.repeat(np.arange(block.shape[0], dtype=np.uint16), np.diff(block.indptr))
        self.values = np.zeros(0, np.float32) if block.dtype == bool else damped(block.tocsc().data)
        cells.sort()
        self.texts = cells.astype(np.uint16)
        cells >>= 16
        starts = np.flatnonzero(run_starts(cells))
        self.columns, self.sizes = cells[starts].astype(np.int32), np.diff(starts, append=len(cells)).astype(np.uint16)

    def rows(self) -> Matrix:
        texts, pointers = self.texts.astype(np.int32), np.zeros(len(self.sizes) + 1, np.int32)
        np.cumsum(self.sizes, out=pointers[1:])
        values = np.repeat(self.scales.take(self.columns), self.sizes)
        values /= self.lengths.take(texts)
        if len(self.values):
            values *= self.values
        return sparse.csc_array((values, texts, pointers), (len(self.lengths), len(self.columns)))

    def scores(self, weights: Array) -> Array:
        from firstlang.learners.loops import add_scores

        scores = np.zeros((len(self.lengths), weights.shape[1]), np.float32)
        add_scores(scores, self.columns, self.sizes, self.texts, self.values, self.scales, weights)
        return scores / self.lengths[:, None]

    def add_to(self, weights: Array, dual: Array) -> None:
        from firstlang.learners.loops import add_weights

        add_weights(
            weights, self.columns, self.sizes, self.texts, self.values, self.scales, dual / self.lengths[:, None]
        )


class _Batch:
    """Some training texts, few enough to solve exactly while the others stand still."""

    def __init__(self, texts: Array, targets: Array, penalty: float) -> None:
        self.texts, self.targets, self.penalty = texts, targets[texts], penalty
        self.dual = np.zeros_like(self.targets)
        self.views: list[_Plain | _Packed] = []

    @cached_property
    def inverse(self) -> Array:
        return _inverse((gram(view.rows()) for view in self.views), self.penalty)

    def shares(self, weights: Sequence[Array]) -> Array:
        pairs = zip(self.views, weights, strict=True)
        return np.stack([view.scores(weight) for view, weight in pairs])

    def improve(self, weights: Sequence[Array]) -> None:
        """Fit these texts B, in place: ΔA = (K[B, B] + λI)⁻¹ (Y[B] − X[B] W − λ A[B]), and W += X[B]ᵀ ΔA."""
        change = self.inverse @ (self.targets - self.shares(weights).sum(0) - self.penalty * len(weights) * self.dual)
        self.dual += change
        for view, weight in zip(self.views, weights, strict=True):
            view.add_to(weight, change)


class Batched:
    """Block Gauss-Seidel, with one set of held-out authors. Its time and memory grow as the corpus does."""

    def __init__(self, targets: Array, kept: Array, held: Array, penalty: float = PENALTY) -> None:
        self.n_labels = targets.shape[1]
        self.kept_batches, self.held_batches = (
            [_Batch(part, targets, penalty) for part in np.array_split(texts, -(-len(texts) // BATCH_TEXTS))]
            for texts in (kept, held)
        )
        self.widths: list[int] = []

    def add(self, block: Matrix, scaling: Scaling, rows: Matrix = None) -> None:
        self.widths.append(block.shape[1])
        for batch in self.kept_batches + self.held_batches:
            if isinstance(scaling, SparseScaling):
                batch.views.append(_Packed(block[batch.texts], scaling))
            else:
                batch.views.append(_Plain(block, batch.texts, scaling))

    def solve(self) -> tuple[list[Array], Array]:
        """Return each view's weights, and its share of the held texts' scores from the model of the kept ones."""
        weights = [np.zeros((width, self.n_labels), np.float32) for width in self.widths]
        for batch in self.kept_batches * SWEEPS:
            batch.improve(weights)
        shares = np.concatenate([batch.shares(weights) for batch in self.held_batches], axis=1)
        # The held texts join late, which saves training a second model.
        for batch in self.held_batches + self.kept_batches:
            batch.improve(weights)
        return weights, shares
