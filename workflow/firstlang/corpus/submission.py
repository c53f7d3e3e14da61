"""Predictions for a test split, in the form that its shared task asks for."""

import csv
import io
from collections.abc import Iterable

from firstlang.corpus.info import INLI, LDC, NLI_2017

# The LDC release names three L1s differently from the shared tasks.
TASK_CODES = {"ZHO": "CHI", "DEU": "GER", "FRA": "FRE"}


def submission_text(corpus_format: str, ids: Iterable[str], predicted: Iterable[str]) -> str:
    rows = list(zip(ids, predicted, strict=True))
    if corpus_format == INLI:
        return "".join(f"{name}.xml\t{label}\n" for name, label in rows)
    if corpus_format == NLI_2017:
        return _csv([("test_taker_id", "prediction"), *rows])
    codes = TASK_CODES if corpus_format == LDC else {}
    return _csv([(f"{name.removesuffix('.txt')}.txt", codes.get(label, label)) for name, label in rows])


def _csv(rows: list[tuple[str, str]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
