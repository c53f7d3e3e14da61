"""Jobs that write our own tables of scores."""

from typing import Any

import numpy as np

from firstlang import state
from firstlang.corpus.corpus import Corpus, writers
from firstlang.evaluation.run import Answers
from firstlang.evaluation.transfer import shared_rows
from firstlang.jobs.tables import load_run, write_tables
from firstlang.report.scores import Scorer, transfer_table
from firstlang.results import Results


def all_systems(results: Results, systems: list[str], evaluations: list[str], resamples: int, seed: int) -> None:
    scorer = Scorer(load_run(results), resamples, seed)
    tables = {
        "scores": scorer.scores(systems, evaluations),
        "comparisons": scorer.comparisons(systems),
        "complementarity": scorer.complementarity(systems),
        "breakdown": scorer.breakdown(systems),
    }
    write_tables(results, scorer.run, tables)


def stack(results: Results, views: list[str], evaluations: list[str], resamples: int, seed: int) -> None:
    scorer = Scorer(load_run(results), resamples, seed)
    write_tables(
        results, scorer.run, {"stack": scorer.scores(["stack"], evaluations), "stack-views": scorer.views(views)}
    )


def transfer(results: Results, others: dict[str, dict[str, Any]], resamples: int, seed: int) -> None:
    scorer, found = Scorer(load_run(results), resamples, seed), []
    design = scorer.run.design
    for name, settings in others.items():
        other = Corpus.load(results.other_corpus(name))
        rows, scored = shared_rows(scorer.run.corpus, design, other, settings["labels"])
        labels = np.array([design.classes.index(label) for label in scored["l1"]])
        guesses = {system: state.load(results.transferred(name, system)["npz"]) for system in settings["systems"]}
        guesses["majority"] = np.full(len(labels), np.bincount(design.labels[rows]).argmax())
        left_out = len(other.table) + len(other.left_out) - len(scored)
        about = {"other_corpus": name, "l1s": len(set(labels)), "left_out": left_out}
        for system, predicted in guesses.items():
            answers = Answers(scored.index.to_numpy(), labels, predicted, np.full(len(labels), name))
            found.append({**about, "system": system, **scorer.score(answers, writers(scored).factorize()[0])})
    write_tables(results, scorer.run, {"transfer": transfer_table(found)})
