"""Test every measure for every L1, and say how far each difference can be trusted."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np
import pandas as pd
from scipy import special

from firstlang.arrays import Array, ratio
from firstlang.linguistics.contrasts import Comparison, consistency, membership, q_values
from firstlang.linguistics.copied import copied_tokens
from firstlang.linguistics.measures.catalog import OWN, Measure
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.queries.index import Index
from firstlang.linguistics.sample import Sample

FINDING, ONLY_IGNORING_PROMPT, LEAD = "finding", "only if the prompt is ignored", "lead"
LEAD_RATE = 0.2  # an L1 with no finding has its differences up to this q pointed out, to be tested on other texts
SECOND_TRY = 0.4  # of the false discovery rate, for the test without prompts: two tries must not double the luck
CAP = 0.99  # values above this quantile count as that, so that one odd text makes no finding
POWER = 0.8
SIZES = ("size", "size_low", "size_high")
COLUMNS = [
    *("l1", "family", "measure", "label", "unit", "mean", "mean_elsewhere", "effect", "effect_low", "effect_high"),
    *(
        "size",
        "size_low",
        "size_high",
        "p",
        "q",
        "status",
        "same_as",
        "writers",
        "writers_share",
        "writers_share_elsewhere",
    ),
    *("across_prompts", "across_levels", "effect_ignoring_prompt", "q_ignoring_prompt", "detectable_size", "phrase"),
]


@dataclass
class Measured:
    """Both arrays are texts by measures."""

    measures: list[Measure]
    values: Array
    own_values: Array  # without what was copied from a task sheet
    lengths: Array  # each text's words, without those
    absent: dict[str, list[Measure]]  # by what they would need
    copied: Callable[[Index], Array]


def measure_all(material: Material, measures: Sequence[Measure], sample: Sample) -> Measured:
    """A measure of ours that no text has is dropped, such as the dative in English."""
    copied = cache(partial(copied_tokens, authors=sample.authors, prompts=sample.prompts))
    kept, columns, absent = [], [], defaultdict(list)
    for measure in measures:
        if lacking := material.lacks(measure.needs):
            absent[lacking].append(measure)
        elif np.nan_to_num(values := material.values(measure, (None, copied))).any() or measure.family == OWN:
            kept.append(measure)
            columns.append(values)
    words, both = material.index_for(set()), np.reshape(columns, (len(kept), 2, len(material.texts)))
    lengths = words.per_text(words.is_word & ~copied(words))
    return Measured(kept, both[:, 0].T, both[:, 1].T, lengths, dict(absent), copied)


def compare_l1s(measured: Measured, sample: Sample, false_discovery_rate: float) -> pd.DataFrame:
    """Return a row for each L1 and tested measure. The user's own measures are a family of tests of their own."""
    own = measured.own_values[sample.rows]
    users = (membership(sample.authors[sample.rows]) @ (own > 0) > 0).sum(0)
    is_own = np.array([measure.family == OWN for measure in measured.measures], bool)
    # Measures that apply to the same texts are one regression.
    regressions = defaultdict(list)
    for column in np.flatnonzero(is_own | (users >= sample.fewest_writers)):
        applies = ~np.isnan(own[:, column]) & (measured.lengths[sample.rows] > 0)
        if applies.any():
            regressions[applies.tobytes(), measured.measures[column].name == "text-length"].append(column)
    parts = [
        part
        for (applies, is_length), columns in regressions.items()
        for part in _test(measured, sample, sample.rows[np.frombuffer(applies, bool)], np.array(columns), is_length)
    ]
    if not parts:
        return pd.DataFrame(columns=COLUMNS)
    found = pd.concat(parts).sort_values(["label_code", "column"], ignore_index=True)
    measures = [measured.measures[column] for column in found["column"]]
    for name, field in {"family": "family", "measure": "name", "label": "label", "unit": "unit"}.items():
        found[name] = [getattr(measure, field) for measure in measures]
    _correct(found, is_own[found["column"].to_numpy()], false_discovery_rate, len(sample.prompt_names) > 1)
    found["l1"] = [sample.l1_names[code] for code in found["label_code"]]
    found["phrase"] = [measure.phrase(size > 0) for measure, size in zip(measures, found["size"], strict=True)]
    return found.assign(same_as="")[COLUMNS]


