"""Jobs that work on predictions alone, and so start in a moment."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np

from firstlang import storage
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.corpus.submission import submission_text
from firstlang.files import write_text
from firstlang.spreadsheet import write_csv
from firstlang.systems.predictions import Predictions
from firstlang.systems.voting import vote


def load_predictions(paths: Iterable[Path]) -> dict[tuple[str, str], Predictions]:
    """Each file is SYSTEM/EVALUATION.npz."""
    return {(path.parent.name, path.stem): storage.load(path) for path in paths}


def save_predictions(found: Predictions, study: StudyDesign, path: Path, csv: Path) -> None:
    storage.save(path, found)
    names = np.array([*study.classes, ""])  # NO_LABEL is the last
    columns = {"id": study.ids[found.rows], "l1": names[found.labels], "predicted": names[found.predicted]}
    columns["fold"] = np.asarray(found.folds)
    if found.probabilities is not None:
        for label in np.unique(study.labels[study.training_rows]):
            columns[f"p_{names[label]}"] = found.probabilities[:, label].astype(float).round(8)
    write_csv(csv, columns, zip(*(column.tolist() for column in columns.values()), strict=True))


def hold_vote(design: Path, ballots: list[Path], weights: list[float], predictions: Path, csv: Path) -> None:
    study = StudyDesign.load(design)
    save_predictions(vote(list(map(storage.load, ballots)), weights, len(study.classes)), study, predictions, csv)


def write_submission(design: Path, corpus: CorpusFiles, predictions: Path, submission: Path) -> None:
    study, found = StudyDesign.load(design), storage.load(predictions)
    ids, labels = study.ids[found.rows].tolist(), [study.classes[label] for label in found.predicted]
    write_text(submission, submission_text(CorpusInfo.load(corpus.info).format, ids, labels))
