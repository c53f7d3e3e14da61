"""CUNI's tables of scores: 4 to 11. A `method` says, for a caption, which texts were scored and how."""

from collections.abc import Sequence

import pandas as pd

from firstlang.corpus.info import CorpusInfo
from firstlang.evaluation.comparison import SITUATIONS
from firstlang.evaluation.papers import F_BANDS
from firstlang.report.papers import published
from firstlang.report.papers.beside import with_published
from firstlang.report.table import Table, percent, whole
from firstlang.systems.named import CUNI_SYSTEMS

MOST_GROUPS = 30


def candidates_table(scores: pd.DataFrame, info: CorpusInfo, method: str, remarks: Sequence[str]) -> Table:
    lacking = {"dev_accuracy": "The corpus has no dev split", "cv_accuracy": "The train split is too small for folds"}
    table = Table(
        f"CUNI Table 4. Accuracy (%) of the candidates {method}, and from the train to the dev split.",
        scores,
        ["Patterns", "Mean of folds", "SD", "95% half-width", "Dev"],
        [[system, *(percent(share, 2) for share in shares)] for system, *shares in scores.itertuples(index=False)],
        [
            *(f"{why}, so that part is empty." for column, why in lacking.items() if scores[column].isna().all()),
            *remarks,
        ],
    )
    columns = {"cv_accuracy": "mean", "cv_plus_minus": "±", "dev_accuracy": "dev"}
    return with_published(table, info, "cuni", published.CUNI_4, columns)


def accuracies_table(number: int, scores: pd.DataFrame, info: CorpusInfo, method: str, remarks: list[str]) -> Table:
    """Make Table 5, on the test split, or Table 6, in cross-validation."""
    table = Table(
        f"CUNI Table {number}. Accuracy of the five systems {method}.",
        scores,
        ["Model", "Patterns", "Accuracy (%)"],
        [
            [model, "vote of the four" if system == "vote" else system, percent(share)]
            for system, model, share in scores.itertuples(index=False)
        ],
        remarks,
    )
    theirs = published.CUNI_5 if number == 5 else published.CUNI_6
    return with_published(table, info, "cuni", theirs, {"accuracy": "(%)"})


def by_l1_table(scores: pd.DataFrame, info: CorpusInfo, method: str) -> Table:
    table = Table(
        f"CUNI Table 7. The vote's scores for each L1 {method}.",
        scores,
        ["L1", "Texts", "Accuracy (%)", "Precision (%)", "Recall (%)", "F1 (%)"],
        [[l1, whole(texts), *map(percent, shares)] for l1, texts, *shares in scores.itertuples(index=False)],
        ["As in the paper, an L1's accuracy is its recall."],
    )
    return with_published(table, info, "cuni", published.CUNI_7, {"precision": "P", "recall": "R", "f1": "F"})


def situations_table() -> Table:
    found = [(number, name, meaning) for number, (name, meaning) in enumerate(SITUATIONS.items(), 1)]
    return Table(
        "CUNI Table 8. What can happen when two systems label a text.",
        pd.DataFrame(found, columns=["situation", "name", "meaning"]),
        ["Situation", "Meaning"],
        [[number, meaning] for number, _, meaning in found],
    )


def complementarity_table(counts: pd.DataFrame, info: CorpusInfo, method: str) -> Table:
    rows = [[meaning.capitalize(), *map(whole, counts[name])] for name, meaning in SITUATIONS.items()]
    systems, notes = {str(number): system for system, number in CUNI_SYSTEMS.items()}, []
    pairs = [" and ".join(systems[number] for number in pair.split("-")) for pair in counts["pair"]]
    if info.paper == "cuni":
        for number, name in enumerate(SITUATIONS):
            theirs = [published.CUNI_9[pair][number] for pair in counts["pair"]]
            counts = counts.assign(**{f"published_{name}": theirs})
            rows.insert(2 * number + 1, ["as published", *map(whole, theirs)])
        notes.append(published.CUNI_CAVEAT)
    caption = f"CUNI Table 9. Complementarity of each pair of systems, in texts, {method}."
    return Table(caption, counts, ["Situation", *pairs], rows, notes)


def bands_table(bands: pd.DataFrame, info: CorpusInfo, method: str) -> Table:
    """Make Table 10, by proficiency, or Table 11, by prompt."""
    column, rows, notes = bands.columns[0], [], ["An L1 with no texts in a row is left out of it."]
    groups, number = bands.groupby(column, sort=False), 10 if column == "proficiency" else 11
    shown = groups["texts"].sum().nlargest(MOST_GROUPS).index
    for value, own in ((str(value), own) for value, own in groups):
        if value in shown:
            rows.append([value, *(", ".join(own["l1"][own["band"] == band]) for band in F_BANDS)])
        if info.paper == "cuni" and value in published.CUNI_BANDS:
            rows.append([f"{value}, published", *(l1s.replace(" ", ", ") for l1s in published.CUNI_BANDS[value])])
    if set(shown) <= {"overall"}:
        notes = [f"The corpus records no {column}, so there are no rows for it."]
    if len(groups) > MOST_GROUPS:
        notes.append(f"The {MOST_GROUPS} largest of {len(groups):,} rows are shown. The CSV has them all.")
    return Table(
        f"CUNI Table {number}. L1s by the vote's F-measure, for each {column}, {method}.",
        bands,
        [column.capitalize(), *F_BANDS],
        rows,
        [*notes, published.CUNI_CAVEAT] if info.paper == "cuni" else notes,
    )
