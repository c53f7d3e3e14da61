"""Our own tables of scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.summary import natural_order
from firstlang.evaluation import intervals
from firstlang.evaluation.comparison import SITUATIONS, length_bands, paired_tests, pairwise_complementarity
from firstlang.evaluation.metrics import macro_f1
from firstlang.evaluation.run import Answers, Run
from firstlang.report.table import Table, p_value, percent, records, whole, with_interval

SCORE_HEADER = ["Texts", "Accuracy (%)", "Macro-F1 (%)"]
INTERVALS = "Brackets hold 95% intervals from resampling authors."
MOST_GROUPS = 12


def score_cells(row: Mapping[Any, Any]) -> list[str]:
    return [whole(row["texts"]), with_interval(row, "accuracy"), with_interval(row, "macro_f1")]


@dataclass
class Scorer:
    run: Run
    resamples: int
    seed: int

    def score(self, answers: Answers, authors: Array | None = None) -> dict[str, float]:
        authors = self.run.design.authors[answers.rows] if authors is None else authors
        found = intervals.score(answers.labels, answers.predicted, authors, self.resamples, self.seed)
        return {"texts": len(answers.rows), **found._asdict()}

    def scores(self, systems: Sequence[str], evaluations: Sequence[str]) -> Table:
        run, found, notes = self.run, [], [INTERVALS, "majority always answers the commonest training label."]
        for evaluation in filter(run.has, evaluations):
            answers = {system: run.answers(system, evaluation) for system in systems} | {
                "majority": run.majority(evaluation)
            }
            ranked = sorted(answers, key=lambda system: -answers[system].accuracy)
            found += [{"system": system, "evaluation": evaluation, **self.score(answers[system])} for system in ranked]
            notes += run.featureless(systems, evaluation)
        data = pd.DataFrame(found)
        repeats = data[data["evaluation"].str.startswith("cv")].groupby("system", sort=False)["accuracy"]
        if repeats.size().max() > 1:
            spreads = "; ".join(f"{system} {percent(own.mean())} ± {percent(own.std())}" for system, own in repeats)
            notes.append(f"cv-2 and later repeat cv on new folds. Mean accuracy ± SD over the repeats: {spreads}.")
        if unknown := np.count_nonzero(run.design.labels < 0):
            notes.append(f"{unknown:,} test texts have no L1. They are predicted, but cannot be scored.")
        return Table(
            f"Scores of each system. For cv, texts are scored {run.method('cv')}.",
            data,
            ["System", "Evaluation", *SCORE_HEADER],
            [[row["system"], row["evaluation"], *score_cells(row)] for row in found],
            notes,
        )

    def comparisons(self, systems: Sequence[str]) -> Table:
        data = paired_tests(self._final(systems), self.run.design.authors, self.resamples, self.seed)
        return Table(
            f"Differences in accuracy between systems {self.run.final_method()}.",
            data.assign(evaluation=self.run.final),
            ["Better", "Worse", "Difference (points)", "Corrected p"],
            [
                [row["first"], row["second"], with_interval(row, "difference"), p_value(row["p_holm"])]
                for row in records(data)
            ],
            [
                INTERVALS,
                "The test swaps the two systems' answers for whole authors at random. Its p is corrected for all "
                f"{len(data)} pairs by Holm's method; the intervals are not.",
            ],
        )

    def complementarity(self, systems: Sequence[str]) -> Table:
        data = pairwise_complementarity(self._final(systems))
        return Table(
            f"How each pair of systems agrees, in texts, {self.run.final_method()}.",
            data,
            ["First", "Second", *(name.replace("_", " ").capitalize() for name in SITUATIONS)],
            [[first, second, *map(whole, counts)] for first, second, *counts in data.itertuples(index=False)],
            ["Two systems make a good vote when each is often right where the other is wrong."],
        )

    def breakdown(self, systems: Sequence[str]) -> Table:
        """Cross-validation scores most of the corpus, so its groups are the least noisy."""
        answers = {system: self.run.answers(system, "cv") for system in systems}
        best = max(answers, key=lambda system: answers[system].accuracy)
        texts = self.run.corpus.table.iloc[answers[best].rows]
        texts = texts.assign(length=length_bands(texts["text"].tolist()))
        found, rows, notes = [], [], [INTERVALS, "The CSV has every system."]
        for by in ("proficiency", "length", "prompt"):
            groups = {str(name): places for name, places in texts.groupby(by).indices.items() if name != ""}
            shown = sorted(groups, key=lambda name: -len(groups[name]))[:MOST_GROUPS]
            for name in sorted(groups, key=(lambda name: int(name.split()[0])) if by == "length" else natural_order):
                for system, own in answers.items():
                    part = own.where(np.asarray(groups[name]))
                    row = {
                        "system": system,
                        "by": by,
                        "group": name,
                        "texts": len(part.rows),
                        "accuracy": part.accuracy,
                    }
                    if system == best and name in shown:
                        row |= self.score(part)
                        rows.append([by, name, whole(row["texts"]), with_interval(row, "accuracy")])
                    found.append(row)
            if not groups:
                notes.append(f"The corpus records no {by}.")
            if len(groups) > MOST_GROUPS:
                notes.append(f"The {MOST_GROUPS} largest of {len(groups):,} {by} groups are shown.")
        return Table(
            f"Accuracy of {best} by proficiency, text length and prompt, {self.run.method('cv')}.",
            pd.DataFrame(
                found, columns=["system", "by", "group", "texts", "accuracy", "accuracy_low", "accuracy_high"]
            ),
            ["By", "Group", "Texts", "Accuracy (%)"],
            rows,
            notes,
        )

    def views(self, views: Sequence[str]) -> Table:
        run, columns = self.run, ["view", "alone_accuracy", "alone_macro_f1", "added_accuracy", "added_macro_f1"]
        answers, ablations = run.answers("stack", "cv"), run.predictions("stack", "cv").ablations

        def both(predicted: Array) -> Array:
            changed = answers._replace(predicted=predicted)
            return np.array([changed.accuracy, macro_f1(run.confusion(changed))])

        together = both(answers.predicted)
        found: list[tuple[Any, ...]] = [("all views", *together, None, None)]
        if ablations is not None:
            found += [
                (view, *both(ablations[:, 0, n]), *(together - both(ablations[:, 1, n])))
                for n, view in enumerate(views)
            ]
        return Table(
            f"What each view adds to stack, {run.method('cv')}.",
            pd.DataFrame(found, columns=columns),
            ["View", "Accuracy alone (%)", "Macro-F1 alone (%)", "Accuracy added", "Macro-F1 added"],
            [[view, percent(a), percent(b), percent(c, sign="+"), percent(d, sign="+")] for view, a, b, c, d in found],
            ["A view adds the points that are lost when the other views are combined without it."]
            if ablations is not None
            else ["Some fold had no features to learn from, so the views cannot be compared."],
        )

    def _final(self, systems: Sequence[str]) -> dict[str, Answers]:
        return {system: self.run.answers(system, self.run.final) for system in systems}


def transfer_table(found: list[dict[str, Any]]) -> Table:
    columns = ["other_corpus", "system", "l1s", "left_out", "texts", *intervals.Score._fields]
    return Table(
        "Scores on other corpora, after training on this one's texts for the L1s that both have.",
        pd.DataFrame(found, columns=columns),
        ["Corpus", "System", "L1s", "Left out", *SCORE_HEADER],
        [[row["other_corpus"], row["system"], row["l1s"], whole(row["left_out"]), *score_cells(row)] for row in found],
        [INTERVALS, "A text is left out if its L1 is not shared, or if this corpus has it too."]
        if found
        else ["No other corpus is named under transfer in the settings."],
    )
