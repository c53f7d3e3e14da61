"""The page of `firstlang predict --format html`: each text, with its evidence coloured."""

from collections.abc import Iterable, Iterator

import numpy as np

from firstlang.report.page import template
from firstlang.systems.answers import Row
from firstlang.systems.evidence import Evidence

SHADES = 4
DARKEST = 0.97  # the quantile of a text's pushes that gets the strongest shade


def page(system: str, coverage: float, rows: Iterable[tuple[Row, list[tuple[Row, Evidence]]]]) -> Iterator[str]:
    shown = ((row, [(own["predicted"], _shaded(evidence)) for own, evidence in texts]) for row, texts in rows)
    return template("explained").generate(system=system, coverage=coverage, rows=shown)


def _shaded(evidence: Evidence) -> list[tuple[str, int]]:
    """Give each piece of the text a shade, from −SHADES (against the L1) to SHADES."""
    sizes = np.abs(evidence.totals)
    unit = (np.quantile(sizes, DARKEST) if sizes.any() else 0) or sizes.max(initial=0) or 1
    return [(piece, int(SHADES * max(min(push / unit, 1), -1))) for piece, push in evidence.pieces()]
