"""Each L1 in words: how well it is recognised, and what its writers do differently."""

from dataclasses import dataclass
from typing import NamedTuple

import pandas as pd

from firstlang.linguistics.findings import FINDING
from firstlang.linguistics.measures.catalog import OWN
from firstlang.report.findings import caveat, echoes_of, listed_findings, number
from firstlang.report.names import file_names
from firstlang.report.study import Row, Study
from firstlang.report.table import p_value, records


class Habit(NamedTuple):
    label: str
    rates: str
    remarks: str
    size: float  # in standard deviations; negative for what is avoided
    examples: list[Row]

    @property
    def phrase(self) -> str:
        return f"{self.label} ({'higher' if self.size > 0 else 'lower'}: {self.rates})"


@dataclass
class Profile:
    label: str
    name: str
    figure: str
    recognition: str
    firm: list[Habit]  # the largest first
    doubtful: list[Habit]
    hypotheses: list[Habit]
    markers: list[Row]
    detectable: float | None  # the size of difference that would have shown


def profiles(study: Study) -> list[Profile]:
    saved = study.tables["measures"]
    tested = pd.DataFrame(saved["data"], columns=saved["columns"]).astype({"size": float, "q": float})
    figures, found = file_names(sorted(set(tested["l1"]))), []
    for scores in study.rows("by-l1", system=study.best):
        l1 = scores["l1"]
        own = tested[tested["l1"] == l1]
        kinds: dict[str, list[Habit]] = {FINDING: [], "doubtful": [], OWN: []}
        for row in records(listed_findings(own)):
            kind = OWN if row["family"] == OWN else FINDING if row["status"] == FINDING else "doubtful"
            lines = [line for line in saved["examples"] if (line["l1"], line["measure"]) == (l1, row["measure"])]
            kinds[kind].append(_habit(row, own, lines))
        markers = [row for row in study.rows("markers", l1=l1) if not row["same_as"]]
        sizes = own["detectable_size"].dropna()
        words = study.names[l1], figures.get(l1, ""), _recognition(scores, study)
        habits = kinds[FINDING], kinds["doubtful"], kinds[OWN]
        found.append(Profile(l1, *words, *habits, markers, float(sizes.median()) if len(sizes) else None))
    return sorted(found, key=lambda profile: profile.name.casefold())


def _recognition(row: Row, study: Study) -> str:
    name = study.names[row["l1"]]
    found = f"The system recognises {row['recall']:.0%} of the {row['texts']:,} {name} texts (recall)."
    if row["recall"]:
        found += f" When it answers {name}, it is right {row['precision']:.0%} of the time (precision)."
    if row["taken_for"]:
        found += f" They are most often taken for {study.names[row['taken_for']]} ({row['taken_for_share']:.0%})."
    return found


def _habit(row: Row, tested: pd.DataFrame, examples: list[Row]) -> Habit:
    if pd.isna(row["mean"]) or pd.isna(row["mean_elsewhere"]) or pd.isna(row["size"]):
        return Habit(row["label"], "too few writers use it for a test", "", 0, [])
    own, others = (number(row[name], max(row["mean"], row["mean_elsewhere"])) for name in ("mean", "mean_elsewhere"))
    unit = row["unit"] if row["unit"].startswith("%") else f" {row['unit']}"
    rates = f"{own}{'%' * unit.startswith('%')} against {others}{unit}"
    is_reversed = (row["mean"] - row["mean_elsewhere"]) * row["size"] < 0
    remarks = [
        "the direction turns once prompt, level and length are allowed for" * is_reversed,
        f"q {'= ' * (row['q'] >= 0.001)}{p_value(row['q'])}" if row["family"] == OWN and pd.notna(row["q"]) else "",
        f"{row['writers_share']:.0%} of the writers" if row["status"] and pd.notna(row["writers_share"]) else "",
        caveat(row),
        echoes_of(row, tested),
    ]
    return Habit(row["label"], rates, "; ".join(filter(None, remarks)), row["size"], examples)
