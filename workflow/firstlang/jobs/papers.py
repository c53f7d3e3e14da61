"""Jobs that write the papers' tables of scores."""

from dataclasses import replace
from pathlib import Path

from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation import papers
from firstlang.jobs.runs import load_run
from firstlang.report.papers import cuni_scores
from firstlang.report.papers import mangalore as mangalore_tables
from firstlang.report.table import Table, write_tables
from firstlang.systems.named import CUNI_MEMBERS


def cuni_candidates(corpus: CorpusFiles, design: Path, predictions: list[Path], tables: list[Path]) -> None:
    run = load_run(corpus, design, predictions)
    info, remarks = run.corpus.info, run.featureless(run.systems, "cv-train")
    table = cuni_scores.candidates_table(papers.cuni_candidates(run), info, run.method("cv-train"), remarks)
    write_tables({"cuni-04": table}, tables, info.synthetic)


def cuni_systems(corpus: CorpusFiles, design: Path, predictions: list[Path], tables: list[Path]) -> None:
    run = load_run(corpus, design, predictions)
    info, method = run.corpus.info, run.final_method()

    def accuracies(number: int, evaluation: str, method: str) -> Table:
        remarks = run.featureless(CUNI_MEMBERS, evaluation)
        return cuni_scores.accuracies_table(number, papers.cuni_accuracies(run, evaluation), info, method, remarks)

    made = {
        "cuni-05": accuracies(5, run.final, method),
        "cuni-06": accuracies(6, "cv", run.method("cv")),
        "cuni-07": cuni_scores.by_l1_table(papers.cuni_by_l1(run), info, method),
        "cuni-08": cuni_scores.situations_table(),
        "cuni-09": cuni_scores.complementarity_table(papers.cuni_complementarity(run), info, method),
        "cuni-10": cuni_scores.bands_table(papers.cuni_bands(run, "proficiency"), info, method),
        "cuni-11": cuni_scores.bands_table(papers.cuni_bands(run, "prompt"), info, method),
    }
    write_tables(made, tables, info.synthetic)


def mangalore(corpus: CorpusFiles, design: Path, predictions: list[Path], tables: list[Path]) -> None:
    run = load_run(corpus, design, predictions)
    info = run.corpus.info

    def submission(system: str) -> Table:
        scores, remarks = papers.mangalore_submission(run, system), run.featureless([system], run.final)
        comparable = info if run.final == "test" else replace(info, paper=None)  # the paper scored its test split
        return mangalore_tables.submission_table(system, scores, comparable, run.final_method(), remarks)

    made = {
        "mangalore-01": mangalore_tables.training_set_table(papers.mangalore_training_set(run), info),
        "mangalore-02": submission("mangalore-svm"),
        "mangalore-03": submission("mangalore-ensemble"),
        "mangalore-04": mangalore_tables.folds_table(papers.mangalore_folds(run), info, run.method("cv")),
    }
    write_tables(made, tables, info.synthetic)
