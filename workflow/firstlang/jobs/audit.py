"""The job that audits a system."""

from pathlib import Path

from firstlang.annotation.annotator import load_annotators
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.audit.run import audit_system
from firstlang.evaluation.intervals import Resampling
from firstlang.files import write_text
from firstlang.jobs.loading import load_documents
from firstlang.jobs.runs import load_run
from firstlang.systems.specs import Spec


def check_system(
    system: str,
    spec: Spec,
    mask: list[str],
    resampling: Resampling,
    corpus: CorpusFiles,
    design: Path,
    annotations: list[Path],
    annotators: list[Path],
    predictions: list[Path],
    checks: Path,
) -> None:
    run, documents = load_run(corpus, design, predictions), load_documents(corpus, annotations)
    found = audit_system(system, spec, run, documents, load_annotators(annotators), mask, resampling)
    write_text(checks, found.to_json(orient="records"))
