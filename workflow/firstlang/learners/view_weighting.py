"""What `stack` reads off the counts of one view: how to scale it, a naive Bayes model, and the labels' centroids.

All of an author's texts count as one document, so one person's habit does not pass for the habit of an L1.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, indicators
from firstlang.component import storable
from firstlang.learners.products import arrays_of

PADDING = 0.25  # of the median text's squared length: a very short text is weak evidence, so it stays below length 1
DENSE_LENGTH = 3.0  # of a dense view's rows; saved models depend on it
DENSE_SAMPLE = 4000  # texts, enough for each column's mean and spread
SMOOTHING = 0.3  # authors added to each count, for a label of average size


@dataclass
class Usage:
    """Who uses the features of one view."""

    counts: Array  # features by labels: how many authors
    author_totals: Array  # for each text, how many features its author uses
    n_authors: int

    @classmethod
    def count(cls, block: Matrix, labels: Array, authors: Array) -> Self:
        """Authors are numbered from 0, and each has one label."""
        texts = np.arange(len(authors), dtype=np.int32)
        if authors.max() < texts[-1]:
            block = sparse.csr_array((np.ones(len(texts), bool), (authors.astype(np.int32), texts))) @ (block != 0)
            labels, texts = labels[np.unique(authors, return_index=True)[1]], authors
        counts = np.empty((block.shape[1], labels.max() + 1), np.float32)
        for label in range(counts.shape[1]):
            counts[:, label] = np.bincount(block[labels == label].indices, minlength=block.shape[1])
        return cls(counts, np.diff(block.indptr)[texts], block.shape[0])

    def bayes(self, rows: Matrix, labels: Array, texts: Array) -> tuple[Array, Array]:
        """Return naive Bayes weights, and the scores of some training texts with their author's counts taken out."""
        totals = self.counts.sum(0, dtype=np.float64) + 1
        unit = totals.mean() / SMOOTHING
        weights = np.log1p(self.counts * (unit / totals).astype(np.float32))
        scores, sizes = rows @ weights, np.diff(rows.indptr)
        others = self.counts[rows.indices, np.repeat(labels, sizes)] - 1
        others *= np.repeat((unit / (totals[labels] - self.author_totals[texts])).astype(np.float32), sizes)
        scores[np.arange(len(labels)), labels] = _like(rows, rows.data * np.log1p(others)).sum(1)
        return weights, scores


@storable("sparse-scaling")
@dataclass
class SparseScaling:
    """Weighs each feature by its inverse document frequency, and brings texts to a length near 1."""

    def fit(self, block: Matrix, usage: Usage) -> Self:
        self.scales_ = 1 + np.log((1 + usage.n_authors) / (1 + usage.counts.sum(1)))
        sample = self._weighted(block[:: 1 + block.shape[0] // 1000])
        self.padding_ = PADDING * float(np.median(_squared_lengths(sample))) + 1e-9
        return self

    def rows(self, block: Matrix) -> Matrix:
        rows = self._weighted(block)
        rows.data /= np.repeat(self._divisors(rows), np.diff(rows.indptr))
        return rows

    def lengths(self, block: Matrix) -> Array:
        """Return what `rows` divides each text by."""
        return self._divisors(self._weighted(block))

    def _divisors(self, weighted: Matrix) -> Array:
        return np.sqrt((_squared_lengths(weighted) + self.padding_) / (1 + PADDING))

    def _weighted(self, block: Matrix) -> Matrix:
        values = self.scales_.take(block.indices)
        if block.dtype != bool:
            values *= damped(block.data)
        return _like(block, values)


@storable("dense-scaling")
@dataclass
class DenseScaling:
    """Centres each column, evens out their spreads in part, and brings texts to the same length."""

    def fit(self, block: Array) -> Self:
        block = block[:: 1 + len(block) // DENSE_SAMPLE].astype(np.float32)
        spreads = block.std(0)
        typical = spreads.sum() / max(len(spreads), 1)
        self.centres_, self.scales_ = block.mean(0), 1 / (spreads + typical + 1e-9)
        return self

    def rows(self, block: Array) -> Array:
        rows = ((block - self.centres_) * self.scales_).astype(np.float32, copy=False)
        rows /= np.linalg.norm(rows, axis=1, keepdims=True) / DENSE_LENGTH + 1e-9
        return rows


Scaling = SparseScaling | DenseScaling


def damped(counts: Array) -> Array:
    """Take square roots, so that no frequent feature drowns the rest."""
    return (np.sign(counts) * np.sqrt(np.abs(counts))).astype(np.float32, copy=False)


def centroids(rows: Matrix, labels: Array, authors: Array, held: Array) -> tuple[Array, Array]:
    """Return each label's mean row, features by labels, and its products with the held texts' rows.

    For a held text x of author a and label c, the mean of c is taken without a: x · (S_c − S_a) / (n_c − n_a), where S
    sums rows and n counts them. `held` has whole authors.
    """
    sizes, own, writers = np.bincount(labels), labels[held], np.unique(authors[held], return_inverse=True)[1]
    sums = rows.T @ indicators(labels, len(sizes))  # (features, labels)
    kept = rows if np.array_equal(held, np.arange(len(labels))) else rows[held]
    products = kept @ sums  # (held, labels)
    scores, others = products / sizes, sizes[own] - np.bincount(writers)[writers]
    texts = np.arange(len(held))
    scores[texts, own] = (products[texts, own] - _with_own_author(kept, writers)) / np.maximum(others, 1)
    return (sums / sizes).astype(np.float32), scores.astype(np.float32)


def _with_own_author(rows: Matrix, authors: Array) -> Array:
    """Return x · S_a for each row x."""
    if authors.max() == len(authors) - 1:
        return _squared_lengths(rows)
    from firstlang.learners.loops import add_own_products

    products, bounds = np.zeros(len(authors), np.float32), np.append(0, np.cumsum(np.bincount(authors)))
    add_own_products(products, arrays_of(rows), np.argsort(authors, kind="stable"), bounds, rows.shape[1])
    return products


def _like(matrix: Matrix, values: Array) -> Matrix:
    """Return a matrix with other values in the same cells."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), shape=matrix.shape)


def _squared_lengths(rows: Matrix) -> Array:
    return _like(rows, rows.data**2).sum(1)
