"""Jobs that write the HTML pages."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.files import read_json, write_text
from firstlang.jobs.records import Record, rule_edges
from firstlang.jobs.runs import load_run
from firstlang.report import summary
from firstlang.report.experiments import TITLES
from firstlang.report.figures.graph import rule_graph
from firstlang.report.figures.style import save
from firstlang.report.page import corpus_tables, render
from firstlang.report.provenance import provenance, shown_settings


def report(
    corpus: CorpusFiles,
    design: Path,
    tables: list[Path],
    figures: list[Path],
    annotators: list[Path],
    name: str,
    settings: dict[str, Any],
    records: Path,
    page: Path,
    graph: list[Path],
) -> None:
    run, by_name = load_run(corpus, design), _by_name(tables)

    def data(table: str) -> list[dict[str, Any]]:
        return read_json(by_name[table])["data"]

    inputs = [str(path.relative_to(records.parent)) for path in (*tables, *figures)]
    save(rule_graph(rule_edges("report", inputs, Record.load_all(records).values())), graph, synthetic=False)
    verdict, warnings = summary.audit_findings(data("audit"))
    described = {saved["name"]: saved["description"] for saved in map(read_json, annotators)}
    html = render(
        "report",
        by_name,
        _by_name(path for path in (*figures, *graph) if path.suffix == ".svg"),
        name=name,
        info=run.corpus.info,
        sentences=[
            *summary.best_system(data("scores"), data("comparisons"), run.final, run.method(run.final)),
            verdict,
        ],
        warnings=warnings,
        complement=summary.best_pair(data("complementarity")),
        corpus=corpus_tables(run.corpus),
        systems=[
            row["system"] for row in data("scores") if row["evaluation"] == run.final and row["system"] != "majority"
        ],
        method=run.method(run.final),
        cuni_tables=[table for table in by_name if table.startswith("cuni-")],
        mangalore_tables=[table for table in by_name if table.startswith("mangalore-")],
        provenance=provenance(run.corpus.info, settings, described, run.design.folds_origin),
        settings=yaml.safe_dump(
            shown_settings(settings, run.corpus), allow_unicode=True, sort_keys=False, default_flow_style=None
        ),
    )
    write_text(page, html)


def experiments(corpus: CorpusFiles, tables: list[Path], figures: list[Path], name: str, page: Path) -> None:
    info = CorpusInfo.load(corpus.info)
    write_text(page, render("experiments", _by_name(tables), _by_name(figures), name=name, info=info, titles=TITLES))


def _by_name(paths: Iterable[Path]) -> dict[str, Path]:
    return {path.stem: path for path in paths}