def _test(measured: Measured, sample: Sample, rows: Array, columns: Array, is_length: bool) -> Iterator[pd.DataFrame]:
    values, own = measured.values[np.ix_(rows, columns)], measured.own_values[np.ix_(rows, columns)]
    caps = np.quantile(own, CAP, axis=0)
    own = np.minimum(own, np.where(caps > 0, caps, np.inf))
    lengths, spread = measured.lengths * (not is_length), own.std(0) + 1e-12
    strict, loose = (sample.comparison(rows, lengths, allows) for allows in (True, False))
    residuals, loose_residuals = strict.residuals(own), loose.residuals(own)
    by_writer = strict.authors @ values / strict.authors.sum(1)[:, None]
    for label in np.unique(sample.labels[rows]):
        member = sample.labels[rows] == label
        if member.all():
            continue
        found = pd.DataFrame({"label_code": label, "column": columns})
        found["mean"], found["mean_elsewhere"] = values[member].mean(0), values[~member].mean(0)
        effect, low, high, p, error = _contrast(strict, member, residuals)
        found["effect"], found["effect_low"], found["effect_high"], found["p"] = effect, low, high, p
        loosely, *limits, found["p_ignoring_prompt"], loose_error = _contrast(loose, member, loose_residuals)
        found["effect_ignoring_prompt"] = loosely
        found[[f"loose_{name}" for name in SIZES]] = np.column_stack([loosely, *limits]) / spread[:, None]
        found["size"], found["size_low"], found["size_high"] = effect / spread, low / spread, high / spread
        found["error"] = np.where(np.isnan(error), loose_error, error) / spread
        is_member = strict.authors @ member > 0
        found["writers"], departures = is_member.sum(), by_writer - found["mean_elsewhere"].to_numpy()
        for ending, own_writers in (("", is_member), ("_elsewhere", ~is_member)):
            for side, is_beyond in (("above", departures > 0), ("below", departures < 0)):
                found[side + ending] = ratio(is_beyond[own_writers].sum(0), own_writers.sum())
        surprise = strict.surprise(member)
        found["across_prompts"] = consistency(surprise, residuals, sample.prompts[rows], sample.prompt_names)
        found["across_levels"] = consistency(surprise, residuals, sample.levels[rows], sample.level_names)
        yield found


def _contrast(comparison: Comparison, member: Array, residuals: Array) -> Sequence[Array]:
    is_comparable = comparison.surprise(member) is not None
    return comparison.contrast(member, residuals) if is_comparable else [np.full(residuals.shape[1], np.nan)] * 5


def _correct(found: pd.DataFrame, is_own: Array, rate: float, has_prompts: bool) -> None:
    for ending in ("", "_ignoring_prompt"):
        p, q = found[f"p{ending}"].to_numpy(), np.full(len(found), np.nan)
        for family in (is_own & ~np.isnan(p), ~is_own & ~np.isnan(p)):
            q[family] = q_values(p[family], family.sum())
        found[f"q{ending}"] = q
    passes, passes_loosely = found["q"] <= rate, (found["q_ignoring_prompt"] <= SECOND_TRY * rate) & has_prompts
    is_lead = (found["q"] <= LEAD_RATE) & ~is_own & ~(passes & ~is_own).groupby(found["label_code"]).transform("any")
    found["status"] = np.select([passes, passes_loosely, is_lead], [FINDING, ONLY_IGNORING_PROMPT, LEAD], "")
    for name in SIZES:  # those of the test that it passes
        found[name] = found[name].where(passes | ~passes_loosely, found[f"loose_{name}"])
    for end in ("", "_elsewhere"):
        found[f"writers_share{end}"] = found[f"above{end}"].where(found["size"] > 0, found[f"below{end}"])
    # Alone among the tests of its family, a difference needs p ≤ rate / tests.
    tests = np.where(is_own, is_own.sum(), (~is_own).sum())
    found["detectable_size"] = found["error"] * (special.ndtri(POWER) - special.ndtri(rate / tests / 2))
