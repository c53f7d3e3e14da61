"""Jobs that extract a pattern, and filter it once for all the systems that use it."""

from typing import Any

import numpy as np

from firstlang import state
from firstlang.corpus.folds.design import Design
from firstlang.jobs.loading import load_documents, partitions_for
from firstlang.patterns.features import Features
from firstlang.results import Results
from firstlang.selection.selector import Selector, without_rare


def extract(results: Results, pattern: str) -> None:
    load_documents(results, {"tags"}).features(pattern).save(results.features(pattern))


def filter_pattern(results: Results, pattern: str, evaluation: str, steps: list[dict[str, Any]]) -> None:
    design, features = Design.load(results.design), Features.load(results.features(pattern))
    partitions = partitions_for(design, evaluation)
    if len(partitions) > 1:
        features = without_rare(features, steps)
    selectors = [Selector(steps).fit(features, rows, design.labels[rows]) for _, rows, _ in partitions]
    kept = np.unique(np.concatenate([features.keys[:0], *(selector.keys_ for selector in selectors)]))
    files = results.filtered(pattern, evaluation)
    state.save(files["selectors"], selectors)
    Features(features.aligned(kept), kept).save(files["features"])
