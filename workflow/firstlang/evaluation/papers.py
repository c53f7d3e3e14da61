"""The figures in the two papers' tables, as tidy frames."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy import special

from firstlang.corpus.summary import natural_order
from firstlang.evaluation.comparison import pairwise_complementarity
from firstlang.evaluation.run import Run
from firstlang.evaluation.scores import class_scores
from firstlang.systems.named import CUNI_CANDIDATES, CUNI_MEMBERS, CUNI_SYSTEMS, MANGALORE_SYSTEMS

F_BANDS = {"≥ 90%": 0.9, "≥ 80%": 0.8, "≥ 70%": 0.7, "< 70%": 0}
OVERALL = "Overall accuracy"


def cuni_candidates(run: Run) -> pd.DataFrame:
    rows = []
    for system in CUNI_CANDIDATES:
        folds = pd.Series(run.scored(system, "cv-train").fold_accuracies(), dtype=float)
        half_width = special.stdtrit(len(folds) - 1, 0.975) * folds.sem()
        rows.append((system, folds.mean(), folds.std(), half_width, run.scored(system, "dev").accuracy))
    return pd.DataFrame(rows, columns=["system", "cv_accuracy", "cv_sd", "cv_half_width", "dev_accuracy"])


def cuni_accuracies(run: Run, evaluation: str) -> pd.DataFrame:
    rows = [(system, f"CUNI-closed-{n}", run.scored(system, evaluation).accuracy) for system, n in CUNI_SYSTEMS.items()]
    return pd.DataFrame(rows, columns=["system", "model", "accuracy"])


def cuni_by_l1(run: Run) -> pd.DataFrame:
    """As in the paper, an L1's accuracy is its recall."""
    scores = class_scores(run, run.scored("vote", run.final))
    scores.insert(2, "accuracy", scores["recall"])
    return scores


def cuni_complementarity(run: Run) -> pd.DataFrame:
    counts = pairwise_complementarity({system: run.scored(system, run.final) for system in CUNI_MEMBERS})
    numbers = (counts[side].map(CUNI_SYSTEMS).astype(str) for side in ("first", "second"))
    counts.insert(0, "pair", next(numbers) + "-" + next(numbers))
    return counts


def cuni_bands(run: Run, column: str) -> pd.DataFrame:
    """Place each L1 in a band by the vote's F-measure, for each "proficiency" or "prompt"."""
    vote = run.scored("vote", run.final)
    values = run.corpus.table[column].to_numpy(str)[vote.rows]
    groups = [("overall", vote)] if column == "proficiency" else []
    groups += [(value, vote.take(values == value)) for value in sorted(set(values.tolist()) - {""}, key=natural_order)]
    rows = []
    for value, own in groups:
        scores = class_scores(run, own).sort_values("f1", ascending=False, kind="stable")
        rows += [(value, l1, texts, f1, f_band(f1)) for l1, texts, f1 in scores[["l1", "texts", "f1"]].to_numpy()]
    return pd.DataFrame(rows, columns=[column, "l1", "texts", "f1", "band"])


def f_band(f: float) -> str:
    return next(band for band, least in F_BANDS.items() if round(f, 10) >= least)


def mangalore_training_set(run: Run) -> pd.DataFrame:
    counts = np.bincount(run.design.labels[run.design.training_rows], minlength=len(run.design.classes))
    rows = [(l1, count, count / counts.sum()) for l1, count in zip(run.design.classes, counts, strict=True) if count]
    return pd.DataFrame([*rows, ("Total", counts.sum(), 1)], columns=["l1", "texts", "share"])


def mangalore_submission(run: Run, system: str) -> pd.DataFrame:
    found = run.scored(system, run.final)
    overall = pd.DataFrame([{"l1": OVERALL, "texts": len(found.rows), "accuracy": found.accuracy}])
    return pd.concat([class_scores(run, found), overall], ignore_index=True)


def mangalore_folds(run: Run) -> pd.DataFrame:
    folds = {system: run.scored(system, "cv").fold_accuracies() for system in MANGALORE_SYSTEMS}
    names = [*folds[MANGALORE_SYSTEMS[0]], "Mean", "SD"]
    return pd.DataFrame({"fold": names, **{system: summarised(list(own.values())) for system, own in folds.items()}})


def summarised(folds: Sequence[float]) -> list[float]:
    """Append the mean and the population SD, which is the one that the Mangalore paper prints."""
    return [*folds, float(np.mean(folds)), float(np.std(folds))]
