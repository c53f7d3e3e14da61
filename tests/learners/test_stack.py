"""The stack learner: its closed forms against refitting, and its behaviour on planted signals."""

import os
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.optimize import approx_fprime
from sklearn.linear_model import Ridge
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedGroupKFold

from firstlang import storage
from firstlang.learners import combiner, products, ridge, stack
from firstlang.learners.stack import Stack
from firstlang.learners.view_weighting import PADDING, SMOOTHING, SparseScaling, Usage, centroids
from firstlang.patterns.catalog import STACK_VIEWS
from firstlang.patterns.documents import Documents


def planted(n, k=3, signal=0.06, texts_each=1, habit=0.0, seed=0):
    """Return two views, of which only the first depends on the label, then the labels and the authors."""
    random = np.random.default_rng(seed)
    authors = np.arange(n) // texts_each
    labels = authors % k
    habits = habit * (random.random((n, 300)) < 0.1)[authors]
    chances = 0.1 + signal * (np.arange(300) % k == labels[:, None]) + habits
    return [sparse.csr_array(random.random((n, 300)) < p) for p in (chances, 0.1)], labels, authors


def fitted(blocks, labels, authors, n):
    """Return a model of the first n texts, and the blocks and labels of the rest."""
    return Stack().fit([b[:n] for b in blocks], labels[:n], authors[:n]), [b[n:] for b in blocks], labels[n:]


@pytest.fixture(params=["exact", "batched"])
def solver(request, monkeypatch):
    if request.param == "batched":
        monkeypatch.setattr(stack, "EXACT_UP_TO", 0)
        monkeypatch.setattr(ridge, "BATCH_TEXTS", 64)


def ridge_problem(n=40):
    random = np.random.default_rng(0)
    thin = random.random((n, 90)) * (random.random((n, 90)) < np.linspace(0, 0.3, 90))
    views = [sparse.csr_array(thin / 2, dtype="f4"), random.normal(0, 0.3, (n, 7)).astype("f4")]
    return views, random.normal(size=(n, 3)).astype("f4"), random.integers(0, 15, n)


def reference(views, targets, rows):
    table = np.hstack([views[0].toarray(), views[1]])
    weights = Ridge(2 * ridge.PENALTY, fit_intercept=False).fit(table[rows], targets[rows]).coef_.T
    return np.split(weights, [views[0].shape[1]])


def solve(solver, views):
    for view in views:
        solver.add(view, SimpleNamespace(rows=lambda block: block))
    return solver.solve()


def test_held_out_shares_are_those_of_a_model_refitted_without_the_author(monkeypatch):
    monkeypatch.setattr(products, "DENSE_CELLS", 400)
    monkeypatch.setattr(products, "DENSE_SHARE", 0.15)
    views, targets, authors = ridge_problem()
    weights, shares = solve(ridge.Exact(targets, authors), views)
    np.testing.assert_allclose(np.vstack(weights), np.vstack(reference(views, targets, slice(None))), atol=1e-4)
    dense = [sparse.csr_array(view).toarray() for view in views]
    kernels = [view @ view.T for view in dense]

    def dual(rows):
        found = np.zeros(targets.shape)
        penalty = ridge.PENALTY * len(views) * np.eye(rows.sum())
        found[rows] = np.linalg.solve(sum(kernels)[rows][:, rows] + penalty, targets[rows])
        return found

    for author in set(authors):
        own = authors == author
        for view, kernel, share, refitted in zip(dense, kernels, shares, reference(views, targets, ~own), strict=True):
            stranger = np.array([kernel[authors != other, text].mean() for text, other in enumerate(authors)])
            shift = stranger @ (dual(authors >= 0) - dual(~own))
            np.testing.assert_allclose(share[own], view[own] @ refitted + shift, atol=1e-4)


def test_batches_converge_on_the_ridge_solution_of_the_kept_texts(monkeypatch):
    monkeypatch.setattr(ridge, "BATCH_TEXTS", 8)
    monkeypatch.setattr(ridge, "SWEEPS", 30)
    views, targets, _ = ridge_problem()
    kept, held = np.arange(30), np.arange(30, 40)
    weights, shares = solve(ridge.Batched(targets, kept, held), views)
    partial = reference(views, targets, kept)
    np.testing.assert_allclose(shares, [view[held] @ w for view, w in zip(views, partial, strict=True)], atol=5e-3)
    whole = np.vstack(reference(views, targets, slice(None)))
    assert np.linalg.norm(np.vstack(weights) - whole) < np.linalg.norm(np.vstack(partial) - whole) / 2


