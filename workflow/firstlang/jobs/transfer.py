"""Jobs that try a system on another corpus."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from firstlang import storage
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation import transfer
from firstlang.jobs.loading import load_documents
from firstlang.jobs.training import load_features
from firstlang.spreadsheet import write_csv
from firstlang.systems.predictions import NO_LABEL
from firstlang.systems.specs import Spec
from firstlang.systems.system import features_for, fit


def match_corpora(
    design: Path,
    corpus: CorpusFiles,
    other_corpus: CorpusFiles,
    familiarity: Path,
    labels: dict[str, str],
    groups: dict[str, list[str]],
    check_language: bool,
    match: Path,
) -> None:
    other = Corpus.load(other_corpus)
    if check_language:
        transfer.refuse_other_language(other, storage.load(familiarity))
    storage.save(match, transfer.match(Corpus.load(corpus), StudyDesign.load(design), other, labels, groups))


def predict(
    spec: Spec,
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    match: Path,
    other_corpus: CorpusFiles,
    other_annotations: list[Path],
    predictions: Path,
    csv: Path,
) -> None:
    study, matched = StudyDesign.load(design), storage.load(match)
    loaded = load_features(spec, corpus, annotations, features)
    system = fit(spec, loaded, matched.training_rows, study.labels, study.authors)
    rows = np.flatnonzero(matched.labels != NO_LABEL)
    found = system.predict(
        features_for(system, load_documents(other_corpus, other_annotations)), rows, len(study.classes)
    )
    storage.save(predictions, replace(found, labels=matched.labels[rows]))
    names = np.array(study.classes)
    columns = (matched.ids[rows], names[matched.labels[rows]], names[found.predicted])
    write_csv(csv, ["id", "l1", "predicted"], zip(*(column.tolist() for column in columns), strict=True))
