"""Jobs that train a system. `features` are the patterns that other rules made, and `selectors` those they filtered."""

from pathlib import Path

from firstlang import storage
from firstlang.annotation.registry import TEXT
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles
from firstlang.jobs.loading import load_by_name, load_documents
from firstlang.jobs.predictions import save_predictions
from firstlang.patterns.features import Features
from firstlang.systems.crossval import cross_val_predict, extract, predict_partition, thinned
from firstlang.systems.predictions import pooled
from firstlang.systems.specs import Spec, sources_of
from firstlang.systems.system import FeatureSet, fit


def load_features(spec: Spec, corpus: CorpusFiles, annotations: list[Path], features: list[Path]) -> FeatureSet:
    documents = load_documents(corpus, annotations, with_texts=TEXT in sources_of(spec))
    return extract(spec, documents, {path.stem: Features.load(path) for path in features})


def cross_validate(
    evaluation: str,
    spec: Spec,
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    selectors: list[Path],
    predictions: Path,
    csv: Path,
) -> None:
    study, found = StudyDesign.load(design), pooled([])
    if partitions := study.partitions(evaluation):
        loaded, fitted = load_features(spec, corpus, annotations, features), load_by_name(selectors)
        found = cross_val_predict(spec, loaded, study.labels, study.authors, partitions, fitted, evaluation == "cv")
    save_predictions(found, study, predictions, csv)


def train(
    spec: Spec,
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    selectors: list[Path],
    fitted: Path,
    predictions: Path,
    csv: Path,
) -> None:
    study, loaded = StudyDesign.load(design), load_features(spec, corpus, annotations, features)
    ready = {pattern: selector for pattern, (selector,) in load_by_name(selectors).items()}
    system = fit(spec, loaded, study.training_rows, study.labels, study.authors, ready)
    storage.save(fitted, system)
    save_predictions(predict_partition(system, loaded, study.final_partition(), study.labels), study, predictions, csv)


def try_variant(
    spec: Spec,
    share: float,
    seed: int,
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    selectors: list[Path],
    predictions: Path,
) -> None:
    study, loaded = StudyDesign.load(design), load_features(spec, corpus, annotations, features)
    partitions = [thinned(part, share, study.labels, study.authors, seed) for part in study.partitions("cv-train")]
    found = cross_val_predict(spec, loaded, study.labels, study.authors, partitions, load_by_name(selectors))
    storage.save(predictions, found)
