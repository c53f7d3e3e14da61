"""The audit in words: each check as a question with an answer, and what they come to together."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from firstlang.corpus.names import listed
from firstlang.evaluation.audit.findings import NO_SIGN, NOT_CHECKED, WARNING
from firstlang.report.scores import INTERVALS
from firstlang.report.table import Table, records, with_interval

Row = Mapping[str, Any]


class Check(NamedTuple):
    question: str
    subject: str  # what a warning says that the score may rest on; "" if it does not fault the score
    label: str = ""  # in the chart
    good_answer: str = "No sign of it"
    bad_answer: str = "Yes"


CHECKS = {
    "majority": Check("Is the system better than guessing?", "", "", "Yes", "Not clearly"),
    "prompt-only": Check("Does the L1 go with the prompt?", "topic", "the prompt alone"),
    "proficiency-only": Check("Does the L1 go with the level?", "level", "the level alone"),
    "length-only": Check("Does a text's length give the L1 away?", "length", "the length alone"),
    "unseen-prompts": Check("Does the score fall on new topics?", "topic", "on new prompts"),
    "unseen-prompts-control": Check(
        "What does it get on familiar topics, with as little training?",
        "",
        "on familiar prompts, trained as little",
        "For comparison",
    ),
    "recall-by-prompt": Check("Is an L1 recognised on one prompt only?", "topic"),
    "masked": Check("Does the score fall when names are hidden?", "names", "with names hidden"),
    "ignoring-authors": Check("Would folds that mix a writer's texts flatter the score?", ""),
    "shuffled-labels": Check("Do the answers leak into training?", "a leak", "shuffled L1s"),
    "test-gap": Check("Does the score fall on the test split?", "what the test split lacks", "on the test split"),
    "duplicates": Check("Are texts copied?", "copied texts"),
    "near-duplicates": Check("Are texts nearly copied?", "copied texts"),
    "shared-authors": Check("Is a writer both trained on and scored?", "familiar writers"),
    "file-marks": Check("Does the typing give an L1 away?", "typing"),
}


def check_of(name: str) -> Check:
    """Any other check is of a column that the user named."""
    column = name.removesuffix("-only")
    return CHECKS.get(name) or Check(f"Does the L1 go with {column}?", column, f"{column} alone")


def answer(row: Row) -> str:
    check = check_of(row["check"])
    return {WARNING: check.bad_answer, NO_SIGN: check.good_answer, NOT_CHECKED: "Not checked"}[row["status"]]


def subjects(rows: Sequence[Row], status: str) -> list[str]:
    found = (check_of(row["check"]).subject for row in rows if row["status"] == status)
    return list(dict.fromkeys(filter(None, found)))


def unchecked(rows: Sequence[Row]) -> list[str]:
    """Name those of the main subjects that no check could look at."""
    checked = [*subjects(rows, WARNING), *subjects(rows, NO_SIGN)]
    return [subject for subject in ("topic", "level", "familiar writers") if subject not in checked]


def headline(rows: Sequence[Row]) -> str:
    systems = list(dict.fromkeys(row["system"] for row in rows if row["system"]))
    warnings = sum(row["status"] == WARNING for row in rows)
    count = {0: "no warning", 1: "one warning"}.get(warnings, f"{warnings} warnings")
    gaps = f" It could not check for {listed(unchecked(rows))} in this corpus." if unchecked(rows) else ""
    return f"The audit of {listed(systems)} raised {count}.{gaps}"


def audit_table(checks: pd.DataFrame, method: str) -> Table:
    rows, several = records(checks), checks["system"].replace("", None).nunique() > 1
    return Table(
        f"Checks on what the score{'s' * several} of {listed(checks['system'].replace('', None).dropna().unique())} "
        f"{'rest' if several else 'rests'} on.",
        checks,
        [*["System"] * several, "Question", "Answer", "Accuracy (%)", "Change (points)"],
        [
            [
                *[row["system"]] * several,
                check_of(row["check"]).question,
                answer(row),
                with_interval(row, "accuracy"),
                with_interval(row, "difference", "+"),
            ]
            for row in rows
        ],
        [
            "Each accuracy is that of guessing, of one clue alone, or of the system under that condition. "
            f"The change is from the ordinary score {method}.",
            INTERVALS,
            "No sign means that this check found nothing, not that nothing is there.",
        ],
        headline(rows),
        [f"{row['system']}: {row['finding']}" if several and row["system"] else row["finding"] for row in rows],
    )
