"""The features behind a system, and behind each of its predictions.

A model keeps only hashed keys, so names are read off the texts at hand.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.patterns.documents import Documents
from firstlang.selection.information import class_counts, gain, ranking
from firstlang.selection.selector import Selector
from firstlang.systems.system import FeatureSet, System, Vote

UNSEEN = "…"  # stands for a part of a combined feature that none of the texts at hand has
LISTED_FEATURES = 10_000


class Reason(NamedTuple):
    pattern: str
    feature: str
    weight: float  # its share of all that pushed toward the predicted label


def column_names(pattern: str, selector: Selector, documents: Documents, columns: Array) -> list[str]:
    if not selector.renames():
        return documents.names(pattern, selector.keys_[columns])
    names = selector.names([name or UNSEEN for name in documents.names(pattern, selector.keys_)])
    return [names[column] for column in columns.tolist()]


def explain(
    system: System | Vote, documents: Documents, features: FeatureSet, predicted: Array, most: int
) -> list[list[Reason]]:
    """List the features of each text that weighed most. In a vote, every member has an equal say."""
    members = [member for member in system.systems() if member.learner_ is not None]
    weights = [Counter[tuple[str, str]]() for _ in predicted]
    for member in members:
        for text, pattern, name, share in _strongest(member, documents, features, predicted, most):
            weights[text][pattern, name] += share / len(members)  # type: ignore[assignment]
    return [[Reason(*feature, round(weight, 6)) for feature, weight in found.most_common(most)] for found in weights]


def _strongest(
    system: System, documents: Documents, features: FeatureSet, predicted: Array, most: int
) -> Iterator[tuple[int, str, str, float]]:
    assert system.learner_ is not None
    blocks = system.blocks(features, np.arange(len(predicted)))
    pushes = system.learner_.contributions(blocks, np.searchsorted(system.classes_, predicted))
    pushes = [sparse.csr_array(block).maximum(0) for block in pushes]
    totals = np.sum([block.sum(1) for block in pushes], axis=0)
    for (pattern, selector), block in zip(system.selectors_.items(), pushes, strict=True):
        texts, columns, values = _largest_in_each_row(block, most)
        names = column_names(pattern, selector, documents, columns)
        for text, name, value in zip(texts.tolist(), names, (values / totals[texts]).tolist(), strict=True):
            yield text, pattern, name, value


def _largest_in_each_row(matrix: Matrix, most: int) -> tuple[Array, Array, Array]:
    cells = matrix.tocoo()
    order = np.lexsort((-cells.data, cells.row))
    order = order[(np.arange(len(order)) - matrix.indptr[cells.row] < most) & (cells.data[order] > 0)]
    return cells.row[order], cells.col[order], cells.data[order]


def list_features(
    system: System | Vote, documents: Documents, features: FeatureSet, rows: Array, labels: Array
) -> Iterator[tuple[str, str, int, float, int]]:
    """Yield each pattern's most informative features: name, training texts, gain, and the label that has it most.

    A feature that `documents` do not have is left out, which keeps personal details off the list.
    """
    seen = set()
    for member in system.systems():
        for pattern, selector in member.selectors_.items():
            counts, sizes = class_counts(
                sparse.csr_array(selector.transform(features[pattern], rows)) > 0, labels[rows]
            )
            gains = gain(counts, sizes)
            columns = ranking(gains)[:LISTED_FEATURES]
            commonest = (counts[:, columns] / np.maximum(sizes, 1)[:, None]).argmax(0)
            for name, column, label in zip(
                column_names(pattern, selector, documents, columns), columns, commonest, strict=True
            ):
                if name and (pattern, name) not in seen:
                    seen.add((pattern, name))
                    yield pattern, name, int(counts[:, column].sum()), float(gains[column]), int(label)
