"""Jobs that work on predictions alone, and so start in a moment."""

from dataclasses import replace

import numpy as np

from firstlang import state
from firstlang.corpus.folds.design import Design
from firstlang.corpus.info import CorpusInfo
from firstlang.files import write_text
from firstlang.results import Results, corpus_files
from firstlang.spreadsheet import write_csv
from firstlang.systems.predictions import Predictions
from firstlang.voting.vote import vote


def save_predictions(results: Results, design: Design, system: str, evaluation: str, predictions: Predictions) -> None:
    state.save(results.predictions(system, evaluation), predictions)
    rows, names = predictions.rows, np.array([*design.classes, ""])  # an unknown label is -1
    columns = {
        "id": design.ids[rows],
        "l1": names[design.labels[rows]],
        "predicted": names[predictions.predicted],
        "fold": predictions.folds,
    }
    if predictions.probabilities is not None:
        for label in np.unique(design.labels[design.partitions("all")[0].train]):
            columns[f"p_{names[label]}"] = predictions.probabilities[:, label].astype(float).round(8)
    lines = zip(*(column.tolist() for column in columns.values()), strict=True)
    write_csv(results.predictions_csv(system, evaluation), columns, lines)


def hold_vote(results: Results, system: str, evaluation: str, members: list[str], weights: list[float]) -> None:
    ballots = [state.load(results.predictions(member, evaluation)) for member in members]
    predicted = vote([ballot.predicted for ballot in ballots], weights)
    outcome = replace(ballots[0], predicted=predicted, probabilities=None, ablations=None, features=None)
    save_predictions(results, Design.load(results.design), system, evaluation, outcome)


def write_submission(results: Results, system: str) -> None:
    from firstlang.corpus.submission import submission_text

    design, predictions = Design.load(results.design), state.load(results.predictions(system, "test"))
    labels = [design.classes[label] for label in predictions.predicted]
    info = CorpusInfo.load(corpus_files(results.corpus)[2])
    write_text(results.submission(system), submission_text(info.format, design.ids[predictions.rows].tolist(), labels))
