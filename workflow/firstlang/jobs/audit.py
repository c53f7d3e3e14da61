"""Jobs that audit a system, and find what marks each L1."""

from typing import Any

import pandas as pd

from firstlang.evaluation.audit.run import audit_corpus, audit_system
from firstlang.evaluation.markers import COLUMNS, find_markers
from firstlang.evaluation.overlap import count_overlap
from firstlang.files import read_json, write_text
from firstlang.jobs.loading import load_annotator, load_documents, load_redactor
from firstlang.jobs.tables import load_run, write_tables
from firstlang.parallel import cores
from firstlang.patterns.cache import cached
from firstlang.patterns.catalog import PATTERNS
from firstlang.report.findings import audit_table, markers_table
from firstlang.results import Results
from firstlang.settings import Markers, load_settings
from firstlang.systems.recipes import Recipe, sources_of


def check_system(results: Results, system: str, recipe: Recipe, settings: dict[str, Any], encoder: str | None) -> None:
    run, sources = load_run(results), sources_of(recipe)
    encode = load_annotator(results, sources & {"encoder"}).encode
    checks = audit_system(
        system,
        recipe,
        run.corpus,
        run.design,
        load_documents(results, sources),
        load_settings(settings),
        run.predictions(system, "cv"),
        run.predictions(system, "test"),
        cores(),
        (lambda texts: cached(results.cache("encoder", encoder), encode, texts, "Encoding masked texts"))
        if encoder
        else None,
    )
    write_text(results.audit(system), checks.to_json(orient="records"))


def write_audit(results: Results, systems: list[str], folds: str | None) -> None:
    run = load_run(results)
    of_corpus = audit_corpus(count_overlap(run.corpus, run.design), run.corpus, load_settings({"folds": folds}))
    of_systems = pd.DataFrame([row for system in systems for row in read_json(results.audit(system))])
    checks = pd.concat([of_systems.astype(of_corpus.dtypes), of_corpus], ignore_index=True)
    write_tables(results, run, {"audit": audit_table(checks, run.method("cv"))})


def write_markers(results: Results, settings: dict[str, Any], mask: list[str]) -> None:
    run, chosen = load_run(results), Markers(**settings)
    documents = load_documents(results, {PATTERNS[pattern].source for pattern in chosen.patterns})
    shown = load_redactor(results, run.design.classes, mask).documents(documents)
    found = [find_markers(pattern, documents, run.corpus, run.design, chosen, shown) for pattern in chosen.patterns]
    markers = pd.concat([part for part in found if len(part)] or [pd.DataFrame(columns=COLUMNS)], ignore_index=True)
    write_tables(results, run, {"markers": markers_table(markers, chosen.examples, chosen.false_discovery_rate)})
