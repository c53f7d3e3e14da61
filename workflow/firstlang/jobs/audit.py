"""Jobs that audit the systems and the corpus."""

from itertools import groupby
from pathlib import Path

import pandas as pd

from firstlang.annotation.annotator import load_annotators
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.audit.run import audit_corpus, audit_system, in_order
from firstlang.evaluation.intervals import Resampling
from firstlang.files import read_json, write_text
from firstlang.jobs.loading import load_documents
from firstlang.jobs.runs import load_run
from firstlang.report.audit import audit_table
from firstlang.report.table import write_tables
from firstlang.settings import Audit
from firstlang.systems.specs import Spec


def check_columns(corpus: CorpusFiles, columns: list[str], checked: Path) -> None:
    loaded = Corpus.load(corpus)
    for name in columns:
        loaded.column(name, "audit.columns")
    write_text(checked, "")


def check_system(
    checked: list[Path],
    system: str,
    part: str,
    spec: Spec,
    settings: Audit,
    resampling: Resampling,
    corpus: CorpusFiles,
    design: Path,
    annotations: list[Path],
    annotators: list[Path],
    predictions: list[Path],
    checks: Path,
) -> None:
    run, documents = load_run(corpus, design, predictions), load_documents(corpus, annotations)
    found = audit_system(system, spec, run, documents, load_annotators(annotators), settings, resampling, [part])
    write_text(checks, found.to_json(orient="records"))


def write_table(corpus: CorpusFiles, design: Path, checks: list[Path], tables: list[Path]) -> None:
    run = load_run(corpus, design)
    systems = groupby((row for path in checks for row in read_json(path)), key=lambda row: row["system"])
    of_systems, of_corpus = pd.DataFrame([row for _, own in systems for row in in_order(own)]), audit_corpus(run)
    found = pd.concat([of_systems.astype(of_corpus.dtypes), of_corpus], ignore_index=True)
    write_tables({"audit": audit_table(found, run.method("cv"))}, tables, run.corpus.info.synthetic)
