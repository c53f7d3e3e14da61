"""What goes with the L1 besides language: a column of the corpus, one prompt, or the way the files were typed."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.summary import natural_order
from firstlang.evaluation.audit.findings import LEVEL, NO_SIGN, WARNING, Row, not_checked
from firstlang.linguistics.contrasts import membership
from firstlang.systems.predictions import Predictions

PERMUTATIONS = 499
SMALLEST_V = 0.1  # Cohen's small effect
ORDERED = re.compile(r"[ABC][12].{0,2}|low|medium|high|-?\d+(\.\d+)?", re.IGNORECASE)
SMALLEST_RECALL_GAP = 0.3
# A mark gives an L1 away if this share of its writers have it, and that is this many times the others' share.
MARK_SHARE, MARK_RATIO = 0.2, 5
SPACING = {
    "two spaces in a row": r"  ",
    "a space before a comma or full stop": r" [,.](?!\S)",
    "a blank line": r"\n ?\n",
    "a space at the end of a line": r" \n",
    "an indented line": r"\n[ \t]",
}
FIRST_IDEOGRAPH = 0x2E80
MOST_LISTED = 3


class Association(NamedTuple):
    strength: float  # Cramér's V
    is_clear: bool
    example: str


def association(design: StudyDesign, rows: Array, values: "pd.Series[str]", seed: int) -> Association:
    """Test whether the L1 goes with a column, by dealing the writers' L1s out again. Each writer counts once.

    V = √((χ² − its mean under shuffling) / (writers × (min(L1s, values) − 1))), since many values inflate χ².
    """
    rows = rows[(values != "").to_numpy()[rows]]
    names = sorted(set(values.iloc[rows]), key=natural_order)
    _, first, writers = np.unique(design.authors[rows], return_index=True, return_inverse=True)
    present, labels = np.unique(design.labels[rows][first], return_inverse=True)
    codes, weights = pd.Index(names).get_indexer(pd.Index(values.iloc[rows])), 1 / np.bincount(writers)[writers]

    def table(of_writers: Array) -> Array:
        cells = of_writers[writers] * len(names) + codes
        return np.bincount(cells, weights, len(present) * len(names)).reshape(len(present), -1)

    observed, random = table(labels), np.random.default_rng(seed)
    expected = np.outer(observed.sum(1), observed.sum(0)) / len(labels)
    tables = (table(random.permutation(labels)) if number else observed for number in range(PERMUTATIONS + 1))
    chi_squares = np.array([((own - expected) ** 2 / expected).sum() for own in tables])
    strength = np.sqrt(max(chi_squares[0] - chi_squares[1:].mean(), 0) / len(labels) / max(min(observed.shape) - 1, 1))
    is_clear = (chi_squares >= chi_squares[0] - 1e-9).mean() <= LEVEL and strength >= SMALLEST_V
    shares = observed / observed.sum(1, keepdims=True)
    if values.name != "prompt" and all(map(ORDERED.fullmatch, names)) and len(names) > 2:
        shares, names = np.cumsum(shares[:, ::-1], axis=1)[:, ::-1], [f"{name} or above" for name in names]
    else:
        names = [f"“{name}”" for name in names]
    column = np.ptp(shares, axis=0).argmax()
    low, high = (
        f"{shares[row, column]:.0%} of {design.classes[present[row]]}" for row in np.argsort(shares[:, column])[[0, -1]]
    )
    return Association(strength, is_clear, f"{low} writers and {high} writers have {names[column]}")


def recall_by_prompt(design: StudyDesign, found: Predictions, prompts: "pd.Series[str]") -> Row:
    """Name each L1 that is recognised on one prompt and much less on the others."""
    names, codes = np.unique(prompts.iloc[found.rows].to_numpy(str), return_inverse=True)
    if len(set(names) - {""}) < 2:
        return not_checked("recall-by-prompt", "the corpus does not record more than one prompt")
    resting, labels = [], np.unique(found.labels)
    for label in labels:
        own = found.labels == label
        right, authors = found.right[own], design.authors[found.rows[own]]
        best = np.bincount(codes[own], right).argmax()
        here = codes[own] == best
        if here.all() or 2 * right[here].sum() < right.sum():
            continue
        # A writer counts once on each side.
        (hits, writers), (other_hits, others) = (_by_writer(right[side], authors[side]) for side in (here, ~here))
        p = _fisher(hits, writers, other_hits, others) * len(np.unique(codes[own]))
        if right[here].mean() - right[~here].mean() >= SMALLEST_RECALL_GAP and p * len(labels) <= LEVEL:
            on_it, elsewhere = (f"{right[side].sum():,} of {side.sum():,}" for side in (here, ~here))
            l1 = design.classes[label]
            resting.append(f"{l1} is recognised in {on_it} texts on “{names[best]}”, and in {elsewhere} elsewhere")
    finding = (
        f"{'. '.join(resting)}. Such recall may be the topic's." if resting else "No L1's recall rests on one prompt."
    )
    return {"check": "recall-by-prompt", "status": WARNING if resting else NO_SIGN, "finding": finding}


def file_marks(design: StudyDesign, texts: Sequence[str]) -> Row:
    """Find characters and spacing that are typical of one L1's files, as a keyboard or a transcriber leaves them."""
    rows = design.training_rows
    marks, has_mark = _marks([texts[row] for row in rows])
    labels = design.labels[rows][np.unique(design.authors[rows], return_index=True)[1]]
    users = (membership(labels) @ (membership(design.authors[rows]) @ has_mark > 0)).toarray()  # L1s by marks
    present, sizes = np.unique(labels, return_counts=True)
    found, other_sizes = [], np.maximum(len(labels) - sizes, 1)
    for verb, own, least in (("have", users, MARK_SHARE), ("lack", sizes[:, None] - users, 3 * MARK_SHARE)):
        others = own.sum(0) - own
        shares, other_shares = own / sizes[:, None], others / other_sizes[:, None]
        for row, column in np.argwhere((shares >= least) & (shares >= MARK_RATIO * other_shares)):
            p = _fisher(own[row, column], sizes[row], others[row, column], other_sizes[row])
            if p * users.size <= LEVEL:
                share, l1, mark = shares[row, column], design.classes[present[row]], _mark_name(marks[column])
                against = f"against {other_shares[row, column]:.0%} of the others"
                found.append((p, f"{share:.0%} of {l1} writers {verb} {mark}, {against}"))
    if not found:
        return {"check": "file-marks", "status": NO_SIGN, "finding": "No character or spacing marks one L1's files."}
    listed = "; ".join(sentence for _, sentence in sorted(found)[:MOST_LISTED])
    more = f"; and there are {len(found) - MOST_LISTED} more" * (len(found) > MOST_LISTED)
    finding = f"{listed}{more}. Such marks may come from a keyboard or a transcriber, and not from the language."
    return {"check": "file-marks", "status": WARNING, "finding": finding}


