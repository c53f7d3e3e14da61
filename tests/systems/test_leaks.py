"""Nothing is learned from the texts being scored: for every system, step and learner."""

import io

import numpy as np
import pytest
from helpers import tokens_of

from firstlang import storage
from firstlang.corpus.folds.design import Partition
from firstlang.patterns.documents import Documents
from firstlang.settings import load_settings
from firstlang.systems.crossval import cross_val_predict, extract, thinned
from firstlang.systems.named import LEARNERS, STEPS, TUNED, Systems, built_in
from firstlang.systems.system import features_for, fit

N, TRAINED = 150, 110
OWN = {
    **{f"step-{step}": {"patterns": "n+a", "selection": [step], "learner": "sgd"} for step in STEPS},
    **{f"learner-{learner}": {"patterns": "n+r+c", "learner": learner} for learner in LEARNERS},
    "radial": {"patterns": "n", "learner": {"svm": {"kernel": "radial", "gamma": 0.05}}},
    "chain": {"patterns": "l", "selection": ["basic", "fcbf", "comb", "fcbf", "tfidf"], "learner": "bayes"},
}
SETTINGS = load_settings(
    {
        "systems": OWN,
        "svm": {"gamma": 0.01},
        "bootstrap": {"resamples": 3},
        "comb": {"candidates": 60},
        "forest": {"trees": 20},
        "stack": {"extra_views": ["sp", "a"]},
    }
)
SYSTEMS = [*(name for name in built_in(SETTINGS) if name not in TUNED), *OWN, "s1", "s2", "p"]
TAGS = ["NOUN/NN", "ADV/RB", "ADP/IN", "VERB/VBD", "ADV/RB"]
VOCABULARY = [f"{a}{b}x/{a}{b}/{TAGS[n % 5]}" for n, (a, b) in enumerate((a, b) for a in "bdfgkl" for b in "aeiou")]


def corpus(seed=0):
    """Each L1 has a phrase that most of its texts hold."""
    random, labels = np.random.default_rng(seed), np.arange(N) % 3
    texts = [
        [" ".join(random.choice(VOCABULARY[15:], 8)), " ".join(VOCABULARY[5 * own : 5 * own + 5])]
        for own in np.where(random.random(N) < 0.85, labels, random.integers(3, size=N))
    ]
    return texts, labels


def encoded(texts):
    """This stands in for a network: a row of numbers that depends on its text alone."""
    return np.array([[text.count(letter) for letter in "bdfgklaeiou"] for text in texts], np.float16)


def documents(texts):
    raw = [" ".join(word.split("/")[0] for sentence in text for word in sentence.split()) for text in texts]
    return Documents("en", raw, {"tags": tokens_of(texts), "encoder": encoded(raw)})


def stored(system):
    arrays = {}
    return storage.flatten(system, arrays), [array.tobytes() for array in arrays.values()]


def fitted(spec, texts, labels):
    features = extract(spec, documents(texts))
    system = fit(spec, features, np.arange(TRAINED), labels, np.arange(N) // 2)
    return system, system.predict(features, np.arange(TRAINED, N), 3)


@pytest.mark.parametrize("name", SYSTEMS)
def test_scored_texts_and_their_labels_change_neither_the_model_nor_each_other(name):
    spec, (texts, labels) = Systems(SETTINGS).get(name), corpus()
    system, guess = fitted(spec, texts, labels)
    assert np.mean(guess.predicted == labels[TRAINED:]) > 0.55
    loud = [" ".join([*VOCABULARY[:7], "new/new/X/FW", *VOCABULARY[20:]])] * 9
    other_labels = np.append(labels[:TRAINED], np.zeros(N - TRAINED, int))
    other, other_guess = fitted(spec, [*texts[:-20], *[loud] * 19, []], other_labels)
    assert stored(other) == stored(system)
    assert (other_guess.predicted[:-20] == guess.predicted[:-20]).all()
    if guess.probabilities is not None:
        assert other_guess.probabilities[:-20] == pytest.approx(guess.probabilities[:-20], abs=1e-6)
        assert (other_guess.candidates(0.9)[:-20] == guess.candidates(0.9)[:-20]).all()
    writers, other_writers = (own.by_writer(np.arange(N - TRAINED) // 2, 3) for own in (guess, other_guess))
    assert (other_writers.predicted[:-10] == writers.predicted[:-10]).all()
    if guess.probabilities is not None:
        assert other_writers.probabilities[:-10] == pytest.approx(writers.probabilities[:-10], abs=1e-5)

    # Stored, loaded and shown the scored texts alone, it answers as before.
    file = io.BytesIO()
    storage.write(file, system)
    file.seek(0)
    alone = storage.load(file).predict(features_for(system, documents(texts[TRAINED:])), np.arange(N - TRAINED), 3)
    assert (alone.predicted == guess.predicted).all()


@pytest.mark.parametrize("name", SYSTEMS)
def test_shuffled_labels_score_at_chance(name):
    spec, (texts, labels) = Systems(SETTINGS).get(name), corpus(1)
    shuffled, rows = np.random.default_rng(1).permutation(labels), np.arange(N)
    halves = [Partition(str(half), rows[rows % 2 != half], rows[rows % 2 == half]) for half in (0, 1)]
    found = cross_val_predict(spec, extract(spec, documents(texts)), shuffled, rows, halves)
    assert np.mean(found.predicted == shuffled) < 1 / 3 + 3 * np.sqrt(2 / 9 / N)


@pytest.mark.parametrize("name", ["l+p", "stack", "mangalore-ensemble", "unigram-svm", "chain"])
def test_with_no_features_a_system_predicts_its_commonest_label(name):
    labels = np.minimum(np.arange(N) % 4, 2)
    assert set(fitted(Systems(SETTINGS).get(name), [[]] * N, labels)[1].predicted) == {2}


def test_a_learning_curve_keeps_whole_authors_of_every_label():
    labels, authors, rows = np.arange(N) // 2 % 3, np.arange(N) // 2, np.arange(120)
    small, large, whole = (
        thinned(Partition("", rows, rows[:0]), share, labels, authors, 0).train for share in (0.01, 0.5, 1)
    )
    assert np.bincount(labels[small]).tolist() == [2, 2, 2]
    assert np.bincount(labels[large]).tolist() == [20, 20, 20]
    assert set(small) < set(large) < set(whole) == set(rows)