def test_scaled_rows_follow_their_formula_and_survive_packing():
    (block, _), labels, authors = planted(12, texts_each=2)
    scaling = SparseScaling().fit(block, Usage.count(block, labels, authors))
    users = block.toarray().reshape(6, 2, -1).any(1).sum(0)
    weighted = block.toarray() * (1 + np.log(7 / (1 + users)))
    squares = (weighted**2).sum(1, keepdims=True)
    expected = weighted / np.sqrt((squares + PADDING * np.median(squares)) / (1 + PADDING))
    np.testing.assert_allclose(scaling.rows(block).toarray(), expected, rtol=1e-5)
    packed = ridge._Packed(block, scaling)
    assert packed.columns.tolist() == np.flatnonzero(users).tolist()
    np.testing.assert_allclose(packed.rows().toarray(), expected[:, packed.columns], rtol=1e-5)
    counts = sparse.csr_array(block * np.arange(1, 13)[:, None] * np.arange(1, 301), dtype="f4")
    scaled = scaling.rows(counts).toarray()[:, packed.columns]
    np.testing.assert_allclose(ridge._Packed(counts, scaling).rows().toarray(), scaled, rtol=1e-5)


@pytest.mark.parametrize("texts_each", [1, 3])
def test_held_out_bayes_matches_a_loop(texts_each):
    (block, _), labels, authors = planted(24, texts_each=texts_each)
    authors = authors.max() - authors
    table, texts = block.toarray(), np.array([20, 3, 7])

    def counts(without):
        uses = [[table[authors == a].any(0) for a in set(authors[labels == c]) - {without}] for c in range(3)]
        return np.array([np.sum(rows, axis=0) for rows in uses]).T

    _, scores = Usage.count(block, labels, authors).bayes(block[texts].astype("f4"), labels[texts], texts)
    unit = (counts(None).sum(0) + 1).mean() / SMOOTHING
    for text, found in zip(texts, scores, strict=True):
        others = counts(authors[text])
        np.testing.assert_allclose(found, table[text] @ np.log1p(unit * others / (others.sum(0) + 1)), rtol=1e-4)


@pytest.mark.parametrize("texts_each", [1, 3])
def test_held_out_centroids_match_a_loop(texts_each):
    (block, _), labels, authors = planted(24, texts_each=texts_each)
    table, held = block.toarray() / 7, np.flatnonzero(np.isin(authors, [1, 2, 6]))[::-1]
    weights, scores = centroids(sparse.csr_array(table), labels, authors, held)
    np.testing.assert_allclose(weights.T, [table[labels == c].mean(0) for c in range(3)], atol=1e-6)
    for text, found in zip(held, scores, strict=True):
        means = [table[(labels == c) & (authors != authors[text])].mean(0) for c in range(3)]
        np.testing.assert_allclose(found, np.array(means) @ table[text], rtol=1e-4)


def test_a_dense_view_of_noise_is_muted(solver):
    blocks, labels, authors = planted(1500)
    noise = np.random.default_rng(0).normal(size=(1500, 400)).astype("f2")
    plain, noisy = (
        (model.scores(new).argmax(1) == truth).mean()
        for model, new, truth in (fitted(own, labels, authors, 600) for own in (blocks, [noise, *blocks]))
    )
    assert noisy > plain - 0.015


def test_candidates_hold_each_label_nine_times_in_ten(solver):
    model, blocks, labels = fitted(*planted(5000, signal=0.04), 2000)
    is_held = model.calibration_.candidates(model.scores(blocks), 0.9)[np.arange(len(labels)), labels]
    assert [is_held[labels == label].mean() for label in range(3)] == pytest.approx([0.9] * 3, abs=0.055)


def test_the_second_levels_gradient():
    random = np.random.default_rng(0)
    model = combiner._Softmax(random.normal(size=(2, 3, 4, 30)), np.arange(30) % 4, random.random(30))
    point = random.normal(size=len(model.priors))
    np.testing.assert_allclose(model.loss(point)[1], approx_fprime(point, lambda p: model.loss(p)[0], 1e-3), atol=0.01)


def test_probabilities_are_accurate_and_calibrated(solver):
    model, blocks, labels = fitted(*planted(2400), 900)
    scores = model.scores(blocks)
    accuracy = (scores.argmax(1) == labels).mean()
    assert accuracy > 0.7
    assert abs(scores.max(1).mean() - accuracy) < 0.05


