"""Jobs that draw scores."""

from pathlib import Path
from typing import Any

import pandas as pd

from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.scores import variant_scores
from firstlang.files import named, read_json
from firstlang.jobs.runs import load_run
from firstlang.report.experiments import TITLES, experiment_table
from firstlang.report.figures.matrices import confusion_figure
from firstlang.report.figures.scores import dot_figure, experiment_figure
from firstlang.report.figures.style import save
from firstlang.report.table import write_tables


def confusion_matrices(corpus: CorpusFiles, design: Path, predictions: list[Path], figures: list[Path]) -> None:
    run = load_run(corpus, design, predictions)
    for system in run.systems:
        found = run.scored(system, run.final)
        title = (
            f"{system}: {found.accuracy:.1%} {'on the test split' if run.final == 'test' else 'in cross-validation'}"
        )
        figure = confusion_figure(run.confusion(found), run.design.classes, title)
        save(figure, named(f"confusion-{system}", figures), run.corpus.info.synthetic)


def overview(corpus: CorpusFiles, tables: list[Path], figures: list[Path]) -> None:
    scores, audit, breakdown = (pd.DataFrame(read_json(path)["data"]) for path in tables)
    ordinary = scores[scores["evaluation"] == "cv"].set_index("system")["accuracy"]
    scores["evaluation"] = scores["evaluation"].map({"cv": "Cross-validation", "test": "Test split"})
    groups = breakdown.dropna(subset="accuracy_low")
    drawn = {
        "scores": dot_figure(scores, "system", "evaluation"),
        "audit": dot_figure(
            audit.dropna(subset="accuracy"), "check", "system", {str(k): v for k, v in ordinary.items()}
        ),
        "breakdown": dot_figure(groups, "group", "by"),
    }
    drawn["breakdown"].suptitle(f"{groups['system'].iloc[0]} in cross-validation")
    for name, figure in drawn.items():
        save(figure, named(name, figures), CorpusInfo.load(corpus.info).synthetic)


def experiment(
    experiment: str,
    corpus: CorpusFiles,
    design: Path,
    predictions: list[Path],
    variants: list[tuple[str, dict[str, Any]]],
    pattern: str,
    resampling: Resampling,
    tables: list[Path],
    figure: list[Path],
) -> None:
    run = load_run(corpus, design, predictions)
    scores, synthetic = variant_scores(run, variants, resampling), run.corpus.info.synthetic
    table = experiment_table(experiment, pattern, scores, run.method("cv-train"))
    write_tables({f"experiment-{experiment}": table}, tables, synthetic)
    save(experiment_figure(experiment, scores, TITLES[experiment]), figure, synthetic)
