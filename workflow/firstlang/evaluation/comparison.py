"""Set systems against each other."""

from collections.abc import Mapping
from itertools import combinations

import pandas as pd

from firstlang.arrays import Array
from firstlang.evaluation import intervals
from firstlang.systems.predictions import Predictions

SITUATIONS = {
    "both_right": "both are right",
    "same_mistake": "both are wrong, with the same label",
    "only_first_right": "only the first is right",
    "only_second_right": "only the second is right",
    "different_mistakes": "both are wrong, with different labels",
}


def complementarity(labels: Array, first: Array, second: Array) -> dict[str, int]:
    """Count the texts in each of CUNI's five situations."""
    one, two, same = first == labels, second == labels, first == second
    found = (one & two, ~one & same, one & ~two, ~one & two, ~one & ~two & ~same)
    return {situation: int(texts.sum()) for situation, texts in zip(SITUATIONS, found, strict=True)}


def pairwise_complementarity(systems: Mapping[str, Predictions]) -> pd.DataFrame:
    return pd.DataFrame(
        {"first": i, "second": j, **complementarity(first.labels, first.predicted, second.predicted)}
        for (i, first), (j, second) in combinations(systems.items(), 2)
    )


def paired_tests(systems: Mapping[str, Predictions], authors: Array, resamples: int, seed: int) -> pd.DataFrame:
    """Test every pair's difference in accuracy, with the better system first."""
    pairs = list(combinations(sorted(systems, key=lambda name: -systems[name].accuracy), 2))
    rows = []
    for first, second in pairs:
        better = systems[first]
        both = (better.labels, better.predicted, systems[second].predicted, authors[better.rows])
        # The smallest p that can come out must stay small after it is corrected for all the pairs.
        p = intervals.paired_p_value(*both, max(resamples, 1000 * len(pairs)), seed)
        rows.append((first, second, *intervals.paired_difference(*both, resamples, seed), p))
    tests = pd.DataFrame(rows, columns=["first", "second", "difference", "difference_low", "difference_high", "p"])
    return tests.assign(p_holm=intervals.holm(tests["p"].to_numpy()))
