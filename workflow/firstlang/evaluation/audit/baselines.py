"""What can be guessed without reading a word."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.names import heading_key
from firstlang.evaluation.audit.confounds import association
from firstlang.evaluation.audit.findings import SMALLEST_GAP, WARNING, Judge, Row, not_checked
from firstlang.systems.predictions import Predictions, pooled

LENGTH_BANDS = 10


def commonest_in_group(design: StudyDesign, groups_from: Callable[[Array], Array]) -> Predictions:
    """In each fold, answer with the commonest training label in the text's group, or else the commonest of all.

    `groups_from` is given the training rows, and returns a group's code for every row.
    """
    labels, k = design.labels, len(design.classes)
    folds = []
    for _, train, test in design.partitions("cv"):
        groups = groups_from(train)
        counts = np.bincount(groups[train] * k + labels[train], minlength=(groups.max() + 1) * k).reshape(-1, k)
        tie_breaker = counts.sum(0) / (len(train) + 1)
        folds.append(Predictions(test, (counts + tie_breaker).argmax(1)[groups[test]], labels[test]))
    return pooled(folds)


def baseline_rows(corpus: Corpus, columns: Sequence[str], judge: Judge) -> Iterator[Row]:
    """`columns` are the further ones that the user wants audited."""
    texts = corpus.table
    yield _majority(judge)
    yield _by_column(judge, texts["prompt"], "prompt")
    yield _by_column(judge, texts["proficiency"], "proficiency")
    yield _by_length(judge, texts["text"].str.len().to_numpy())
    for name in columns:
        if heading_key(name) not in ("prompt", "proficiency"):
            yield _by_column(judge, _in_bands(corpus.column(name, "audit.columns")), name)


def _majority(judge: Judge) -> Row:
    outcome = judge.ordinary.best_constant()
    # Here it is failing the test that warns, so a stricter level would mean more false alarms.
    warn = not judge.beats(judge.ordinary, outcome, level=0.05)
    verdict = "is not clearly better than guessing" if warn else "is clearly better"
    finding = (
        f"Always answering the commonest L1 gets {outcome.accuracy:.1%} right, "
        f"and the system's {judge.ordinary.accuracy:.1%} {verdict}."
    )
    return judge.row("majority", outcome, warn, finding)


def _by_column(judge: Judge, values: "pd.Series[str]", name: str) -> Row:
    clue = "proficiency level" if name == "proficiency" else name
    if len(set(values.iloc[judge.ordinary.rows]) - {""}) < 2:
        return not_checked(f"{name}-only", f"the corpus does not record more than one {clue}")
    codes = values.factorize()[0]
    row = _row(judge, f"{name}-only", clue, commonest_in_group(judge.design, lambda _: codes))
    # Among many L1s, a column can go with the L1 strongly and still seldom name it.
    link = association(judge.design, judge.ordinary.rows, values, judge.seed)
    if not link.is_clear:
        return row
    # Nearly every value of a column such as a name is one person's.
    example = f": {link.example}" if values.nunique() <= len(np.unique(judge.design.authors)) / 5 else ""
    opening = f"The L1s differ in {clue} (Cramér's V = {link.strength:.2f}){example}."
    return row | {"status": WARNING, "finding": f"{opening} {row['finding']}"}


def _in_bands(values: "pd.Series[str]") -> "pd.Series[str]":
    """Cut a column of many different numbers, such as age, into quarters. Each is named for its lowest."""
    numbers = pd.to_numeric(values, errors="coerce")
    if numbers.nunique() <= LENGTH_BANDS or numbers.count() < 0.9 * (values != "").sum():
        return values
    lowest = numbers.groupby(pd.qcut(numbers, 4, labels=False, duplicates="drop")).transform("min")
    return lowest.map(lambda number: "" if pd.isna(number) else f"{number:g}")


def _by_length(judge: Judge, lengths: Array) -> Row:
    def bands(train: Array) -> Array:
        return np.digitize(lengths, np.quantile(lengths[train], np.arange(1, LENGTH_BANDS) / LENGTH_BANDS))

    return _row(judge, "length-only", "length", commonest_in_group(judge.design, bands))


def _row(judge: Judge, check: str, clue: str, outcome: Predictions) -> Row:
    guessing = outcome.best_constant()
    # That the clue tells anything is tested against its own answers dealt out at random, which is the keener test.
    scrambled = outcome.answering(np.random.default_rng(judge.seed).permutation(outcome.predicted))
    warn = outcome.accuracy - guessing.accuracy >= SMALLEST_GAP and judge.beats(outcome, scrambled)
    verdict = (
        f"against {guessing.accuracy:.1%} for the commonest L1, so part of any score may be {clue} and not language"
        if warn
        else f"which is not clearly above the {guessing.accuracy:.1%} of the commonest L1"
    )
    finding = f"A text's {clue} alone gives the L1 for {outcome.accuracy:.1%}, {verdict}."
    if judge.beats(guessing, outcome):
        finding += (
            f" It is lower because taking a text out to score it leaves its L1 rarer for that {clue}. That is harmless."
        )
    return judge.row(check, outcome, warn, finding)
