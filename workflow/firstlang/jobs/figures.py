"""Jobs that draw scores."""

from pathlib import Path
from typing import Any

import numpy as np

from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.scores import confusion_frame, variant_scores
from firstlang.files import named, read_json
from firstlang.jobs.runs import load_run
from firstlang.report.experiments import TITLES, experiment_table
from firstlang.report.figures import findings as findings_figures
from firstlang.report.figures.matrices import confusion_figure, tree_figure
from firstlang.report.figures.scores import audit_figure, dot_figure, experiment_figure
from firstlang.report.figures.style import save
from firstlang.report.names import file_names, l1_names
from firstlang.report.scores import confusion_table
from firstlang.report.table import data_of, write_tables


def confusion_matrices(
    corpus: CorpusFiles, design: Path, predictions: list[Path], tables: list[Path], figures: list[Path]
) -> None:
    run = load_run(corpus, design, predictions)
    for system in run.systems:
        counts, name = confusion_frame(run, system, run.final), f"confusion-{system}"
        write_tables({name: confusion_table(system, counts, run.method(run.final))}, tables, run.corpus.info.synthetic)
        where = "on the test split" if run.final == "test" else "in cross-validation"
        title = f"{system}: {run.scored(system, run.final).accuracy:.1%} {where}"
        figure = confusion_figure(counts.to_numpy(), list(l1_names(counts.index).values()), title)
        save(figure, named(name, figures), run.corpus.info.synthetic)


def overview(corpus: CorpusFiles, tables: list[Path], figures: list[Path]) -> None:
    scores, audit, breakdown = map(data_of, tables[:3])
    by_l1, groups = read_json(tables[3]), breakdown.dropna(subset="accuracy_low")
    ordinary = scores[scores["evaluation"] == "cv"].set_index("system")["accuracy"].to_dict()
    scores["evaluation"] = scores["evaluation"].map({"cv": "Cross-validation", "test": "Test split"})
    drawn = {
        "scores": dot_figure(scores, "system", "evaluation"),
        "audit": audit_figure(audit.dropna(subset="accuracy"), ordinary),
        "breakdown": dot_figure(groups.assign(by="By " + groups["by"]), "group", "by"),
        "l1-tree": tree_figure(np.array(by_l1["confusion"]), list(l1_names(by_l1["l1s"]).values())),
    }
    for name, figure in drawn.items():
        save(figure, named(name, figures), CorpusInfo.load(corpus.info).synthetic)


def findings(corpus: CorpusFiles, table: Path, heat_map: list[Path], by_l1: list[Path]) -> None:
    synthetic, measures = CorpusInfo.load(corpus.info).synthetic, data_of(table)
    names = l1_names(sorted(set(measures["l1"])))
    save(findings_figures.heat_map(measures, names), heat_map, synthetic)
    for folder in by_l1:
        folder.mkdir(parents=True, exist_ok=True)
    for l1, stem in file_names(names).items():
        paths = [by_l1[0] / f"{stem}.pdf", by_l1[0] / f"{stem}.png", by_l1[1] / f"{stem}.svg"]
        save(findings_figures.l1_figure(measures[measures["l1"] == l1], names[l1]), paths, synthetic)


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
