"""The job that lists a trained system's features."""

from pathlib import Path

from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.names.redaction import redacted
from firstlang.jobs.loading import load_by_name, load_documents
from firstlang.patterns.features import Features
from firstlang.spreadsheet import write_csv
from firstlang.systems.crossval import extract
from firstlang.systems.feature_lists import list_features
from firstlang.systems.specs import Spec
from firstlang.systems.system import assembled


def write(
    system: str,
    spec: Spec,
    mask: list[str],
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    fitted: list[Path],
    csv: Path,
) -> None:
    study, documents = StudyDesign.load(design), load_documents(corpus, annotations)
    loaded = extract(spec, documents, {path.stem: Features.load(path) for path in features})
    shown = redacted(documents, study.classes, corpus.column("author"), mask)
    found = list_features(
        assembled(system, spec, load_by_name(fitted)), shown, loaded, study.training_rows, study.labels
    )
    rows = ((pattern, name, texts, round(gain, 6), study.classes[label]) for pattern, name, texts, gain, label in found)
    write_csv(csv, ["pattern", "feature", "texts", "gain", "commonest_in"], rows)
