"""Grow one tree of a random forest, as scikit-learn would, in time that depends only on the cells that are filled.

A split sends the texts with more than a threshold of one feature to the right, and is chosen by Gini impurity among a
random draw of the features. In text, nearly every drawn feature is absent from the node. Two things avoid that work:

- Features are drawn from an index of the node's own, or an ancestor's, texts. Of `tried` draws from all F features, a
  binomial number falls among the index's m, with probability m / F, so only those are made.
- A split moves only the texts that go right. The left child, which may have thousands, is never looked at.
"""

# ruff: noqa: NPY002 (in compiled code, these are Numba's own generator)

from typing import NamedTuple

import numpy as np

from firstlang.arrays import Array
from firstlang.learners.compiled import compiled

SHRINKAGE = 24  # a node gets an index of its own once it has this many times fewer texts than the one in use
LEVELS = 6  # of indexes; enough for any corpus


class Cells(NamedTuple):
    """A sparse matrix of positive values: line i has the cells from starts[i] to starts[i + 1]."""

    starts: Array
    places: Array
    values: Array


@compiled
def grow(by_text: Cells, by_feature: Cells, labels: Array, tried: int, seed: int) -> tuple[Array, Array, Array, Array]:
    """Return, for each node in preorder: its feature, threshold, right child (-1 in a leaf) and share of each label."""
    np.random.seed(seed)
    n, width, k = len(labels), len(by_feature.starts) - 1, labels.max() + 1
    weights = np.bincount(np.random.randint(0, n, n), minlength=n)  # the bootstrap
    texts = np.flatnonzero(weights)  # each node's are a stretch of these
    position = np.full(n, -1)
    position[texts] = np.arange(len(texts))
    most = 2 * len(texts)
    features, thresholds, right = np.full(most, -2, np.int32), np.zeros(most, np.float32), np.full(most, -1, np.int32)
    shares, pending_counts = np.zeros((most, k), np.float32), np.zeros((len(texts) + 1, k), np.int64)
    for text in texts:
        pending_counts[0, labels[text]] += weights[text]
    # For each level's index: its cells, the feature of each of its lines, the lines in the order drawn, and its texts.
    indexes, names, orders = [by_feature] * LEVELS, [np.arange(width)] * LEVELS, [np.arange(width)] * LEVELS
    sizes, line_of = np.full(LEVELS, n), np.full(width, -1)
    found, beyond = np.empty(n + 1, np.int64), np.zeros(k, np.int64)
    pending, nodes = [(0, len(texts), 0, -1)], 0  # start, end, level, and the parent of a right child
    while pending:
        start, end, level, parent = pending.pop()
        counts, node = pending_counts[len(pending)], nodes
        nodes += 1
        if parent >= 0:
            right[parent] = node
        total = counts.sum()
        for label in range(k):
            shares[node, label] = counts[label] / total
        if counts.max() == total:
            continue
        if (end - start) * SHRINKAGE < sizes[level] and level + 1 < LEVELS:
            level += 1
            indexes[level], names[level] = _index(by_text, texts[start:end], line_of)
            orders[level], sizes[level] = np.arange(len(names[level])), end - start
        (starts, places, values), order = indexes[level], orders[level]
        wanted, best, best_line, threshold = np.random.binomial(tried, len(order) / width), -1.0, -1, np.float32(0)
        for draw in range(len(order)):
            if draw >= wanted and best_line >= 0:  # the draws go on until some feature can split the node
                break
            other = draw + int(np.random.random() * (len(order) - draw))
            order[draw], order[other] = order[other], order[draw]
            line, present = order[draw], 0
            for cell in range(starts[line], starts[line + 1]):
                found[present] = cell
                present += start <= position[places[cell]] < end
            if present:
                purity, cut = _best_cut(found[:present], places, values, labels, weights, counts, end - start, beyond)
                if purity > best:
                    best, best_line, threshold = purity, line, cut
        if best_line < 0:
            continue
        features[node], thresholds[node], middle = names[level][best_line], threshold, end
        left_counts = pending_counts[len(pending) + 1]
        left_counts[:] = counts
        for cell in range(starts[best_line], starts[best_line + 1]):
            text = places[cell]
            if start <= position[text] < middle and values[cell] > threshold:
                middle -= 1
                last, at = texts[middle], position[text]
                texts[at], texts[middle], position[last], position[text] = last, text, at, middle
                left_counts[labels[text]] -= weights[text]
        counts -= left_counts
        pending.append((middle, end, level, node))
        pending.append((start, middle, level, -1))
    return features[:nodes].copy(), thresholds[:nodes].copy(), right[:nodes].copy(), shares[:nodes]


@compiled
def _best_cut(
    cells: Array, texts: Array, values: Array, labels: Array, weights: Array, counts: Array, size: int, beyond: Array
) -> tuple[float, np.float32]:
    """Return the best purity of one feature's cuts, or -1 if it has none, and that threshold.

    With L and R the two sides' counts of each label, the least Gini impurity is the greatest Σ L² / Σ L + Σ R² / Σ R.
    """
    _sort_downward(cells, values)
    left, left_squares, right, right_squares = 0, 0, 0, 0
    for label in range(len(counts)):
        left, left_squares, beyond[label] = left + counts[label], left_squares + counts[label] ** 2, 0
    best, threshold = -1.0, np.float32(0)
    for place in range(min(len(cells), size - 1)):
        label, weight = labels[texts[cells[place]]], weights[texts[cells[place]]]
        left_squares -= weight * (2 * (counts[label] - beyond[label]) - weight)
        right_squares += weight * (2 * beyond[label] + weight)
        left, right, beyond[label] = left - weight, right + weight, beyond[label] + weight
        value, below = values[cells[place]], values[cells[place + 1]] if place + 1 < len(cells) else np.float32(0)
        if below < value and left_squares / left + right_squares / right > best:
            best, halfway = left_squares / left + right_squares / right, np.float32((value + below) / 2)
            threshold = halfway if halfway < value else below
    return best, threshold


@compiled
def _sort_downward(cells: Array, values: Array) -> None:
    """By insertion. The cells of the whole corpus come in order, and any other index has few."""
    for place in range(1, len(cells)):
        cell = cells[place]
        while place and values[cells[place - 1]] < values[cell]:
            cells[place], place = cells[place - 1], place - 1
        cells[place] = cell


@compiled
def _index(by_text: Cells, texts: Array, line_of: Array) -> tuple[Cells, Array]:
    """Return some texts' cells by feature, and those features. `line_of` is -1 for every feature, before and after."""
    filled = 0
    for text in texts:
        filled += by_text.starts[text + 1] - by_text.starts[text]
    names, starts, lines = np.empty(filled, np.int64), np.zeros(filled + 2, np.int32), 0
    for text in texts:
        for feature in by_text.places[by_text.starts[text] : by_text.starts[text + 1]]:
            if line_of[feature] < 0:
                line_of[feature], names[lines], lines = lines, feature, lines + 1
            starts[line_of[feature] + 2] += 1
    for line in range(lines):
        starts[line + 2] += starts[line + 1]
    places, values = np.empty(filled, np.int32), np.empty(filled, np.float32)
    for text in texts:
        for cell in range(by_text.starts[text], by_text.starts[text + 1]):
            line = line_of[by_text.places[cell]] + 1
            places[starts[line]], values[starts[line]] = text, by_text.values[cell]
            starts[line] += 1
    for feature in names[:lines]:
        line_of[feature] = -1
    return Cells(starts[: lines + 1], places, values), names[:lines]
