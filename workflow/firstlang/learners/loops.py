"""The inner loops of stack and the SVM, over sparse rows. Each adds to its first argument."""

import numpy as np

from firstlang.arrays import Array
from firstlang.learners.compiled import compiled

Sparse = tuple[Array, Array, Array]  # indptr, indices and data


@compiled
def add_rare_products(products: Array, texts: Sparse, features: Sparse, most: int, is_symmetric: bool) -> None:
    """products += X Yᵀ over the features that at most `most` rows of Y have. X is given by rows, and Y by columns."""
    (row_starts, columns, values), (column_starts, others, other_values) = texts, features
    for text in range(len(products)):
        row, last = products[text], text if is_symmetric else products.shape[1]
        for cell in range(row_starts[text], row_starts[text + 1]):
            start, end = column_starts[columns[cell]], column_starts[columns[cell] + 1]
            if end - start <= most:
                for place in range(np.uint64(start), np.uint64(end)):  # unsigned, which spares a test of each index
                    if others[place] > last:
                        break
                    row[np.uint32(others[place])] += values[cell] * other_values[place]
    for text in range(len(products) if is_symmetric else 0):
        for other in range(text):
            products[other, text] = products[text, other]


@compiled
def add_own_products(products: Array, texts: Sparse, order: Array, bounds: Array, width: int) -> None:
    """products[i] += x_i · (the sum of the rows by i's author). `order` lists the rows by author, between `bounds`."""
    (starts, columns, values), total = texts, np.zeros(width, np.float32)
    for author in range(len(bounds) - 1):
        own = order[bounds[author] : bounds[author + 1]]
        for text in own:
            for cell in range(starts[text], starts[text + 1]):
                total[columns[cell]] += values[cell]
        for text in own:
            for cell in range(starts[text], starts[text + 1]):
                products[text] += total[columns[cell]] * values[cell]
        for text in own:
            for cell in range(starts[text], starts[text + 1]):
                total[columns[cell]] = 0


@compiled
def add_scores(
    scores: Array, columns: Array, sizes: Array, texts: Array, values: Array, scales: Array, weights: Array
) -> None:
    """scores += X diag(scales) W. X is given by `columns`, each with some `texts`. With no values, all are 1."""
    cell, scaled = 0, np.empty(weights.shape[1], np.float32)
    for place, column in enumerate(columns):
        for label in range(len(scaled)):
            scaled[label] = scales[column] * weights[column, label]
        for _ in range(sizes[place]):
            text, value = texts[cell], values[cell] if len(values) else np.float32(1)
            for label in range(len(scaled)):
                scores[text, label] += value * scaled[label]
            cell += 1


@compiled
def add_weights(
    weights: Array, columns: Array, sizes: Array, texts: Array, values: Array, scales: Array, dual: Array
) -> None:
    """weights += diag(scales) Xᵀ A, with X as above."""
    cell, total = 0, np.empty(weights.shape[1], np.float32)
    for place, column in enumerate(columns):
        total[:] = 0
        for _ in range(sizes[place]):
            text, value = texts[cell], values[cell] if len(values) else np.float32(1)
            for label in range(len(total)):
                total[label] += value * dual[text, label]
            cell += 1
        for label in range(len(total)):
            weights[column, label] += scales[column] * total[label]
