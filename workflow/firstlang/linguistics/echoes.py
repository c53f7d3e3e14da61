"""One habit shows in many measures. Group those that rise and fall together, so that it is one finding."""

import numpy as np
import pandas as pd

from firstlang.arrays import Array

NEARLY_THE_SAME = 0.7  # a correlation of ranks over the texts
NEARLY_AS_STRONG = 0.75  # of a group's largest size; among such, the plainest stands for the group


def echoes(found: pd.DataFrame, values: Array) -> list[str]:
    """Name, for each row, the one of the same L1 that stands for it, or give "" if it stands for itself.

    `found` has the columns l1, name, size, rank and column, with the plainest rows first. A row stands only for
    rows of its own rank or a higher one. `values` is texts by columns.
    """
    if found.empty:
        return []
    ranks = pd.DataFrame(values).rank(pct=True).fillna(0.5).to_numpy()
    ranks = (ranks - ranks.mean(0)) / (ranks.std(0) + 1e-12)
    correlations, columns, signs = (
        ranks.T @ ranks / len(ranks),
        found["column"].to_numpy(),
        np.sign(found["size"].to_numpy()),
    )
    strengths, tiers, names = found["size"].abs().to_numpy(), found["rank"].to_numpy(), found["name"].to_numpy()
    leaders = np.arange(len(found))
    for rows in found.reset_index().groupby("l1").indices.values():
        own = correlations[np.ix_(columns[rows], columns[rows])] * np.outer(signs[rows], signs[rows])
        alike = (own >= NEARLY_THE_SAME) | (names[rows, None] == names[rows])
        is_left = np.ones(len(rows), bool)
        for first in np.lexsort((-strengths[rows], tiers[rows])):
            if is_left[first]:
                is_strong = strengths[rows] >= NEARLY_AS_STRONG * strengths[rows[first]]
                leader = (is_left & alike[first] & is_strong & (tiers[rows] == tiers[rows[first]])).argmax()
                group = is_left & (alike[first] | alike[leader])
                leaders[rows[group]], is_left = rows[leader], is_left & ~group
    return ["" if leader == row else names[leader] for row, leader in enumerate(leaders)]
