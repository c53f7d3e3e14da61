"""Jobs that write the HTML pages."""

from typing import Any

import pandas as pd
import yaml

from firstlang.files import read_json, write_text
from firstlang.jobs.loading import load_info
from firstlang.jobs.tables import load_run
from firstlang.report import summary
from firstlang.report.experiments import TITLES
from firstlang.report.figures.graph import rule_graph
from firstlang.report.figures.scores import dot_figure
from firstlang.report.figures.style import save
from firstlang.report.page import corpus_tables, render
from firstlang.report.provenance import provenance, shown_settings
from firstlang.results import CUNI_TABLES, MANGALORE_TABLES, Results


def _data(results: Results, table: str) -> list[dict[str, Any]]:
    return read_json(results.table(table)["json"])["data"]


def overview_figures(results: Results) -> None:
    scores, audit, breakdown = (pd.DataFrame(_data(results, name)) for name in ("scores", "audit", "breakdown"))
    ordinary = scores[scores["evaluation"] == "cv"].set_index("system")["accuracy"]
    scores["evaluation"] = scores["evaluation"].map({"cv": "Cross-validation", "test": "Test split"})
    figures = {
        "scores": dot_figure(scores, "system", "evaluation"),
        "audit": dot_figure(
            audit.dropna(subset="accuracy"), "check", "system", {str(k): v for k, v in ordinary.items()}
        ),
        "breakdown": dot_figure(breakdown.dropna(subset="accuracy_low"), "group", "by"),
    }
    figures["breakdown"].suptitle(f"{breakdown.dropna(subset='accuracy_low')['system'].iloc[0]} in cross-validation")
    for name, figure in figures.items():
        save(figure, results.figure(name), load_info(results).synthetic)


def report(results: Results, settings: dict[str, Any], tagger: str) -> None:
    run, scores = load_run(results), _data(results, "scores")
    save(rule_graph(read_json(results.note("rules"))), results.figure("rule-graph"), synthetic=False)
    verdict, warnings = summary.audit_findings(_data(results, "audit"))
    page = render(
        "report",
        results,
        info=run.corpus.info,
        sentences=[
            *summary.best_system(scores, _data(results, "comparisons"), run.final, run.method(run.final)),
            verdict,
        ],
        warnings=warnings,
        complement=summary.best_pair(_data(results, "complementarity")),
        corpus=corpus_tables(run.corpus),
        systems=[row["system"] for row in scores if row["evaluation"] == run.final and row["system"] != "majority"],
        method=run.method(run.final),
        cuni_tables=[] if tagger == "none" else CUNI_TABLES,
        mangalore_tables=MANGALORE_TABLES,
        provenance=provenance(
            run.corpus.info,
            settings,
            tagger if tagger == "none" else read_json(results.note("tags"))["kind"],
            run.design.folds_origin,
        ),
        settings=yaml.safe_dump(
            shown_settings(settings, run.corpus), allow_unicode=True, sort_keys=False, default_flow_style=None
        ),
    )
    write_text(results.page("report"), page)


def experiments(results: Results) -> None:
    write_text(results.page("experiments"), render("experiments", results, info=load_info(results), titles=TITLES))
