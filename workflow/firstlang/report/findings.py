"""The tables of what each L1's writers do differently."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import pandas as pd

from firstlang.corpus.names import some
from firstlang.linguistics.findings import FINDING, LEAD, ONLY_IGNORING_PROMPT
from firstlang.linguistics.measures.catalog import OWN, Measure
from firstlang.linguistics.profiles import RANKS, Profiles
from firstlang.report.names import l1_names
from firstlang.report.table import Table, p_value, percent, records, whole, with_interval


def listed_findings(measures: pd.DataFrame) -> pd.DataFrame:
    """Keep each habit once, and all the user's own measures. Within an L1 the firm and the large come first."""
    listed = measures[((measures["status"] != "") & (measures["same_as"] == "")) | (measures["family"] == OWN)]
    keys = listed.assign(later=listed["family"] != OWN, loose=listed["status"].map(RANKS), less=-listed["size"].abs())
    return listed.loc[keys.sort_values(["l1", "later", "loose", "less"]).index]


def number(value: Any, scale: float, sign: str = "") -> str:
    """Show about three digits of numbers of this scale."""
    return "" if pd.isna(value) else f"{value:{sign},.{0 if scale >= 200 else 1 if scale >= 3 else 2}f}"


def caveat(row: Mapping[Any, Any]) -> str:
    if row["status"] != FINDING:
        return {"": "does not pass", LEAD: "does not pass: only a lead"}.get(row["status"], f"passes {row['status']}")
    across = {kind: row[f"across_{kind}s"] for kind in ("prompt", "level")}
    resting = [own.replace("rests on", f"rests on {kind}", 1) for kind, own in across.items() if "rests" in own]
    holding = " and ".join(f"{kind}s" for kind, own in across.items() if own == "holds")
    return "; ".join(resting) or (f"holds across {holding}" if holding else "")


def echoes_of(row: Mapping[Any, Any], tested: pd.DataFrame) -> str:
    phrases = tested["phrase"][(tested["l1"] == row["l1"]) & (tested["same_as"] == row["measure"])].tolist()
    return f"goes with {some(phrases, 3)}" if phrases else ""


def measures_table(found: Profiles, false_discovery_rate: float) -> Table:
    tested, rows, names = found.measures, [], l1_names(found.measures["l1"])
    for row in records(listed_findings(tested)):
        scale, is_loose = max(row["mean"], row["mean_elsewhere"]), row["status"] == ONLY_IGNORING_PROMPT
        effect, low, high = (number(row[f"effect{end}"], scale, "+") for end in ("", "_low", "_high"))
        rows.append(
            [
                names[row["l1"]],
                row["label"],
                row["unit"],
                *(number(row[column], scale) for column in ("mean", "mean_elsewhere")),
                number(row["effect_ignoring_prompt"], scale, "+")
                if is_loose
                else effect and f"{effect} [{low}, {high}]",
                number(row["size"], 1, "+"),
                percent(row["writers_share"], 0),
                p_value(row["q_ignoring_prompt" if is_loose else "q"]),
                "; ".join(filter(None, [caveat(row), echoes_of(row, tested)])),
            ]
        )
    notes = [
        "The effect allows for prompt, level and length, and has a 95% interval by writer. Its size is in standard "
        "deviations. Writers are the share who lie on that side of the others' mean. q is the corrected p-value.",
        *what_was_tested(tested),
    ]
    return Table(
        f"What each L1's writers do differently, at a false discovery rate of {100 * false_discovery_rate:g}%.",
        tested,
        ["L1", "Measure", "Unit", "Mean", "Others", "Effect", "Size", "Writers (%)", "q", "Note"],
        rows,
        notes,
        details=[f"Absent, for lack of {lacking}: {_absent(own)}." for lacking, own in found.absent.items()],
        extras={"examples": records(found.examples)},
    )


def _absent(measures: Sequence[Measure]) -> str:
    return ", ".join(dict.fromkeys(re.sub(r":.*", ":…", measure.name) for measure in measures))


def what_was_tested(tested: pd.DataFrame) -> list[str]:
    if tested.empty:
        return ["No measure could be tested, as too few writers use any."]
    families = tested.groupby("family", sort=False)["measure"].nunique()
    notes = [f"{families.sum()} measures were tested: {', '.join(f'{name} {n}' for name, n in families.items())}."]
    sizes = {
        l1: own["detectable_size"].median() for l1, own in tested.groupby("l1") if (own["status"] != FINDING).all()
    }
    if apart := [str(l1) for l1, own in tested.groupby("l1") if own["q"].isna().all()]:
        notes.append(
            f"These share too few prompts and levels with other L1s to be compared within them: {some(apart, 30)}."
        )
    if empty := [f"{l1!s} {size:.1f}" for l1, size in sizes.items() if l1 not in apart]:
        notes.append(
            "Some L1s have no finding. A difference of this many standard deviations would have shown four times in "
            f"five: {some(empty, 30)}."
        )
    return notes


def markers_table(markers: pd.DataFrame, examples: bool, false_discovery_rate: float) -> Table:
    names = l1_names(markers["l1"])
    rows = [
        [
            names[row["l1"]],
            row["in_words"],
            percent(row["rate"]),
            percent(row["rate_elsewhere"]),
            whole(row["writers"]),
            with_interval(row, "effect", "+"),
            p_value(row["q"]),
            f"same as {row['same_as'].removeprefix('word:')}"
            if row["same_as"]
            else row["across_prompts"].replace("holds", "holds across prompts").replace("rests on", "rests on prompt"),
            *([row["example"]] if examples else []),
        ]
        for row in records(markers.sort_values("l1", kind="stable"))
    ]
    header = ["L1", "Words", "Texts (%)", "Others (%)", "Writers", "Effect (points)", "q", "Note"]
    notes = [
        "The effect is how much more often the L1's texts have the feature than others of the same prompt, level and "
        "length, with a 95% interval by writer. A negative one marks avoidance. Word classes stand in brackets."
    ]
    return Table(
        f"Words and word classes that mark each L1, at a false discovery rate of {100 * false_discovery_rate:g}%.",
        markers if examples else markers.drop(columns="example"),
        [*header, "Example"] if examples else header,
        rows,
        notes if rows else ["No feature passes the test, so none is listed."],
    )
