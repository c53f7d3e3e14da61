import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import SGDClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.svm import SVC

from firstlang.learners import svm
from firstlang.learners.forest import Forest
from firstlang.learners.linear import Bayes, Sgd
from firstlang.learners.svm import Svm
from firstlang.systems.predictions import Predictions
from firstlang.systems.voting import vote

KERNELS = [
    ("polynomial", 1, 0.0004),
    ("linear", 1, 1),
    ("polynomial", 3, 0.02),
    ("radial", 1, 0.01),
    ("sigmoid", 1, 0.002),
]


def problem(n=400, width=80, shares=(0.25, 0.25, 0.25, 0.25), density=0.2, scored=300):
    """Binary columns, and a few that are continuous and far from zero, as those of the pattern a are."""
    random = np.random.default_rng(n + width)
    labels = random.choice(len(shares), n + scored, p=shares)
    rates = density * random.uniform(0.4, 1.6, (len(shares), width))
    dense = (random.random((n + scored, width)) < rates[labels]).astype(float)
    dense[:, :3] = random.normal(0.1 + rates[labels, :3] / 10, 0.02).clip(0)
    return dense[:n], labels[:n], dense[n:]


def scores(learner, train, labels, test):
    return learner.fit([sparse.csr_array(train)], labels, np.arange(len(labels))).scores([sparse.csr_array(test)])


def plain_svc(kernel, degree, gamma, train, labels, test):
    mean, spread = train.mean(0), train.std(0, ddof=1)
    svc = SVC(kernel={"polynomial": "poly", "radial": "rbf"}.get(kernel, kernel), degree=degree, gamma=gamma)
    return svc.fit((train - mean) / spread, labels).predict((test - mean) / spread)


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.25, 0.25, 0.25, 0.25)])
@pytest.mark.parametrize(("kernel", "degree", "gamma"), KERNELS)
def test_the_svm_equals_libsvm_on_z_scores(kernel, degree, gamma, shares):
    train, labels, test = problem(width=400 if gamma < 0.001 else 80, shares=shares)
    expected = plain_svc(kernel, degree, gamma, train, labels, test)
    with_constant = (np.column_stack([part, np.full(len(part), value)]) for part, value in ((train, 0.1), (test, 7)))
    found = scores(Svm(kernel, degree, gamma, 1), next(with_constant), labels, next(with_constant)).argmax(1)
    assert np.mean(found == expected) > 0.995
    assert len(set(expected)) > 1


@pytest.mark.parametrize(("width", "shares"), [(400, (0.25,) * 4), (25, (0.25,) * 4), (150, (0.7, 0.2, 0.1))])
def test_the_route_for_large_corpora_agrees_with_libsvm(monkeypatch, width, shares):
    monkeypatch.setattr(svm, "EXACT_UP_TO", 0)
    train, labels, test = problem(2500, width, shares, scored=1000)
    found = scores(Svm("polynomial", 1, 0.0004, 1), train, labels, test).argmax(1)
    assert np.mean(found == plain_svc("polynomial", 1, 0.0004, train, labels, test)) >= 0.99


E1071 = """
train <- as.matrix(read.table("train")); test <- as.matrix(read.table("test")); labels <- factor(scan("labels"))
model <- e1071::svm(train, labels, kernel = "polynomial", degree = 1, gamma = 0.0004, cost = 1)
writeLines(as.character(predict(model, test)))
"""


@pytest.mark.parametrize("exact_up_to", [0, 10_000])
def test_the_svm_agrees_with_r(tmp_path, monkeypatch, exact_up_to):
    if (
        not shutil.which("Rscript")
        or subprocess.run(["Rscript", "-e", "library(e1071)"], capture_output=True).returncode
    ):
        pytest.skip("R's e1071 is not installed")
    monkeypatch.setattr(svm, "EXACT_UP_TO", exact_up_to)
    train, labels, test = problem(900, 300, scored=500)
    order = np.argsort(labels)  # e1071 breaks a tie toward the label that it saw first
    for name, values in (("train", train[order]), ("labels", labels[order]), ("test", test)):
        np.savetxt(tmp_path / name, values)
    printed = subprocess.run(["Rscript", "-e", E1071], cwd=tmp_path, capture_output=True, text=True, check=True).stdout
    found = scores(Svm("polynomial", 1, 0.0004, 1), train, labels, test).argmax(1)
    assert np.mean(found == np.array(printed.split(), int)) >= (0.998 if exact_up_to else 0.99)


