"""CUNI's tables of scores: 4 to 11."""

import numpy as np
import pandas as pd
from scipy import special

from firstlang.corpus.summary import natural_order
from firstlang.evaluation.comparison import F_BANDS, SITUATIONS, f_band, pairwise_complementarity
from firstlang.evaluation.run import Run
from firstlang.report.papers import published
from firstlang.report.papers.common import class_scores, with_published
from firstlang.report.table import Table, percent, records, whole
from firstlang.systems.recipes import CUNI_CANDIDATES, CUNI_MEMBERS, CUNI_SYSTEMS

MOST_GROUPS = 30


def candidates(run: Run) -> Table:
    found = []
    for system in CUNI_CANDIDATES:
        folds = pd.Series(run.answers(system, "cv-train").fold_accuracies(), dtype=float)
        half_width = special.stdtrit(len(folds) - 1, 0.975) * folds.sem()
        found.append((system, folds.mean(), folds.std(), half_width, run.answers(system, "dev").accuracy))
    lacking = {"dev": "The corpus has no dev split", "cv-train": "The train split is too small for folds"}
    table = Table(
        f"CUNI Table 4. Accuracy (%) of the candidates {run.method('cv-train')}, and from the train to the dev split.",
        pd.DataFrame(found, columns=["system", "cv_accuracy", "cv_sd", "cv_half_width", "dev_accuracy"]),
        ["Patterns", "Mean of folds", "SD", "95% half-width", "Dev"],
        [[system, *(percent(share, 2) for share in shares)] for system, *shares in found],
        [f"{why}, so that part is empty." for evaluation, why in lacking.items() if not run.has(evaluation)]
        + run.featureless(CUNI_CANDIDATES, "cv-train"),
    )
    columns = {"cv_accuracy": "mean", "cv_plus_minus": "±", "dev_accuracy": "dev"}
    return with_published(table, run, "cuni", published.CUNI_4, columns)


def accuracies(run: Run, number: int) -> Table:
    """Make Table 5, on the test split, or Table 6, in cross-validation."""
    evaluation, method = (run.final, run.final_method()) if number == 5 else ("cv", run.method("cv"))
    found = [
        (system, f"CUNI-closed-{n}", run.answers(system, evaluation).accuracy) for system, n in CUNI_SYSTEMS.items()
    ]
    table = Table(
        f"CUNI Table {number}. Accuracy of the five systems {method}.",
        pd.DataFrame(found, columns=["system", "model", "accuracy"]),
        ["Model", "Patterns", "Acc (%)"],
        [[model, "vote of the four" if system == "vote" else system, percent(share)] for system, model, share in found],
        run.featureless(CUNI_MEMBERS, evaluation),
    )
    return with_published(
        table, run, "cuni", published.CUNI_5 if number == 5 else published.CUNI_6, {"accuracy": "(%)"}
    )


def by_l1(run: Run) -> Table:
    scores = class_scores(run, run.answers("vote", run.final))
    scores.insert(2, "accuracy", scores["recall"])
    table = Table(
        f"CUNI Table 7. The vote's scores for each L1 {run.final_method()}.",
        scores,
        ["L1", "Texts", "Acc (%)", "P (%)", "R (%)", "F (%)"],
        [[l1, whole(texts), *map(percent, shares)] for l1, texts, *shares in scores.itertuples(index=False)],
        ["As in the paper, an L1's accuracy is its recall."],
    )
    return with_published(table, run, "cuni", published.CUNI_7, {"precision": "P", "recall": "R", "f1": "F"})


def situations() -> Table:
    found = [(number, name, meaning) for number, (name, meaning) in enumerate(SITUATIONS.items(), 1)]
    return Table(
        "CUNI Table 8. What can happen when two systems label a text. Table 9 counts each.",
        pd.DataFrame(found, columns=["situation", "name", "meaning"]),
        ["Situation", "Meaning"],
        [[number, meaning] for number, _, meaning in found],
    )


def complementarity(run: Run) -> Table:
    counts = pairwise_complementarity({system: run.answers(system, run.final) for system in CUNI_MEMBERS})
    counts.insert(0, "pair", [f"{CUNI_SYSTEMS[row['first']]}-{CUNI_SYSTEMS[row['second']]}" for row in records(counts)])
    rows = [[str(number), *map(whole, counts[name])] for number, name in enumerate(SITUATIONS, 1)]
    notes = ["; ".join(f"{CUNI_SYSTEMS[system]} is {system}" for system in CUNI_MEMBERS) + "."]
    if run.corpus.info.paper == "cuni":
        for number, name in enumerate(SITUATIONS):
            counts[f"published_{name}"] = [published.CUNI_9[pair][number] for pair in counts["pair"]]
            rows.insert(2 * number + 1, [f"{number + 1}, published", *map(whole, counts[f"published_{name}"])])
        notes.append(published.CUNI_CAVEAT)
    caption = f"CUNI Table 9. Texts in each situation of Table 8, for each pair of systems, {run.final_method()}."
    return Table(caption, counts, ["Situation", *counts["pair"]], rows, notes)


def bands(run: Run, column: str) -> Table:
    """Make Table 10, by proficiency, or Table 11, by prompt."""
    answers = run.answers("vote", run.final)
    values = run.corpus.table[column].to_numpy(str)[answers.rows]
    groups = [("overall", answers)] if column == "proficiency" else []
    groups += [
        (value, answers.where(values == value)) for value in sorted(set(values.tolist()) - {""}, key=natural_order)
    ]
    shown = np.argsort([-len(own.rows) for _, own in groups], kind="stable")[:MOST_GROUPS]
    found, rows, notes = [], [], ["An L1 with no texts in a row is left out of it."]
    for place, (value, own) in enumerate(groups):
        scores = class_scores(run, own).sort_values("f1", ascending=False, kind="stable")
        placed = [(value, row["l1"], row["texts"], row["f1"], f_band(row["f1"])) for row in records(scores)]
        found += placed
        if place in shown:
            rows.append([value, *(", ".join(row[1] for row in placed if row[4] == band) for band in F_BANDS)])
        if run.corpus.info.paper == "cuni" and value in published.CUNI_BANDS:
            rows.append([f"{value}, published", *(l1s.replace(" ", ", ") for l1s in published.CUNI_BANDS[value])])
    if not (values != "").any():
        notes = [f"The corpus records no {column}, so there are no rows for it."]
    if len(groups) > MOST_GROUPS:
        notes.append(f"The {MOST_GROUPS} largest of {len(groups):,} rows are shown. The CSV has them all.")
    return Table(
        f"CUNI Table {10 if column == 'proficiency' else 11}. L1s by the vote's F-measure, for each {column}, "
        f"{run.final_method()}.",
        pd.DataFrame(found, columns=[column, "l1", "texts", "f1", "band"]),
        [column.capitalize(), *F_BANDS],
        rows,
        [*notes, published.CUNI_CAVEAT] if run.corpus.info.paper == "cuni" else notes,
    )
