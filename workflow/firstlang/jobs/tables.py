"""What the jobs that write tables share."""

from functools import cache

from firstlang import state
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import Design
from firstlang.evaluation.run import Run
from firstlang.report.table import Table
from firstlang.results import Results


def load_run(results: Results) -> Run:
    predictions = cache(lambda system, evaluation: state.load(results.predictions(system, evaluation)))
    return Run(Corpus.load(results.corpus), Design.load(results.design), predictions)


def write_tables(results: Results, run: Run, tables: dict[str, Table]) -> None:
    for name, table in tables.items():
        table.write(results.table(name), run.corpus.info.synthetic)
