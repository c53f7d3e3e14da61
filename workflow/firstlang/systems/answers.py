"""A saved model's answers, as the rows that users see: one for each text, or for each writer."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from firstlang.systems.evidence import Evidence, Reason
from firstlang.systems.predictions import NO_LABEL, Predictions, pooled

REASONS = 10
Row = dict[str, Any]


@dataclass
class Answers:
    labels: list[str]
    found: Predictions  # NO_LABEL for a text that can get no L1
    notes: list[str]
    evidence: list[Evidence] | None

    def rows(self, coverage: float) -> list[Row]:
        rows = [
            row | {"note": note} for row, note in zip(_rows(self.found, self.labels, coverage), self.notes, strict=True)
        ]
        for row, evidence in zip(rows, self.evidence or (), strict=False):
            row["features"] = [reason._asdict() for reason in evidence.reasons(REASONS) if row["predicted"]]
        return rows

    @classmethod
    def joined(cls, parts: Sequence["Answers"]) -> "Answers":
        found = pooled([replace(part.found, rows=np.zeros(len(part.notes), int)) for part in parts])
        evidence = None if parts[0].evidence is None else [own for part in parts for own in part.evidence or ()]
        return cls(parts[0].labels, found, [note for part in parts for note in part.notes], evidence)

    def rows_by_writer(self, writers: Sequence[Hashable], coverage: float) -> list[Row]:
        """The writers come in the order of their first texts. A text that got no L1 is counted, and has no say."""
        texts = defaultdict(list)
        for text, writer in enumerate(writers):
            texts[writer].append(text)
        numbers = {writer: number for number, writer in enumerate(texts)}
        owners, has_say = np.array([numbers[writer] for writer in writers], int), self.found.predicted != NO_LABEL
        together = self.found.take(has_say).by_writer(owners[has_say], len(self.labels))
        answered = dict(
            zip(np.unique(owners[has_say]).tolist(), _rows(together, self.labels, coverage, True), strict=True)
        )
        rows = []
        for number, (writer, own) in enumerate(texts.items()):
            used = [text for text in own if has_say[text]]
            row = answered.get(number) or _rows(self.found.take(np.array(own[:1])), self.labels, coverage)[0]
            note = f"{len(own) - len(used)} of {len(own)} texts got no L1" if used else self.notes[own[0]]
            rows.append({"author": writer, **row, "texts": len(own), "note": note if len(used) < len(own) else ""})
            if self.evidence is not None:
                agreeing = [text for text in used if self.labels[self.found.predicted[text]] == row["predicted"]]
                rows[-1]["features"] = _shared_reasons([self.evidence[text] for text in agreeing])
        return rows


def _rows(found: Predictions, labels: list[str], coverage: float, of_writers: bool = False) -> list[Row]:
    answered = (found.predicted != NO_LABEL).tolist()
    columns: dict[str, list[Any]] = {"predicted": [[*labels, ""][label] for label in found.predicted.tolist()]}
    if (shares := found.probabilities) is not None:
        for label, own in zip(labels, shares.astype(float).round(8).T, strict=True):
            columns[f"p_{label}"] = [p if shown else None for p, shown in zip(own.tolist(), answered, strict=True)]
        if found.calibrations:
            texts = zip(
                np.argsort(-shares, kind="stable"), found.candidates(coverage, of_writers), answered, strict=True
            )
            columns["candidates"] = [
                "; ".join(labels[label] for label in order[marked[order]] if shown) for order, marked, shown in texts
            ]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _shared_reasons(texts: Sequence[Evidence]) -> list[Row]:
    """Average the reasons of those of a writer's texts that got the writer's L1."""
    weights: Counter[str] = Counter()
    first: dict[str, Reason] = {}
    for reason in (reason for evidence in texts for reason in evidence.reasons(10 * REASONS)):
        weights.update({reason.feature.lower(): reason.weight / len(texts)})
        first.setdefault(reason.feature.lower(), reason)
    return [first[key]._replace(weight=round(weight, 6))._asdict() for key, weight in weights.most_common(REASONS)]
