"""Jobs that make a saved model."""

from pathlib import Path

import numpy as np

from firstlang import storage
from firstlang.annotation.annotator import load_annotators
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.jobs.loading import load_by_name
from firstlang.systems.familiarity import Familiarity
from firstlang.systems.model import Manifest, Model
from firstlang.systems.specs import Spec, described
from firstlang.systems.system import assembled


def profile_texts(design: Path, corpus: CorpusFiles, familiarity: Path) -> None:
    study, texts = StudyDesign.load(design), corpus.column("text")
    rows = study.training_rows
    storage.save(familiarity, Familiarity.fit([texts[row] for row in rows], study.authors[rows]))


def save_model(
    system: str,
    spec: Spec,
    name: str,
    coverage: float,
    design: Path,
    corpus: CorpusFiles,
    fitted: list[Path],
    annotators: list[Path],
    familiarity: Path,
    model: Path,
) -> None:
    study, info, texts = StudyDesign.load(design), CorpusInfo.load(corpus.info), corpus.column("text")
    rows = study.training_rows
    whole, labels = assembled(system, spec, load_by_name(fitted)), np.unique(study.labels[rows])
    for member in {id(member): member for member in whole.systems()}.values():
        member.classes_ = np.searchsorted(
            labels, member.classes_
        )  # the model knows no label that only the test split has
    manifest = Manifest(
        system,
        described(spec),
        [study.classes[label] for label in labels],
        info.language,
        {"name": name, "texts": len(rows), "fingerprint": info.fingerprint, "synthetic": info.synthetic},
        float(np.median([len(texts[row]) for row in rows])),
        coverage,
    )
    Model(manifest, whole, load_annotators(annotators), storage.load(familiarity)).save(model)
