"""What the jobs that score predictions share."""

from collections.abc import Iterable
from pathlib import Path

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.run import Run
from firstlang.jobs.predictions import load_predictions


def load_run(corpus: CorpusFiles, design: Path, predictions: Iterable[Path] = ()) -> Run:
    return Run(Corpus.load(corpus), StudyDesign.load(design), load_predictions(predictions))
