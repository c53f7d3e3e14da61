"""Jobs that write the audit's table, and what marks each L1."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.audit.run import audit_corpus
from firstlang.evaluation.names.redaction import redacted
from firstlang.evaluation.overlap import count_overlap
from firstlang.files import read_json
from firstlang.jobs.loading import load_documents
from firstlang.jobs.runs import load_run
from firstlang.linguistics.markers import COLUMNS, find_markers
from firstlang.report.findings import audit_table, markers_table
from firstlang.report.table import write_tables
from firstlang.settings import Markers


def write_audit(corpus: CorpusFiles, design: Path, checks: list[Path], tables: list[Path]) -> None:
    run = load_run(corpus, design)
    of_corpus = audit_corpus(count_overlap(run.corpus, run.design), len(run.corpus.table), run.design.has_given_folds)
    of_systems = pd.DataFrame([row for path in checks for row in read_json(path)])
    found = pd.concat([of_systems.astype(of_corpus.dtypes), of_corpus], ignore_index=True)
    write_tables({"audit": audit_table(found, run.method("cv"))}, tables, run.corpus.info.synthetic)


def write_markers(
    corpus: CorpusFiles, design: Path, annotations: list[Path], settings: Markers, mask: list[str], tables: list[Path]
) -> None:
    run, documents = load_run(corpus, design), load_documents(corpus, annotations)
    shown = redacted(documents, run.design.classes, corpus.column("author"), mask)
    found = [find_markers(pattern, documents, run.corpus, run.design, settings, shown) for pattern in settings.patterns]
    markers = pd.concat([part for part in found if len(part)] or [pd.DataFrame(columns=COLUMNS)], ignore_index=True)
    table = markers_table(markers, settings.examples, settings.false_discovery_rate)
    write_tables({"markers": table}, tables, run.corpus.info.synthetic)
