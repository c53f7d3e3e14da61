"""Jobs that write the HTML pages and the write-up."""

from pathlib import Path
from typing import Any

import yaml

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.files import read_json, write_text
from firstlang.jobs.records import Record, rule_edges
from firstlang.report import audit, summary
from firstlang.report.article import write_article
from firstlang.report.experiments import TITLES
from firstlang.report.figures.graph import rule_graph
from firstlang.report.figures.style import save
from firstlang.report.methods import methods
from firstlang.report.page import render
from firstlang.report.profiles import profiles
from firstlang.report.provenance import provenance, shown_settings
from firstlang.report.references import Citations
from firstlang.report.study import Study, described, load_tables
from firstlang.report.table import markdown_text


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
    methods_file: Path,
    bibliography: Path,
    article: Path,
) -> None:
    loaded, folds = Corpus.load(corpus), StudyDesign.load(design).folds_origin
    descriptions = {saved["name"]: saved["description"] for saved in map(read_json, annotators)}
    study = Study(name, loaded.info, folds, shown_settings(settings, loaded), descriptions, load_tables(tables))
    inputs = [str(path.relative_to(records.parent)) for path in (*tables, *figures)]
    save(rule_graph(rule_edges("report", inputs, Record.load_all(records).values())), graph, synthetic=False)

    citations = Citations()
    paragraphs = methods(study, citations)
    sections = {**paragraphs, "References": "\n".join(citations.as_list())}
    blocks = (
        f"## {heading}\n\n" + "\n\n".join(map(markdown_text, text.split("\n"))) for heading, text in sections.items()
    )
    write_text(methods_file, "\n\n".join(["# Method", *blocks]) + "\n")
    write_text(bibliography, citations.as_bibtex())
    pictures = {path.stem: path for path in figures if path.suffix == ".png"}
    l1s = profiles(study)
    write_article(article, study, l1s, paragraphs, citations.as_list(), pictures)

    html = render(
        "report",
        dict(study.tables),
        [*tables, *figures, *graph],
        name=name,
        info=study.info,
        study=study,
        answers=[summary.detection(study), summary.language_or_not(study), summary.differences(l1s)],
        l1s=l1s,
        audit=audit,
        summary=summary,
        described=described,
        sections=sections,
        provenance=provenance(study.info, settings, descriptions, folds),
        settings=yaml.safe_dump(study.settings, allow_unicode=True, sort_keys=False, default_flow_style=None),
    )
    write_text(page, html)


def experiments(corpus: CorpusFiles, tables: list[Path], figures: list[Path], name: str, page: Path) -> None:
    info = CorpusInfo.load(corpus.info)
    write_text(
        page, render("experiments", load_tables(tables), [*tables, *figures], name=name, info=info, titles=TITLES)
    )
