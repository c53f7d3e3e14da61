"""A weighted vote on labels."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from firstlang.arrays import indicators
from firstlang.systems.predictions import Predictions


def vote(ballots: Sequence[Predictions], weights: Sequence[float], n_labels: int) -> Predictions:
    """A label's score is the weight behind it. A tie goes to the label backed by the earliest member."""
    chosen = np.array([ballot.predicted for ballot in ballots])  # (members, texts)
    # Rounded, so that 0.1 + 0.2 ties with 0.3.
    scores = np.tensordot(np.array(weights, float), indicators(chosen, n_labels), 1).round(9)
    texts = np.arange(chosen.shape[1])
    return replace(ballots[0].answering(chosen[scores[texts, chosen].argmax(0), texts]), scores=scores)
