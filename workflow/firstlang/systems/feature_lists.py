"""The features that a system learns from.

A model keeps only hashed keys, so names are read off the texts at hand.
"""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from firstlang.arrays import Array
from firstlang.patterns.documents import Documents
from firstlang.selection.information import class_counts, gain, ranking
from firstlang.selection.selector import Selector
from firstlang.systems.system import FeatureSet, System, Vote

UNSEEN = "…"  # stands for a part of a combined feature that none of the texts at hand has
LISTED_FEATURES = 10_000


def column_names(pattern: str, selector: Selector, documents: Documents, columns: Array) -> list[str]:
    if not selector.renames():
        return documents.names(pattern, selector.keys_[columns])
    names = selector.names([name or UNSEEN for name in documents.names(pattern, selector.keys_)])
    return [names[column] for column in columns.tolist()]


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
