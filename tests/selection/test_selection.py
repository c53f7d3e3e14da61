"""Each step against a literal loop over its definition."""

from collections import Counter
from math import log2

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse

from firstlang.selection import fcbf
from firstlang.selection.basic import Basic, Frequent
from firstlang.selection.comb import Comb
from firstlang.selection.fcbf import Fcbf

SEEDS, RESAMPLES, TINY = st.integers(0, 10**6), st.sampled_from([0, 5]), 1e-10
LOGIC = {"AND": np.logical_and, "OR": np.logical_or, "XOR": np.logical_xor, "AND NOT": lambda a, b: a & ~b}


def entropy(values):
    counts = Counter(values)
    return -sum(count / counts.total() * log2(count / counts.total()) for count in counts.values())


def information(a, b):
    return entropy(a.tolist()) + entropy(b.tolist()) - entropy(zip(a.tolist(), b.tolist(), strict=True))


def passes_mdl(column, labels):
    n, parts = len(labels), [labels.tolist(), labels[column].tolist(), labels[~column].tolist()]
    whole, present, absent = (len(set(part)) * entropy(part) for part in parts)
    return (
        information(column, labels) > (log2(n - 1) + log2(3 ** len(set(parts[0])) - 2) - whole + present + absent) / n
    )


def problem(seed, width=12):
    random = np.random.default_rng(seed)
    k = random.integers(2, 5)
    labels = random.permutation(np.arange(random.integers(20, 60)) % k)
    dense = random.random((len(labels), width)) < (random.random((k, width)) ** 3)[labels]
    dense[:, 1] = dense[:, 0]
    return dense, labels


def mostly(step, n, condition, *arguments):
    samples = [np.repeat(np.arange(n), weights) for weights in step.draws(n)]
    assert len(samples) == max(step.resamples, 1)
    return sum(bool(condition(rows, *arguments)) for rows in samples) > step.majority * len(samples)


def ranked(dense, labels):
    return sorted(range(dense.shape[1]), key=lambda column: -round(information(dense[:, column], labels), 10))


@given(SEEDS, RESAMPLES, st.booleans(), st.sampled_from([0, 0.05]))
def test_basic_filtering(seed, resamples, mdl, min_gain):
    dense, labels = problem(seed)
    step = Basic(4, 0.02, min_gain, mdl, resamples=resamples, seed=seed).fit(sparse.csr_array(dense), labels)

    def dropped(rows, column):
        values = dense[rows, column]
        weak = information(values, labels[rows]) <= min_gain + TINY
        return values.sum() < 4 or weak or (mdl and not passes_mdl(values, labels[rows]))

    assert step.kept_.tolist() == [c for c in range(dense.shape[1]) if not mostly(step, len(labels), dropped, c)]


def test_a_continuous_feature_must_reach_the_threshold_in_enough_texts():
    dense = np.array([[0.02, 0.5, 0.019]] * 3 + [[0.02, 0, 0.019]] * 1 + [[0, 0.01, 0.019]] * 4)
    step = Basic(4, 0.02, 0, True).fit(sparse.csr_array(dense), np.arange(8) % 2)
    assert (step.kept_.tolist(), step.sizes_.tolist()) == ([0], [3, 1, 1])


@given(SEEDS, RESAMPLES)
def test_fcbf(seed, resamples):
    dense, labels = problem(seed, 16)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(fcbf, "LEADERS_AT_ONCE", 3)
        step = Fcbf(resamples=resamples, seed=seed).fit(sparse.csr_array(dense), labels)

    def redundant(rows, j, k):
        return information(dense[rows, k], dense[rows, j]) >= information(dense[rows, k], labels[rows]) - TINY

    kept = []
    for k in ranked(dense, labels):
        if not any(mostly(step, len(labels), redundant, j, k) for j in kept):
            kept.append(k)
    assert step.kept_.tolist() == sorted(kept)


@settings(max_examples=15)
@given(SEEDS, RESAMPLES, st.lists(st.sampled_from(list(LOGIC)), min_size=1, unique=True))
def test_comb(seed, resamples, operators):
    dense, labels = problem(seed, 9)
    step = Comb(operators, 1, 8, resamples=resamples, seed=seed).fit(sparse.csr_array(dense), labels)

    def combined(name, a, b):
        return LOGIC[name](dense[:, a], dense[:, b])

    def better(rows, name, a, b):
        parents = max(information(dense[rows, parent], labels[rows]) for parent in (a, b))
        return information(combined(name, a, b)[rows], labels[rows]) > parents + TINY

    free, expected = ranked(dense, labels)[:8], {}
    while free:
        own = free.pop(0)
        options = [(name, *(own, other)[::way]) for name in operators for way in (1, -1) for other in free]
        if options := [option for option in options if mostly(step, len(labels), better, *option)]:
            name, a, b = max(options, key=lambda option: round(information(combined(*option), labels), 10))
            free.remove(b if a == own else a)
            expected[f"({a} {name} {b})"] = combined(name, a, b).tolist()
    found = dict(
        zip(step.names(list("012345678")), step.transform(sparse.csr_array(dense)).toarray().T.tolist(), strict=True)
    )
    assert found == dict(zip("012345678", dense.T.tolist(), strict=True)) | expected


@pytest.mark.parametrize("operator", ["XOR", "OR"])
def test_comb_finds_a_planted_combination(operator):
    dense = np.random.default_rng(0).random((2000, 10)) < 0.35
    step = Comb(list(LOGIC), 1, 100).fit(sparse.csr_array(dense), LOGIC[operator](dense[:, 3], dense[:, 7]).astype(int))
    assert {f"(d {operator} h)", f"(h {operator} d)"} & set(step.names(list("abcdefghij")))


def test_a_second_round_combines_combinations():
    dense = np.random.default_rng(0).random((1000, 6)) < 0.2
    labels = dense[:, :3].any(1)
    step = Comb(["OR"], 2, 100).fit(sparse.csr_array(dense), labels.astype(int))
    names = step.names(list("abcdef"))
    assert (labels == step.transform(sparse.csr_array(dense)).toarray().T).all(1).any()
    assert len(set(names)) == len(names)


def test_each_resample_draws_as_many_rows_as_there_are():
    draws = Fcbf(resamples=50).draws(200)
    assert {weights.sum() for weights in draws} == {200}
    assert np.mean([weights == 0 for weights in draws]) == pytest.approx(np.exp(-1), abs=0.02)


def test_past_the_most_features_only_the_commonest_are_kept():
    matrix = sparse.csr_array(np.arange(5)[:, None] < np.array([1, 5, 3, 3, 2, 4]))
    kept = [Frequent(2, most).fit(matrix, np.zeros(5, int)).kept_.tolist() for most in (None, 4, 3)]
    assert kept == [[1, 2, 3, 4, 5], [1, 2, 3, 5], [1, 5]]