def _marks(texts: Sequence[str]) -> tuple[list[str], Matrix]:
    """Return the marks, and texts by marks. Plain letters are none, and in Chinese or Korean a letter is a word."""
    numbers, spacing = dict[str, int](), {name: re.compile(pattern) for name, pattern in SPACING.items()}
    is_mark = cache(lambda sign: not (sign.isalnum() and (sign.isascii() or ord(sign) >= FIRST_IDEOGRAPH)))
    found = [
        [*filter(is_mark, sorted(set(text))), *(name for name in spacing if spacing[name].search(text))]
        for text in texts
    ]
    columns = [numbers.setdefault(mark, len(numbers)) for own in found for mark in own]
    pointers = np.cumsum([0, *map(len, found)])
    return list(numbers), sparse.csr_array((np.ones(len(columns)), columns, pointers), (len(texts), len(numbers)))


def _mark_name(mark: str) -> str:
    if len(mark) > 1:
        return mark
    name = unicodedata.name(mark, {"\t": "tab", "\n": "line break"}.get(mark, f"U+{ord(mark):04X}")).lower()
    return f"the character {mark} ({name})" if mark.isprintable() and not mark.isspace() else f"a {name}"


def _by_writer(right: Array, authors: Array) -> tuple[int, int]:
    summing = membership(authors)
    return round((summing @ right / summing.sum(1)).sum()), summing.shape[0]


def _fisher(hits: float, size: float, other_hits: float, other_size: float) -> float:
    """Fisher's exact test, one-sided."""
    from scipy.stats import hypergeom  # slow to import, and seldom needed

    return float(hypergeom.sf(hits - 1, size + other_size, hits + other_hits, size))
