"""The job that leaves each L1 out in turn."""

from pathlib import Path

from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.evaluation.certainty import unseen_l1s
from firstlang.jobs.training import load_features
from firstlang.report.certainty import unseen_table
from firstlang.report.table import write_tables
from firstlang.systems.specs import Spec


def write(
    spec: Spec,
    coverage: float,
    seed: int,
    design: Path,
    corpus: CorpusFiles,
    annotations: list[Path],
    features: list[Path],
    tables: list[Path],
) -> None:
    loaded = load_features(spec, corpus, annotations, features)
    taken = unseen_l1s(spec, loaded, StudyDesign.load(design), coverage, seed)
    write_tables({"unseen-l1": unseen_table(taken)}, tables, CorpusInfo.load(corpus.info).synthetic)
