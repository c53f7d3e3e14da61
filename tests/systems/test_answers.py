"""Candidates, answers for whole writers, explanations in words, and tuning."""

import io
import re

import numpy as np
import pandas as pd
import pytest
from helpers import firstlang as command
from helpers import opened, read, snakemake
from planted import HABITS, L1S, essays
from scipy.special import softmax

import firstlang
from firstlang.learners.calibration import Calibration
from firstlang.systems.model import Model


def simulated(writers, correlation, seed):
    """Return calibrated probabilities for four texts by each writer, whose noise has this correlation."""
    random, authors = np.random.default_rng(seed), np.repeat(np.arange(writers), 4)
    own, shared = random.normal(size=(len(authors), 3)), random.normal(size=(writers, 3))[authors]
    noise = np.sqrt(1 - correlation) * own + np.sqrt(correlation) * shared
    return softmax(np.eye(3)[authors % 3] + noise, axis=1), authors % 3, authors


@pytest.mark.parametrize("correlation", [0, 0.4, 1])
def test_pooling_finds_how_alike_a_writers_texts_are_and_stays_calibrated(correlation):
    found, labels, authors = simulated(1500, correlation, 0)
    calibration = Calibration.fit(found, labels, np.ones(len(labels)), authors)
    assert calibration.correlation == pytest.approx(correlation, abs=0.13)
    found, labels, _ = simulated(3000, correlation, 1)
    pooled = calibration.pooled(np.log(found).reshape(-1, 4, 3).sum(1), np.full(3000, 4))
    assert pooled.max(1).mean() == pytest.approx((pooled.argmax(1) == labels[::4]).mean(), abs=0.03)
    assert calibration.candidates(pooled, 0.9, True)[np.arange(3000), labels[::4]].mean() == pytest.approx(
        0.9, abs=0.03
    )
    assert calibration.pooled(np.log(found), np.ones(len(found))) == pytest.approx(found)


def test_an_l1_of_a_few_writers_is_never_ruled_out():
    found, labels, authors = simulated(24, 0, 0)
    assert Calibration.fit(found, labels, np.ones(96), authors).candidates(found, 0.9).all()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("answers")
    essays(0, writers=90, habit=0.7).to_csv(folder / "essays.csv", index=False)
    essays(1, writers=30, habit=0.7).to_csv(folder / "new.csv", index=False)
    targets = ("results/essays/models/stack", "results/essays/tables/unseen-l1.csv")
    snakemake(folder, *targets, "--config", "corpus=essays.csv")
    return folder


def predicted(folder, *arguments):
    return read(io.StringIO(command(folder, "predict", "results/essays/models/stack", *arguments, stderr=None)))


def test_candidates_start_with_the_prediction_and_grow_with_the_coverage(folder):
    usual, wider = (predicted(folder, "new.csv", *more) for more in ([], ["--config", "candidates.coverage=0.96"]))
    sets = [found["candidates"].str.split("; ") for found in (usual, wider)]
    assert sets[0].str[0].tolist() == usual["predicted"].tolist()
    assert all(set(few) <= set(many) for few, many in zip(*sets, strict=True))
    assert sets[0].str.len().sum() < sets[1].str.len().sum()


def test_by_author_gives_a_row_for_each_writer_however_they_are_typed(folder):
    new = read(folder / "new.csv")
    found = predicted(folder, "new.csv", "--by-author", "--explain")
    assert found.columns[0] == "author" and found["author"].tolist() == new["author"].unique().tolist()
    assert found["texts"].sum() == len(new)
    by_text = (predicted(folder, "new.csv")["predicted"] == new["l1"]).mean()
    assert (found["predicted"] == new.groupby("author", sort=False)["l1"].first().to_numpy()).mean() > by_text
    in_python = firstlang.predict(folder / "results/essays/models/stack", new["text"], authors=new["author"])
    pd.testing.assert_frame_equal(in_python.iloc[:, :6], found.iloc[:, :6], atol=1e-5, check_dtype=False)
    new.assign(author=new["author"].mask(new["author"].duplicated())).to_csv(folder / "once.csv", index=False)
    pd.testing.assert_frame_equal(predicted(folder, "once.csv", "--by-author"), found.drop(columns="features"))
    new.drop(columns="author").to_csv(folder / "none.csv", index=False)
    assert "author_column" in command(
        folder, "predict", "results/essays/models/stack", "none.csv", "--by-author", ok=False
    )


def test_the_words_pushes_add_up_to_the_lead_and_the_habit_comes_first(folder):
    model = Model.load(folder / "results/essays/models/stack")
    texts = [f"{text} {HABITS[0]}." for text in read(folder / "new.csv").query("l1 == @L1S[0]")["text"]]
    answers, bias = model.answer(texts, explain=True), model.system.learner_.bias_
    logs = np.log(answers.found.probabilities)
    leads = logs.max(1) - logs.mean(1) - (bias - bias.mean())[logs.argmax(1)]
    assert [evidence.totals.sum() for evidence in answers.evidence] == pytest.approx(leads, abs=1e-3)
    right = [row for row in answers.rows(0.9) if row["predicted"] == L1S[0]]
    assert np.mean([HABITS[0] in row["features"][0]["feature"].lower() for row in right]) > 0.9
    for text, row in zip(texts, answers.rows(0.9), strict=True):
        assert all(set(re.findall(r"\w+", why["feature"])) <= set(re.findall(r"\w+", text)) for why in row["features"])


def test_the_page_shows_each_text_as_it_is(folder):
    text = f"<script>alert(1)</script> & {read(folder / 'new.csv')['text'][0]} {HABITS[1]} {HABITS[1]}"
    pd.DataFrame({"id": ["<b>", "2"], "text": [text, ""]}).to_csv(folder / "odd.csv", index=False)
    command(folder, "predict", "results/essays/models/stack", "odd.csv", "-o", "page.html")
    with opened(folder / "page.html") as page:
        assert page.locator(".text").all_text_contents() == [text, ""]
        assert HABITS[1] in page.locator(".text .for4").all_text_contents()


def test_an_l1_that_was_left_out_is_taken_for_another(folder):
    taken = read(folder / "results/essays/tables/unseen-l1.csv")
    assert taken["l1"].tolist() == L1S
    assert (taken["taken_for"] != taken["l1"]).all() and (taken["confidence"] >= 0.5).all()


def test_tuning_keeps_features_that_the_papers_filter_drops():
    random = np.random.default_rng(0)
    labels = np.arange(240) % 2
    words = [f"{first}{second}o" for first in "bdfgklmnpr" for second in "aeiu"]
    chances = np.where(np.arange(40) % 2 == labels[:, None], 0.28, 0.14)
    texts = [" ".join(np.array(words)[random.random(40) < own]) for own in chances]
    paper, tuned = (
        firstlang.Classifier(name).fit(texts[:160], labels[:160]).score(texts[160:], labels[160:])
        for name in ("l+a", "l+a-tuned")
    )
    assert tuned > paper + 0.1