@pytest.mark.parametrize(("density", "width", "shift"), [(0.004, 3000, 0), (0.03, 600, 0), (0.3, 100, -0.5)])
def test_the_forest_is_scikit_learns_in_tree_size_and_answers(density, width, shift):
    train, labels, test = problem(n=900, density=density, width=width, scored=600)
    weights = np.random.default_rng(0).integers(1, 5, (len(train) + len(test), width))
    train, test = train * weights[: len(train)] + shift, test * weights[len(train) :] + shift
    theirs = [RandomForestClassifier(60, random_state=seed).fit(train, labels) for seed in (0, 1)]
    ours = [Forest(seed, 60, None) for seed in (0, 1)]
    our_shares, their_shares = (
        [scores(own, train, labels, test) for own in ours],
        [own.predict_proba(test) for own in theirs],
    )
    size = np.mean([tree.tree_.node_count for forest in theirs for tree in forest.estimators_])
    assert np.mean([len(tree[0]) for forest in ours for tree in forest.trees_]) == pytest.approx(size, rel=0.03)
    # Ours differs from theirs, and from itself, only as much as two of their seeds do.
    between_seeds = np.abs(their_shares[0] - their_shares[1]).mean()
    for first, second in (our_shares, (our_shares[0], their_shares[0]), (our_shares[1], their_shares[1])):
        assert np.abs(first - second).mean() == pytest.approx(between_seeds, rel=0.1)


@given(st.lists(st.tuples(st.lists(st.integers(0, 3), min_size=3, max_size=3), st.integers(0, 2)), max_size=40))
def test_each_split_is_a_best_one_and_each_text_reaches_the_leaf_that_a_walk_finds(rows):
    rows = [([0, 0, 1], 0), ([1, 0, 0], 1), ([2, 1, 0], 2), *rows]
    table, labels = np.array([row for row, _ in rows], float), np.array([label for _, label in rows])
    found = scores(forest := Forest(5, 1, 3), table, labels, table)
    [(features, thresholds, right, shares)] = forest.trees_
    drawn = np.random.RandomState(np.random.default_rng(5).integers(2**31)).randint(0, len(rows), len(rows))

    def impurity(texts, is_right):
        return sum(
            len(side) - (np.bincount(side) ** 2).sum() / len(side)
            for side in (labels[texts][is_right], labels[texts][~is_right])
        )

    def walk(node, trained, scored):
        assert shares[node] == pytest.approx(np.bincount(labels[trained], minlength=3) / len(trained), abs=1e-3)
        cuts = [column > value for column in table[trained].T for value in np.unique(column)[:-1]]
        if right[node] < 0:
            assert len(set(labels[trained])) == 1 or not cuts
            assert np.allclose(found[scored], shares[node], atol=1e-3)
            return
        turns = table[:, features[node]] > thresholds[node]
        assert impurity(trained, turns[trained]) == pytest.approx(min(impurity(trained, cut) for cut in cuts))
        walk(node + 1, trained[~turns[trained]], scored[~turns[scored]])
        walk(right[node], trained[turns[trained]], scored[turns[scored]])

    walk(0, drawn, np.arange(len(rows)))


@pytest.mark.parametrize("shares", [(0.5, 0.5), (0.5, 0.3, 0.2)])
def test_the_linear_learners_equal_scikit_learns(shares):
    train, labels, test = problem(shares=shares)
    assert scores(Bayes(), train, labels, test) == pytest.approx(MultinomialNB().fit(train, labels).predict_proba(test))
    expected = SGDClassifier(random_state=1).fit(sparse.csr_matrix(train), labels).predict(test)
    assert (scores(Sgd(1), train, labels, test).argmax(1) == expected).all()


@given(st.lists(st.tuples(st.lists(st.integers(0, 2), min_size=5, max_size=5), st.integers(1, 3)), min_size=1))
def test_the_vote_gives_a_tie_to_the_earliest_member(members):
    expected = []
    for text in range(5):
        backing = Counter()
        for ballot, weight in members:
            backing[ballot[text]] += weight
        expected.append(next(ballot[text] for ballot, _ in members if backing[ballot[text]] == max(backing.values())))
    assert (
        vote(
            [Predictions(*[np.array(ballot)] * 3) for ballot, _ in members], [weight / 10 for _, weight in members], 9
        ).predicted.tolist()
        == expected
    )
