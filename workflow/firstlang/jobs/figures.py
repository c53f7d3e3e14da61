"""Jobs that draw."""

from dataclasses import replace
from typing import Any

import numpy as np

from firstlang import state
from firstlang.jobs.loading import load_documents, load_redactor
from firstlang.jobs.tables import load_run, write_tables
from firstlang.patterns.features import Features
from firstlang.report.experiments import TITLES, experiment_table
from firstlang.report.figures.matrices import confusion_figure, information_figure
from firstlang.report.figures.scores import experiment_figure
from firstlang.report.figures.style import save
from firstlang.report.scores import Scorer
from firstlang.results import Results
from firstlang.selection.information import class_counts, gain, ranking

SKETCHED_FEATURES = 6


def confusion_matrices(results: Results, systems: list[str], system: str = "") -> None:
    run = load_run(results)
    for name in systems:
        answers = run.answers(name, run.final)
        title = (
            f"{name}: {answers.accuracy:.1%} {'on the test split' if run.final == 'test' else 'in cross-validation'}"
        )
        figure = confusion_figure(run.confusion(answers), run.design.classes, title)
        save(figure, results.figure(f"confusion-{name}"), run.corpus.info.synthetic)


def information(results: Results, mask: list[str]) -> None:
    run = load_run(results)
    rows, features = run.design.partitions("all")[0].train, Features.load(results.filtered("n", "test")["features"])
    matrix, labels = features.matrix[rows], run.design.labels[rows]
    columns = ranking(gain(*class_counts(matrix, labels)))
    shown = load_redactor(results, run.design.classes, mask).documents(load_documents(results, {"tags"}))
    named = [pair for pair in zip(columns, shown.names("n", features.keys[columns]), strict=True) if pair[1]]
    columns, names = (
        columns[:0] if not named else np.array([column for column, _ in named[:SKETCHED_FEATURES]]),
        [name for _, name in named[:SKETCHED_FEATURES]],
    )
    save(
        information_figure(matrix[:, columns], labels, names),
        results.figure("cuni-figure-2"),
        run.corpus.info.synthetic,
    )


def experiment(results: Results, experiment: str, variants: list[Any], pattern: str, resamples: int, seed: int) -> None:
    run = replace(load_run(results), predictions=lambda variant, _: state.load(results.variant(variant)))
    name, table = (
        f"experiment-{experiment}",
        experiment_table(experiment, pattern, variants, Scorer(run, resamples, seed)),
    )
    write_tables(results, run, {name: table})
    save(
        experiment_figure(experiment, table.data, TITLES[experiment]),
        results.figure(name),
        run.corpus.info.synthetic,
    )
