"""Jobs that write the papers' tables."""

from typing import Any

from firstlang.jobs.loading import load_documents
from firstlang.jobs.tables import load_run, write_tables
from firstlang.patterns.catalog import CUNI_PATTERNS
from firstlang.patterns.features import Features
from firstlang.report.papers import cuni_features, cuni_scores
from firstlang.report.papers import mangalore as mangalore_paper
from firstlang.results import Results
from firstlang.selection.basic import Basic


def cuni_example(results: Results) -> None:
    write_tables(results, load_run(results), {"cuni-02": cuni_features.example_features()})


def cuni_filtering(results: Results, thresholds: dict[str, Any]) -> None:
    run = load_run(results)
    patterns = ((pattern, Features.load(results.features(pattern))) for pattern in CUNI_PATTERNS)
    write_tables(results, run, {"cuni-03": cuni_features.feature_counts(run, patterns, Basic(**thresholds))})


def cuni_candidates(results: Results) -> None:
    run = load_run(results)
    write_tables(results, run, {"cuni-04": cuni_scores.candidates(run)})


def cuni_systems(results: Results) -> None:
    run = load_run(results)
    tables = {
        "cuni-05": cuni_scores.accuracies(run, 5),
        "cuni-06": cuni_scores.accuracies(run, 6),
        "cuni-07": cuni_scores.by_l1(run),
        "cuni-08": cuni_scores.situations(),
        "cuni-09": cuni_scores.complementarity(run),
        "cuni-10": cuni_scores.bands(run, "proficiency"),
        "cuni-11": cuni_scores.bands(run, "prompt"),
    }
    write_tables(results, run, tables)


def cuni_sentences(results: Results) -> None:
    run = load_run(results)
    write_tables(results, run, {"cuni-12": cuni_features.sentence_counts(run, load_documents(results, {"tags"}))})


def mangalore(results: Results) -> None:
    run = load_run(results)
    tables = {
        "mangalore-01": mangalore_paper.training_set(run),
        "mangalore-02": mangalore_paper.submission(run, "mangalore-svm"),
        "mangalore-03": mangalore_paper.submission(run, "mangalore-ensemble"),
        "mangalore-04": mangalore_paper.cross_validation(run),
    }
    write_tables(results, run, tables)
