from itertools import product

import numpy as np
import pytest
from scipy import stats
from sklearn.metrics import f1_score

from firstlang.evaluation import intervals
from firstlang.evaluation.intervals import holm, paired_difference, paired_p_value, score, unpaired_difference

TRUE_ACCURACY = 0.7  # and, as the three labels are alike, the true macro-F1


def writers(random, n):
    """Return the authors and labels of texts by n writers, who wrote 6 each on average."""
    authors = np.repeat(np.arange(n), random.geometric(1 / 6, n))
    return authors, random.integers(3, size=n)[authors]


def answers(random, authors, labels):
    """Simulate a system that finds some writers much harder than others."""
    ease = random.beta(3 * TRUE_ACCURACY, 3 * (1 - TRUE_ACCURACY), authors.max() + 1)[authors]
    return np.where(random.random(len(labels)) < ease, labels, (labels + random.integers(1, 3, len(labels))) % 3)


def coverage(n, trials, by_author=True):
    random, covered = np.random.default_rng(n), []
    for trial in range(trials):
        authors, labels = writers(random, n)
        units = authors if by_author else np.arange(len(labels))
        found = score(labels, answers(random, authors, labels), units, 400, trial)
        covered.append([low <= TRUE_ACCURACY <= high for low, high in (found[1:3], found[4:6])])
    return np.mean(covered, axis=0)


@pytest.mark.parametrize("n", [30, 200])
def test_intervals_cover_the_truth_about_95_times_in_100(n):
    assert coverage(n, 500) == pytest.approx([0.95, 0.95], abs=0.025)


def test_resampling_texts_in_place_of_authors_would_not():
    assert coverage(30, 200, by_author=False).max() < 0.8


def test_dealing_many_authors_into_groups_keeps_the_coverage(monkeypatch):
    monkeypatch.setattr(intervals, "MOST_UNITS", 50)
    assert coverage(400, 400) == pytest.approx([0.95, 0.95], abs=0.025)


def test_with_a_writer_for_each_text_the_interval_is_the_binomial_one():
    random = np.random.default_rng(0)
    labels = random.integers(100, size=20_000)
    predicted = np.where(random.random(20_000) < 0.6, labels, random.integers(100, size=20_000))
    found = score(labels, predicted, np.arange(20_000), 2000, 0)
    exact = stats.binomtest(int((labels == predicted).sum()), 20_000).proportion_ci()
    assert found[1:3] == pytest.approx(exact, abs=0.0007)
    assert found.macro_f1 == pytest.approx(f1_score(labels, predicted, average="macro"))


def test_a_perfect_or_hopeless_score_still_has_doubt():
    labels, authors = np.arange(40) % 2, np.arange(40) // 4
    assert score(labels, labels, authors, 100, 0)[:3] == pytest.approx((1, *stats.binomtest(10, 10).proportion_ci()))
    assert score(labels, 1 - labels, authors, 100, 0)[:3] == pytest.approx((0, *stats.binomtest(0, 10).proportion_ci()))


def test_no_texts_give_no_score():
    none = np.zeros(0, int)
    assert np.isnan(score(none, none, none, 100, 0)).all()


def test_equal_systems_are_told_apart_about_5_times_in_100():
    random, alarms = np.random.default_rng(1), []
    for trial in range(500):
        authors, labels = writers(random, 60)
        first, second = answers(random, authors, labels), answers(random, authors, labels)
        others, other_labels = writers(random, 40)
        elsewhere = answers(random, others, other_labels) == other_labels
        paired = paired_difference(labels, first, second, authors, 300, trial)
        unpaired = unpaired_difference(first == labels, authors, elsewhere, others, 300, trial)
        p = paired_p_value(labels, first, second, authors, 300, trial)
        alarms.append([p <= 0.05, not paired.low <= 0 <= paired.high, not unpaired.low <= 0 <= unpaired.high])
    assert np.mean(alarms, axis=0) == pytest.approx([0.05] * 3, abs=0.025)


def test_the_p_value_is_that_of_trying_every_swap():
    random = np.random.default_rng(2)
    authors, labels = writers(random, 10)
    first, second = answers(random, authors, labels), random.integers(3, size=len(labels))
    gains = [sum((first == labels)[authors == a]) - sum((second == labels)[authors == a]) for a in range(10)]
    exact = np.mean([abs(np.dot(signs, gains)) >= abs(sum(gains)) for signs in product((1, -1), repeat=10)])
    assert paired_p_value(labels, first, second, authors, 100_000, 0) == pytest.approx(exact, abs=0.004)
    assert paired_p_value(labels, first, first, authors, 100, 0) == 1
    assert paired_difference(labels, first, second, authors, 100, 0).value == pytest.approx(sum(gains) / len(labels))


def test_holm_on_an_example_worked_by_hand():
    assert holm([0.04, 0.01, 0.03, 0.6, 0.9]) == pytest.approx([0.12, 0.05, 0.12, 1, 1])
    assert len(holm([])) == 0
