import numpy as np
import pytest
from planted import HABITS, L1S, WORDS, essays, profiles
from scipy import stats

from firstlang.commands.plan import Plan
from firstlang.errors import UserError
from firstlang.linguistics.contrasts import Comparison, q_values
from firstlang.linguistics.markers import COLUMNS
from firstlang.settings import load_settings
from firstlang.tagging.tokens import Tokens


def markers(table, pattern="phrases", tokens=None, **changes):
    return profiles(table, tokens, patterns=[pattern], **changes).markers


def test_planted_habits_come_first_with_their_rates_and_writers():
    table = essays(0)
    found = markers(table)
    assert found.groupby("l1")["feature"].first().to_dict() == dict(zip(L1S, HABITS, strict=True))
    assert set(found["feature"]) <= set(HABITS)
    first, uses, own = found.iloc[0], table["text"].str.contains(HABITS[0]), table["l1"] == L1S[0]
    assert (first["rate"], first["rate_elsewhere"]) == pytest.approx((uses[own].mean(), uses[~own].mean()))
    assert first["writers"] == table["author"][uses & own].nunique()
    assert first["writers_elsewhere"] == table["author"][uses & ~own].nunique()
    assert first["effect_low"] < 0.5 - 0.1 < first["effect_high"]
    assert set(found["example"]) == {""}


@pytest.mark.parametrize(
    "fault",
    [{}, {"topic_follows_l1": True}, {"quirks": True, "writers": 45, "each": 8}],
    ids=["null", "topic", "quirks"],
)
def test_without_habits_about_nothing_is_found(fault):
    assert sum(len(markers(essays(seed, habit=0.1, **fault))) > 0 for seed in range(8)) <= 1


def test_longer_texts_are_not_a_marker():
    random, table = np.random.default_rng(0), essays(0)
    lengths = random.integers(10, 50, len(table)) + 30 * (table["l1"] == "Alpha")
    table["text"] = [" ".join(random.choice(WORDS, length)) for length in lengths]
    assert markers(table).empty


def test_names_numbers_and_the_test_split_are_left_out():
    table = essays(0, habit=0.1, places=["Seoul", "Bogota", "2011"])
    assert markers(table).empty
    table = essays(0, writers=300)
    table.loc[300:, "split"] = "test"
    assert markers(table).equals(markers(table.iloc[:300]))


def test_a_phrase_of_a_few_writers_is_never_listed():
    table = essays(0, writers=30, each=10)
    table.loc[table["author"].isin(["w0", "w3", "w6", "w9"]), "text"] += " secret"
    assert not markers(table, false_discovery_rate=1, top=1000)["feature"].str.contains("secret").any()


def test_l1s_that_never_share_a_prompt_cannot_be_compared():
    found = markers(essays(0).assign(prompt=lambda table: table["l1"]))
    assert found.empty
    assert list(found.columns) == [*COLUMNS, "in_words"]


@pytest.mark.parametrize("pattern", ["phrases", "n", "sp"])
def test_an_example_is_a_sentence_of_that_l1_with_the_feature(pattern):
    table = essays(0)
    sentences = [sentence for text in table["text"] for sentence in (["Hello"], text.rstrip(".").split())]
    forms, words = np.unique(np.concatenate(sentences), return_inverse=True)
    inventory = "\n".join(f"{form}\t{form}\tADV\tRB\t_" for form in forms)
    tokens = Tokens(inventory, words, np.array([len(sentence) for sentence in sentences]), np.full(len(table), 2))
    found = markers(table.assign(text="Hello. " + table["text"]), pattern, tokens, examples=True)
    strongest = found[found["effect"] > 0].groupby("l1").head(1)
    for habit, marker in zip(HABITS, strongest.itertuples(), strict=True):
        assert habit in marker.feature
        assert habit in marker.example
        assert marker.example.rstrip(".") + "." in set(table["text"][table["l1"] == marker.l1])


def test_the_encoder_has_no_markers():
    with pytest.raises(UserError, match=r"markers\.patterns"):
        Plan(load_settings({"markers.patterns": ["encoder"]}))


def test_the_effect_is_that_of_least_squares_and_its_interval_covers_the_truth():
    random = np.random.default_rng(0)
    authors = np.repeat(np.arange(120), random.geometric(0.25, 120))
    member = (random.random(120) < 0.3)[authors]
    strata = random.integers(20, size=len(authors)) + 5 * member
    chances = random.uniform(0, 0.5, (120, 1000))[authors] + 0.2 * member[:, None] + strata[:, None] / 100
    values = (random.random(chances.shape) < chances).astype(float)
    levels = random.integers(3, size=len(authors))
    comparison = Comparison(strata, levels, np.full(len(authors), 100), authors)
    found = comparison.contrast(member, comparison.residuals(values))
    expected = np.linalg.lstsq(np.column_stack([member, np.eye(25)[strata], np.eye(3)[levels]]), values)[0][0]
    np.testing.assert_allclose(found.effect, expected, atol=1e-9)
    assert np.mean((found.low < 0.2) & (found.high > 0.2)) == pytest.approx(0.95, abs=0.025)


def test_small_p_values_are_as_rare_as_they_claim_for_rare_features_of_a_small_l1():
    values = (np.random.default_rng(0).random((200, 20_000)) < 0.03).astype(float)
    comparison = Comparison(np.zeros(200), np.zeros(200), np.ones(200), np.arange(200))
    p = comparison.contrast(np.arange(200) < 10, comparison.residuals(values)).p
    assert 0 < np.mean(p < 0.001) < 0.0015


def test_q_values_agree_with_scipy():
    p = np.random.default_rng(0).random(30) ** 4
    np.testing.assert_allclose(q_values(p, 50), stats.false_discovery_control(np.append(p, np.ones(20)))[:30])
