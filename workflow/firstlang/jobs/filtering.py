"""The job that filters a pattern once, for all the systems that use it."""

from pathlib import Path

import numpy as np

from firstlang import storage
from firstlang.component import Component
from firstlang.corpus.folds.design import StudyDesign
from firstlang.patterns.features import Features
from firstlang.selection.selector import Selector, without_rare


def filter_pattern(
    evaluation: str, design: Path, features: Path, steps: list[Component], selectors: Path, filtered: Path
) -> None:
    """Write each fold's selector, and the features that any of them keeps."""
    study, found = StudyDesign.load(design), Features.load(features)
    partitions = [study.final_partition()] if evaluation == "test" else study.partitions(evaluation)
    if len(partitions) > 1:
        found = without_rare(found, steps)
    fitted = [Selector(steps).fit(found, rows, study.labels[rows]) for _, rows, _ in partitions]
    kept = np.unique(np.concatenate([found.keys[:0], *(selector.keys_ for selector in fitted)]))
    storage.save(selectors, fitted)
    Features(found.aligned(kept), kept).save(filtered)
