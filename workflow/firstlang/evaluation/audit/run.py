"""The whole audit: of a system, and of the corpus itself. Both give tables with the same columns."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from typing import Any

import pandas as pd

from firstlang.annotation.annotator import Annotator
from firstlang.evaluation.audit.baselines import baseline_rows
from firstlang.evaluation.audit.confounds import file_marks, recall_by_prompt
from firstlang.evaluation.audit.findings import NO_SIGN, SMALLEST_GAP, WARNING, Judge, Row, not_checked, table
from firstlang.evaluation.audit.parts import AUDIT_PARTS
from firstlang.evaluation.audit.retraining import Retraining
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.overlap import count_overlap
from firstlang.evaluation.run import Run
from firstlang.patterns.documents import Documents
from firstlang.settings import Audit
from firstlang.systems.predictions import Predictions
from firstlang.systems.specs import Spec

CHECKS = (
    "majority",
    "prompt-only",
    "proficiency-only",
    "length-only",
    "unseen-prompts",
    "unseen-prompts-control",
    "recall-by-prompt",
    "masked",
    "ignoring-authors",
    "shuffled-labels",
    "test-gap",
)
COMMON = 0.01  # copies in fewer of the texts than this cannot move a score by a point


def audit_system(
    name: str,
    spec: Spec,
    run: Run,
    documents: Documents,
    annotators: Mapping[str, Annotator],
    settings: Audit,
    resampling: Resampling,
    parts: Sequence[str] = AUDIT_PARTS,
) -> pd.DataFrame:
    """Run the checks in these parts. The annotators are for the masked texts."""
    judge = Judge(run.design, run.scored(name, "cv"), *resampling)
    again = Retraining(spec, run.corpus, documents, judge)
    checks: dict[str, Callable[[], list[Row]]] = {
        "clues": lambda: [
            *baseline_rows(run.corpus, settings.columns, judge),
            recall_by_prompt(run.design, judge.ordinary, run.corpus.table["prompt"]),
            _test_gap(judge, run.scored(name, "test")),
        ],
        "masked": lambda: [again.masked(settings.mask, annotators)],
        "unseen-prompts": again.unseen_prompts,
        "ignoring-authors": lambda: [again.ignoring_authors()],
        "shuffled-labels": lambda: [again.shuffled_labels()],
    }
    return table(name, in_order(row for part in parts for row in checks[part]()))


def in_order(rows: Iterable[Row]) -> list[Row]:
    order = {check: place for place, check in enumerate(CHECKS)}
    return sorted(rows, key=lambda row: order.get(row["check"], order["length-only"]))


def _test_gap(judge: Judge, outcome: Predictions) -> Row:
    if not len(outcome.rows):
        return not_checked("test-gap", "the corpus has no labelled test split")
    gap = judge.difference(outcome)
    warn = gap.value <= -SMALLEST_GAP and gap.high < 0
    verdict = "so cross-validation promises more than new texts give" if warn else "which is no clear drop"
    finding = (
        f"The system gets {outcome.accuracy:.1%} on the test split, against {judge.ordinary.accuracy:.1%} "
        f"in cross-validation, {verdict}."
    )
    return judge.row("test-gap", outcome, warn, finding)


def audit_corpus(run: Run) -> pd.DataFrame:
    """These rows belong to no system, and hold no scores."""
    overlap, texts = count_overlap(run.corpus, run.design), run.corpus.table["text"].tolist()
    given_folds = run.design.has_given_folds
    duplicates, near, authors = overlap.astype(object).where(overlap.notna(), None).to_dict("records")
    rows = [_copies(counts, len(texts), given_folds) for counts in (duplicates, near)]
    return table("", [*rows, _shared_authors(authors, given_folds), file_marks(run.design, texts)])


def _copies(counts: Mapping[Hashable, Any], total: int, given_folds: bool) -> Row:
    found, what = counts["texts"], "an identical" if counts["kind"] == "duplicates" else "a nearly identical"
    warn = found >= COMMON * total or counts["across_split"] or (given_folds and counts["across_folds"])
    finding = f"No text has {what} twin."
    if found:
        split = "" if counts["across_split"] is None else f"{counts['across_split']:,} across the split and "
        finding = (
            f"{found:,} of the {total:,} texts have {what} twin, {split}{counts['across_folds']:,} across the folds, "
            f"{'so a score may count some texts twice, or from memory' if warn else 'which is too few to matter'}."
        )
    return {"check": counts["kind"], "texts": found, "status": WARNING if warn else NO_SIGN, "finding": finding}


def _shared_authors(counts: Mapping[Hashable, Any], given_folds: bool) -> Row:
    if counts["texts"] is None:
        return not_checked("shared-authors", "the corpus does not say who wrote each text")
    crossing = {"the split": counts["across_split"], "the given folds": counts["across_folds"] if given_folds else None}
    places = [f"{number:,} texts across {where}" for where, number in crossing.items() if number]
    finding = (
        f"Some writers stand on both sides, with {' and '.join(places)}, so a score may reward knowing the writer."
        if places
        else "No writer is both trained on and scored."
    )
    found = max(number or 0 for number in crossing.values())
    return {"check": "shared-authors", "texts": found, "status": WARNING if places else NO_SIGN, "finding": finding}
