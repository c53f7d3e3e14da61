"""Scores with their intervals, as tidy frames."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.summary import natural_order
from firstlang.evaluation import intervals
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.metrics import macro_f1, precision_recall_f
from firstlang.evaluation.run import Run
from firstlang.systems.predictions import Predictions

MAJORITY = "majority"
MOST_GROUPS = 12  # of each kind, that get an interval


def score(predictions: Predictions, authors: Array, resampling: Resampling) -> dict[str, float]:
    """`authors` has one for each row of the corpus."""
    found = intervals.score(predictions.labels, predictions.predicted, authors[predictions.rows], *resampling)
    return {"texts": len(predictions.rows), **found._asdict()}


def system_scores(run: Run, systems: Sequence[str], evaluations: Sequence[str], resampling: Resampling) -> pd.DataFrame:
    """A row for each evaluation that the corpus has and each system, the most accurate first."""
    rows: list[dict[str, Any]] = []
    for evaluation in filter(run.has, evaluations):
        found = {system: run.scored(system, evaluation) for system in systems}
        found[MAJORITY] = found[systems[0]].best_constant()
        for system in sorted(found, key=lambda system: -found[system].accuracy):
            rows.append(
                {"system": system, "evaluation": evaluation, **score(found[system], run.design.authors, resampling)}
            )
    return pd.DataFrame(rows)


def over_repeats(scores: pd.DataFrame) -> pd.DataFrame:
    """Each system's mean accuracy and its SD over the repeats of cross-validation. Empty if there was only one."""
    repeats = scores[scores["evaluation"].str.startswith("cv")].groupby("system", sort=False)["accuracy"]
    return repeats.agg(["mean", "std"]).dropna().reset_index()


def class_scores(run: Run, predictions: Predictions) -> pd.DataFrame:
    """Score each L1 that has texts among the predictions."""
    matrix = run.confusion(predictions)
    precision, recall, f1 = precision_recall_f(matrix)
    columns = {"l1": run.design.classes, "texts": matrix.sum(1), "precision": precision, "recall": recall, "f1": f1}
    return pd.DataFrame(columns).query("texts > 0").reset_index(drop=True)


def l1_scores(run: Run) -> pd.DataFrame:
    """Score each L1 for each system in cross-validation, which has the most texts. The best system comes first."""
    frames = []
    for system in dict.fromkeys([run.best_system, *run.systems]):
        found = run.scored(system, "cv")
        matrix = run.confusion(found)
        mistakes = (matrix * (1 - np.eye(len(matrix), dtype=int)))[matrix.any(1)]
        own = class_scores(run, found)
        own["taken_for"] = np.where(mistakes.any(1), np.array(run.design.classes)[mistakes.argmax(1)], "")
        own["taken_for_share"] = mistakes.max(1) / own["texts"]
        frames.append(own.assign(system=system)[["system", *own.columns]])
    return pd.concat(frames, ignore_index=True)


def confusion_frame(run: Run, system: str, evaluation: str) -> pd.DataFrame:
    """Count texts by true L1 (rows) and predicted L1 (columns), for the L1s that occur as either."""
    matrix, classes = run.confusion(run.scored(system, evaluation)), pd.Index(run.design.classes)
    used = np.flatnonzero(matrix.any(0) | matrix.any(1))
    return pd.DataFrame(matrix, classes, classes).iloc[used, used]


def breakdown(run: Run, systems: Sequence[str], resampling: Resampling) -> pd.DataFrame:
    """Accuracy by level, length and prompt. The best system's largest groups have intervals.

    Cross-validation scores most of the corpus, so its groups are the least noisy.
    """
    found = {system: run.scored(system, "cv") for system in systems}
    best = run.best_system
    texts = run.corpus.table.iloc[found[best].rows]
    texts = texts.assign(length=length_bands(texts["text"].tolist()))
    rows = []
    for by in ("proficiency", "length", "prompt"):
        groups = {str(name): np.asarray(places) for name, places in texts.groupby(by).indices.items() if name != ""}
        largest = sorted(groups, key=lambda name: -len(groups[name]))[:MOST_GROUPS]
        for name in sorted(groups, key=(lambda name: int(name.split()[0])) if by == "length" else natural_order):
            for system, own in found.items():
                part = own.take(groups[name])
                row = {"system": system, "by": by, "group": name, "texts": len(part.rows), "accuracy": part.accuracy}
                rows.append(
                    row | (score(part, run.design.authors, resampling) if system == best and name in largest else {})
                )
    return pd.DataFrame(rows, columns=["system", "by", "group", "texts", "accuracy", "accuracy_low", "accuracy_high"])


def length_bands(texts: list[str]) -> list[str]:
    """Name the quarter of the texts, by length in words, that each falls in."""
    words = np.array([len(text.split()) for text in texts])
    bands = np.digitize(words, np.quantile(words, [0.25, 0.5, 0.75]), right=True)
    names = {band: f"{words[bands == band].min()} to {words[bands == band].max()} words" for band in np.unique(bands)}
    return [names[band] for band in bands]


def view_scores(run: Run, views: Sequence[str]) -> pd.DataFrame:
    """What each of stack's views scores alone, and what is lost without it."""
    stack = run.scored("stack", "cv")

    def both(predicted: Array) -> Array:
        changed = stack.answering(predicted)
        return np.array([changed.accuracy, macro_f1(run.confusion(changed))])

    together = both(stack.predicted)
    rows: list[tuple[Any, ...]] = [("all views", *together, None, None)]
    if (by_view := stack.by_view) is not None:
        rows += [(view, *both(by_view[:, 0, n]), *(together - both(by_view[:, 1, n]))) for n, view in enumerate(views)]
    return pd.DataFrame(rows, columns=["view", "alone_accuracy", "alone_macro_f1", "added_accuracy", "added_macro_f1"])


def variant_scores(run: Run, variants: Sequence[tuple[str, dict[str, Any]]], resampling: Resampling) -> pd.DataFrame:
    """Each variant of an experiment is a name that the run has predictions for, and the settings that describe it."""
    rows = []
    for name, columns in variants:
        found = run.scored(name, "cv-train")
        features = np.nan if found.widths is None else found.widths.mean()
        rows.append({**columns, "features": features, **score(found, run.design.authors, resampling)})
    return pd.DataFrame(rows)
