"""Our own learner: ridge regression on each view, combined by a model of their held-out scores."""

from dataclasses import dataclass
from typing import ClassVar, Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, indicators
from firstlang.learners import ridge
from firstlang.learners.base import Blocks, Learner
from firstlang.state import storable

EXACT_UP_TO = 3000


def _rows(block: Matrix, scale: Array) -> Matrix:
    block = sparse.csr_array(block)
    rows = sparse.csr_array((block.data * scale[block.indices], block.indices, block.indptr), shape=block.shape)
    norms = np.sqrt(rows.power(2).sum(1))
    rows.data /= np.repeat(np.maximum(norms, 1e-9), np.diff(rows.indptr))
    return rows.astype(np.float32, copy=False)


@storable("stack")
@dataclass
class Stack(Learner):
    gives_probabilities: ClassVar[bool] = True
    seed: int = 0

    def fit(self, blocks: Blocks, labels: Array, authors: Array) -> Self:
        authors = np.unique(authors, return_inverse=True)[1]
        targets = indicators(labels, labels.max() + 1)
        penalties = 0.3 * np.sqrt(np.bincount(authors)[authors], dtype=np.float32)
        problem = ridge.Problem(targets - targets.mean(0), penalties, authors)
        exact = len(labels) <= EXACT_UP_TO
        held = np.random.default_rng(self.seed).permutation(authors.max() + 1)[authors] % 5 == 0
        self.scales_, self.weights_, scores = [], [], []
        for block in blocks:
            frequency = np.asarray((block != 0).sum(0))
            self.scales_.append((1 + np.log((1 + len(labels)) / (1 + frequency))).astype(np.float32))
            rows = _rows(block, self.scales_[-1])
            weights, unseen = (
                ridge.solve_exactly(rows, problem) if exact else ridge.solve_iteratively(rows, problem, held)
            )
            self.weights_.append(weights)
            scores.append(unseen)
        self.held_scores_, self.held_labels_ = np.stack(scores), labels if exact else labels[held]
        self.mix_, self.bias_ = self._combine(np.arange(len(blocks)))
        return self

    def _combine(self, views: Array) -> tuple[Array, Array]:
        from sklearn.linear_model import LogisticRegression

        k = self.held_scores_.shape[2]
        mix, bias = np.zeros((len(self.weights_), k, k)), np.zeros(k)
        if len(views):
            table = np.vstack([np.hstack(list(self.held_scores_[views])), np.zeros((k, len(views) * k))])
            spread = table.std(0) + 1e-6
            model = LogisticRegression(C=0.03).fit(table / spread, np.append(self.held_labels_, np.arange(k)))
            mix[views, :, -len(model.coef_) :] = (model.coef_ / spread).T.reshape(len(views), k, -1)
            bias[-len(model.coef_) :] = model.intercept_
        return mix, bias

    def _view_scores(self, blocks: Blocks) -> Array:
        return np.stack([_rows(b, s) @ w for b, s, w in zip(blocks, self.scales_, self.weights_, strict=True)])

    def scores(self, blocks: Blocks) -> Array:
        logits = np.einsum("vnk,vkl->nl", self._view_scores(blocks), self.mix_) + self.bias_
        odds = np.exp(logits - logits.max(1, keepdims=True))
        return odds / odds.sum(1, keepdims=True)

    def contributions(self, blocks: Blocks, predicted: Array) -> list[Matrix]:
        pushes = []
        for block, scale, weights, mix in zip(blocks, self.scales_, self.weights_, self.mix_, strict=True):
            rows = _rows(block, scale)
            toward = (mix - mix.mean(1, keepdims=True)).T[np.repeat(predicted, np.diff(rows.indptr))]
            rows.data *= (weights[rows.indices] * toward).sum(1)
            pushes.append(rows)
        return pushes

    def ablations(self, blocks: Blocks) -> Array:
        """Return the predictions of each view alone, and of all views but each: 2 by views by texts."""
        scores, alone = self._view_scores(blocks), np.eye(len(blocks), dtype=bool)
        models = [self._combine(np.flatnonzero(views)) for views in (*alone, *~alone)]
        logits = np.stack([np.einsum("vnk,vkl->nl", scores, mix) + bias for mix, bias in models])
        return logits.argmax(2).reshape(2, len(blocks), -1)
