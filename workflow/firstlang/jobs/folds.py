"""The job that divides a corpus."""

from pathlib import Path

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.making import make_design
from firstlang.corpus.info import CorpusFiles
from firstlang.spreadsheet import write_csv


def draw(
    corpus: CorpusFiles,
    given: Path | None,
    folds: int,
    repeats: int,
    seed: int,
    design: Path,
    left_out: Path,
) -> list[Path]:
    loaded = Corpus.load(corpus)
    make_design(loaded, folds, repeats, seed, given).save(design)
    write_csv(left_out, loaded.left_out.columns, loaded.left_out.itertuples(index=False))
    return [given] if given else []