def test_authors_habits_give_no_confidence_about_new_authors(solver):
    model, blocks, _ = fitted(*planted(1200, signal=0, texts_each=6, habit=0.6), 900)
    assert model.scores(blocks).max(1).mean() < 0.5


def test_ablations_find_the_view_with_the_signal(solver):
    model, blocks, labels = fitted(*planted(900, signal=0.12), 600)
    (signal_alone, noise_alone), (no_signal, no_noise) = (model.ablations(blocks) == labels).mean(2)
    assert min(signal_alone, no_noise) > 0.85
    assert max(noise_alone, no_signal) < 0.45


def mixed_blocks(n=240):
    (signal, noise), labels, authors = planted(n, signal=0.12)
    dense = (5 + np.eye(3)[labels] + np.random.default_rng(0).normal(0, 0.4, (n, 3))).astype("f4")
    return [signal, noise * 0.01, noise[:, :0], dense, dense[:, :0]], labels, authors


def test_a_dense_view_is_learned_from(solver):
    blocks, labels, authors = mixed_blocks()
    model, blocks, labels = fitted(blocks[3:4], labels, authors, 180)
    assert (model.scores(blocks).argmax(1) == labels).mean() > 0.8
    assert model.ablations(blocks).shape == (2, 1, 60)


def test_contributions_add_up_to_the_lead_over_the_average_label(solver):
    model, blocks, _ = fitted(*mixed_blocks(), 180)
    logs = np.log(model.scores(blocks))
    predicted = logs.argmax(1)
    pushed = sum(push.sum(1) for push in model.contributions(blocks, predicted))
    np.testing.assert_allclose(pushed + (model.bias_ - model.bias_.mean())[predicted], logs.max(1) - logs.mean(1), 1e-3)


def test_a_saved_model_scores_each_text_alike_and_holds_nothing_for_each_training_text(solver, tmp_path):
    model, blocks, _ = fitted(*mixed_blocks(), 181)
    storage.save(tmp_path / "model.npz", model)
    loaded = storage.load(tmp_path / "model.npz")
    singly = [loaded.scores([block[[text]] for block in blocks]) for text in range(10)]
    np.testing.assert_allclose(np.vstack(singly), model.scores(blocks)[:10], atol=1e-6)
    with np.load(tmp_path / "model.npz") as saved:
        assert {size for name in saved if name != "description" for size in saved[name].shape} <= {0, 2, 3, 201, 300}


@pytest.mark.parametrize("texts_each", [1, 2, 10])
def test_one_author_for_each_label_is_enough(texts_each):
    blocks, labels, authors = planted(3 * texts_each, signal=0.6, texts_each=texts_each)
    new, new_labels, _ = planted(60, signal=0.6, seed=1)
    assert (Stack().fit(blocks, labels, authors).scores(new).argmax(1) == new_labels).mean() > 0.9


def test_many_labels_with_few_texts():
    model, blocks, labels = fitted(*planted(500, k=100, signal=0.9), 400)
    assert (model.scores(blocks).argmax(1) == labels).mean() > 0.25


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.tuples(st.text("ab .", max_size=8), st.integers(0, 2), st.integers(0, 3)), min_size=2, max_size=9))
def test_any_small_corpus_gives_probabilities(rows):
    texts, labels, authors = zip(*rows, ("", 3, 0), strict=True)
    documents = Documents("en", texts)
    blocks = [documents.features(view).matrix for view in ("words", "chars-6")]
    scores = Stack().fit(blocks, np.unique(labels, return_inverse=True)[1], np.array(authors)).scores(blocks)
    np.testing.assert_allclose(scores.sum(1), 1)


@pytest.mark.skipif("FIRSTLANG_CORPORA" not in os.environ, reason="needs the public corpora")
def test_real_learners_texts():
    table = pd.read_csv(Path(os.environ["FIRSTLANG_CORPORA"], "pelic/PELIC_subset.csv"))
    documents, labels, authors = (
        Documents("en", list(table.text)),
        *(table[c].factorize()[0] for c in ("L1", "anon_id")),
    )
    train, test = next(StratifiedGroupKFold(4).split(table, labels, authors))
    blocks = [documents.features(view).matrix for view in STACK_VIEWS]
    blocks = [block[:, np.flatnonzero(block[train].sum(0) >= 2)] for block in blocks]
    model = Stack().fit([block[train] for block in blocks], labels[train], authors[train])
    assert f1_score(labels[test], model.scores([block[test] for block in blocks]).argmax(1), average="macro") > 0.75
