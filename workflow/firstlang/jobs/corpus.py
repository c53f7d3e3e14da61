"""Jobs that obtain and read a corpus, and draw its folds."""

from pathlib import Path
from typing import Any

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.download import fetch_corpus
from firstlang.corpus.folds.making import make_design
from firstlang.corpus.read import read_corpus
from firstlang.files import write_json
from firstlang.results import Results
from firstlang.settings import CorpusSettings
from firstlang.spreadsheet import write_csv


def write_demo(results: Results) -> None:
    from firstlang.corpus.demo import generator

    generator.write_demo(results.demo)


def fetch(results: Results, name: str, cache: str) -> None:
    write_json(results.note("download"), str(fetch_corpus(name, Path(cache))))


def read(results: Results, path: str, settings: dict[str, Any]) -> None:
    corpus = read_corpus(Path(path), CorpusSettings(**settings))
    corpus.save(results.corpus)
    write_csv(results.left_out, corpus.left_out.columns, corpus.left_out.itertuples(index=False))


def read_other(results: Results, other: str, path: str, settings: dict[str, Any]) -> None:
    read_corpus(Path(path), CorpusSettings(**settings)).save(results.other_corpus(other))


def draw_folds(results: Results, folds: int, repeats: int, seed: int, given: str | None) -> None:
    make_design(Corpus.load(results.corpus), folds, repeats, seed, Path(given) if given else None).save(results.design)
