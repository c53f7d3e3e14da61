"""How sure a system can be: its sets of candidates, its answers for whole writers, and L1s that it never saw."""

from typing import Any

import numpy as np
import pandas as pd

from firstlang.corpus.folds.design import Partition, StudyDesign
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.run import Run
from firstlang.evaluation.scores import score
from firstlang.systems.crossval import cross_val_predict, thinned
from firstlang.systems.predictions import Predictions
from firstlang.systems.specs import Spec
from firstlang.systems.system import FeatureSet

ALL = "all L1s"
# These bound the cost of leaving each L1 out.
MOST_LEFT_OUT, MOST_TRAINED, MOST_SCORED = 20, 1500, 500
CONFIDENT = 0.9


def candidate_scores(run: Run, coverage: float) -> pd.DataFrame:
    """For each calibrated system and L1: how often the candidates hold it, and how many they are."""
    rows = []
    for system in run.systems:
        if (found := run.scored(system, "cv")).calibrations:
            marked = found.candidates(coverage)
            is_held, sizes = marked[np.arange(len(marked)), found.labels], marked.sum(1)
            groups = {run.design.classes[label]: found.labels == label for label in np.unique(found.labels)}
            for l1, own in [(ALL, sizes >= 0), *groups.items()]:
                rows.append((system, l1, own.sum(), is_held[own].mean(), sizes[own].mean(), (sizes[own] == 1).mean()))
    return pd.DataFrame(rows, columns=["system", "l1", "texts", "coverage", "mean_size", "single"])


def writer_scores(run: Run, resampling: Resampling) -> pd.DataFrame:
    """Score each system in cross-validation with every writer's texts pooled. Empty if no writer has several."""
    rows: list[dict[str, Any]] = []
    authors, k = run.design.authors, len(run.design.classes)
    for system in run.systems:
        texts = run.scored(system, "cv")
        # Under given folds, two models may have scored one writer. Each model's texts are then pooled apart.
        folds = np.unique(np.asarray(texts.folds), return_inverse=True)[1]
        found = texts.by_writer((authors[texts.rows] * k + texts.labels) * (folds.max() + 1) + folds, k)
        if len(found.rows) < len(texts.rows):
            scores = score(found, authors, resampling)
            confidence = np.nan if found.probabilities is None else found.probabilities.max(1).mean()
            counts = {"writers": scores.pop("texts"), "text_accuracy": texts.accuracy}
            rows.append({"system": system, **counts, **scores, "confidence": confidence})
    if not rows:
        return pd.DataFrame(columns=["system", "writers", "text_accuracy", "accuracy"])
    return pd.DataFrame(rows).sort_values("accuracy", ascending=False, kind="stable")


def unseen_l1s(spec: Spec, features: FeatureSet, design: StudyDesign, coverage: float, seed: int) -> pd.DataFrame:
    """Train without each L1 in turn, and say what its texts are then taken for. This needs three L1s."""
    rows, labels, random = design.training_rows, design.labels, np.random.default_rng(seed)
    present, sizes = np.unique(labels[rows], return_counts=True)
    partitions = []
    for label in np.sort(present[np.argsort(-sizes, kind="stable")[:MOST_LEFT_OUT]]) if len(present) > 2 else ():
        own = rows[labels[rows] == label]
        others = rows[(labels[rows] != label) & ~np.isin(design.groups[rows], design.groups[own])]
        partition = Partition(str(label), others, np.sort(random.permutation(own)[:MOST_SCORED]))
        if len(others):
            partitions.append(thinned(partition, min(MOST_TRAINED / len(others), 1), labels, design.authors, seed))
    found = cross_val_predict(spec, features, labels, design.authors, partitions)
    taken = [_taken_for(found.take(np.isin(found.rows, part.test)), design, coverage) for part in partitions]
    columns = ["l1", "texts", "taken_for", "share", "confidence", "confident", "single"]
    return pd.DataFrame(taken, columns=columns).assign(training_texts=[len(part.train) for part in partitions])


def _taken_for(found: Predictions, design: StudyDesign, coverage: float) -> tuple[Any, ...]:
    assert found.probabilities is not None
    mostly, confidence = np.bincount(found.predicted).argmax(), found.probabilities.max(1)
    shares = found.predicted == mostly, confidence, confidence >= CONFIDENT, found.candidates(coverage).sum(1) == 1
    return design.classes[found.labels[0]], len(found.rows), design.classes[mostly], *(own.mean() for own in shares)
