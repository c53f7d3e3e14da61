"""Our own learner: ridge regression and naive Bayes on every view, under a model fitted to held-out authors."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, indicators
from firstlang.component import storable
from firstlang.learners import combiner, ridge
from firstlang.learners.base import Blocks, Learner
from firstlang.learners.view_weighting import DenseScaling, Scaling, SparseScaling, Usage

EXACT_UP_TO = 3000  # texts; beyond, the cubic cost of the exact solution takes over
HELD_TEXTS = 6000  # enough for the second level


@dataclass
class FirstLevel:
    """The base learners. Arrays of `shares` are methods by views by texts by labels."""

    scalings: list[Scaling]
    weights: list[list[Array]]  # for each method and view, features by labels
    held: Array  # the training texts that have `held_shares`, from models that never saw their authors
    held_shares: Array

    @classmethod
    def fit(cls, blocks: Blocks, labels: Array, authors: Array, seed: int) -> Self:
        targets = indicators(labels, labels.max() + 1)
        targets -= targets.mean(0)
        solver: ridge.Exact | ridge.Batched
        if len(labels) <= EXACT_UP_TO:
            solver = ridge.Exact(targets, authors)
        else:
            solver = ridge.Batched(targets, *_hold_out(labels, authors, seed))
        scalings, bayes = [], []
        for block in blocks:
            scaling, *estimate = _read_view(block, labels, authors, solver.held)
            solver.add(block, scaling)
            scalings.append(scaling)
            bayes.append(estimate)
        weights, shares = solver.solve()
        bayes_weights, bayes_shares = zip(*bayes, strict=True)
        return cls(scalings, [weights, list(bayes_weights)], solver.held, np.array([shares, bayes_shares]))

    def shares(self, blocks: Blocks) -> Array:
        views = [scaling.rows(block) for scaling, block in zip(self.scalings, blocks, strict=True)]
        return np.array([[rows @ w for rows, w in zip(views, method, strict=True)] for method in self.weights])


def _read_view(block: Matrix, labels: Array, authors: Array, held: Array) -> tuple[Scaling, Array, Array]:
    """Return the view's scaling, its naive Bayes weights, and their scores of the held texts."""
    if not sparse.issparse(block):  # it has nothing to count
        k = labels.max() + 1
        return DenseScaling().fit(block), np.zeros((block.shape[1], k), "f4"), np.zeros((len(held), k), "f4")
    usage = Usage.count(block, labels, authors)
    scaling = SparseScaling().fit(block, usage)
    return scaling, *usage.bayes(scaling.rows(block[held]), labels[held], held)


def _number_authors(labels: Array, authors: Array) -> Array:
    """Number the authors from 0. A label's only author cannot be held out, so each of those texts stands alone."""
    k, numbers = labels.max() + 1, np.unique(authors, return_inverse=True)[1]
    pairs = numbers * k + labels  # so that each has one label
    has_company = np.bincount(np.unique(pairs) % k)[labels] > 1
    return np.unique(np.where(has_company, pairs, -1 - np.arange(len(labels))), return_inverse=True)[1]


def _hold_out(labels: Array, authors: Array, seed: int) -> tuple[Array, Array]:
    """Return the texts to keep and to hold out, shuffled. At most a fifth of each label's authors are held out."""
    random = np.random.default_rng(seed)
    author_labels = labels[np.unique(authors, return_index=True)[1]]
    order = np.lexsort((random.random(len(author_labels)), author_labels))
    texts = random.permutation(len(labels))
    is_held = np.isin(authors[texts], order[1 :: max(5, len(labels) // HELD_TEXTS)])
    return texts[~is_held], texts[is_held]


@storable("stack")
@dataclass
class Stack(Learner):
    """Both levels are linear, so together they come down to one matrix of weights for each view."""

    gives_probabilities: ClassVar[bool] = True
    seed: int = 0

    def fit(self, blocks: Blocks, labels: Array, authors: Array) -> Self:
        authors = _number_authors(labels, authors)
        # These two serve `ablations`, and are not saved with the model.
        self._first = first = FirstLevel.fit(blocks, labels, authors, self.seed)
        self._held_out = labels[first.held], combiner.text_weights(labels, authors)[first.held]
        mix, self.bias_ = combiner.fit(first.held_shares, *self._held_out)
        self.scalings_ = first.scalings
        self.weights_: list[Array] = [
            ridge_weights @ ridge_mix + bayes_weights @ bayes_mix
            for ridge_weights, bayes_weights, ridge_mix, bayes_mix in zip(*first.weights, *mix, strict=True)
        ]
        return self

    def scores(self, blocks: Blocks) -> Array:
        views = zip(blocks, self.scalings_, self.weights_, strict=True)
        logits = np.sum([scaling.rows(block) @ weights for block, scaling, weights in views], axis=0) + self.bias_
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def contributions(self, blocks: Blocks, predicted: Array) -> list[Matrix]:
        """A feature's weights sum to zero over the labels, so each is a push away from the average label."""
        pushes = []
        for block, scaling, weights in zip(blocks, self.scalings_, self.weights_, strict=True):
            rows = sparse.csr_array(scaling.rows(block))
            rows.data *= weights[rows.indices, np.repeat(predicted, np.diff(rows.indptr))]
            pushes.append(rows)
        return pushes

    def ablations(self, blocks: Blocks) -> Array:
        """Return the predictions from each view alone, and from all views but each: 2 by views by texts.

        Only the second level is fitted again.
        """
        shares, alone = self._first.shares(blocks), np.eye(len(blocks), dtype=bool)
        predictions = np.full((2 * len(blocks), shares.shape[2]), np.bincount(self._held_out[0]).argmax())
        for row, chosen in enumerate([*alone, *~alone]):
            if chosen.any():
                mix, bias = combiner.fit(self._first.held_shares[:, chosen], *self._held_out)
                predictions[row] = combiner.logits(shares[:, chosen], mix, bias).argmax(1)
        return predictions.reshape(2, len(blocks), -1)
