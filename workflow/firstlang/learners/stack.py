"""Our own learner: three simple models of every view, under a model fitted to held-out authors."""

from dataclasses import dataclass
from functools import reduce
from typing import ClassVar, NamedTuple, Self

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix, indicators
from firstlang.component import storable
from firstlang.corpus.folds.drawn import assign_folds
from firstlang.learners import combiner, ridge
from firstlang.learners.base import Blocks, Learner
from firstlang.learners.calibration import Calibration
from firstlang.learners.view_weighting import DENSE_LENGTH, DenseScaling, Scaling, SparseScaling, Usage, centroids

EXACT_UP_TO = 3000  # texts; beyond, the cubic cost of the exact solution takes over
HELD_TEXTS = 6000  # enough for the second level
DENSE_PENALTY = 0.4 * DENSE_LENGTH**2
DENSE_SAY = 0.35  # beside all the sparse views together, until the held-out authors show otherwise
CALIBRATION_FOLDS = 4


class Estimate(NamedTuple):
    weights: Array  # features by labels
    held_scores: Array  # held texts by labels


@dataclass
class FirstLevel:
    """The base learners. Arrays of `shares` are methods by views by texts by labels."""

    scalings: list[Scaling]
    weights: list[list[Array]]  # for each method and view, features by labels
    held: Array  # the training texts that have `held_shares`, from models that never saw their authors
    held_shares: Array

    @classmethod
    def fit(cls, blocks: Blocks, labels: Array, authors: Array, seed: int) -> Self:
        """The sparse views share one ridge regression. A dense view has its own, so the second level can mute it."""
        targets, is_small = indicators(labels, labels.max() + 1), len(labels) <= EXACT_UP_TO
        targets -= targets.mean(0)
        kept, held = (np.arange(len(labels)),) * 2 if is_small else _hold_out(labels, authors, seed)

        def solver(penalty: float) -> ridge.Exact | ridge.Batched:
            return ridge.Exact(targets, authors, penalty) if is_small else ridge.Batched(targets, kept, held, penalty)

        scalings: list[Scaling] = []
        estimates: list[list[Estimate]] = []  # for each view, each method's
        joint, sharing = solver(ridge.PENALTY), []
        for block in blocks:
            nothing = Estimate(np.zeros((block.shape[1], targets.shape[1]), "f4"), np.zeros_like(targets[held]))
            if sparse.issparse(block):
                usage = Usage.count(block, labels, authors)
                scalings.append(scaling := SparseScaling().fit(block, usage))
                rows = scaling.rows(block)
                bayes = Estimate(*usage.bayes(rows if is_small else rows[held], labels[held], held))
                estimates.append([nothing, bayes, Estimate(*centroids(rows, labels, authors, held))])
                joint.add(block, scaling, rows)
                sharing.append(estimates[-1])
                del rows
            else:
                scalings.append(DenseScaling().fit(block))
                (own := solver(DENSE_PENALTY)).add(block, scalings[-1])
                (weights,), (shares,) = own.solve()
                estimates.append([Estimate(DENSE_SAY * weights, DENSE_SAY * shares), nothing, nothing])
                del own
            del block  # before the next is made, which halves the memory that they take
        if sharing:
            for methods, *solution in zip(sharing, *joint.solve(), strict=True):
                methods[0] = Estimate(*solution)
        by_method = list(zip(*estimates, strict=True))
        all_weights = [[estimate.weights for estimate in views] for views in by_method]
        return cls(scalings, all_weights, held, np.array([[own.held_scores for own in views] for views in by_method]))

    def shares(self, blocks: Blocks) -> Array:
        views = [scaling.rows(block) for scaling, block in zip(self.scalings, blocks, strict=True)]
        return np.array([[rows @ w for rows, w in zip(views, method, strict=True)] for method in self.weights])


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
            reduce(np.add, (method[view] @ own[view] for method, own in zip(first.weights, mix, strict=True)))
            for view in range(len(first.scalings))
        ]
        self.calibration_ = Calibration.fit(self._unseen(authors[first.held]), *self._held_out, authors[first.held])
        return self

    def _unseen(self, authors: Array) -> Array:
        """Return the held texts' probabilities, from a second level too that never saw their authors."""
        shares, (labels, weights) = self._first.held_shares, self._held_out
        folds, logits = assign_folds(labels, authors, CALIBRATION_FOLDS, self.seed), np.zeros(shares.shape[2:])
        for fold in np.unique(folds):
            mix, bias = combiner.fit(shares, labels, weights * (folds != fold))
            logits[folds == fold] = combiner.logits(shares[:, :, folds == fold], mix, bias)
        return combiner.probabilities(logits)

    def scores(self, blocks: Blocks) -> Array:
        views = zip(blocks, self.scalings_, self.weights_, strict=True)
        shares = [scaling.rows(block) @ weights for block, scaling, weights in views]
        return combiner.probabilities(np.sum(shares, axis=0) + self.bias_)

    def origin(self, view: int) -> Array | float:
        scaling = self.scalings_[view]
        return scaling.centres_ if isinstance(scaling, DenseScaling) else 0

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
