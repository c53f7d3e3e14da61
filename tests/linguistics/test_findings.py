"""Findings on corpora with known habits and known traps."""

import numpy as np
import pytest
from planted import HABITS, L1S, essays, profiles

from firstlang.linguistics.findings import FINDING, ONLY_IGNORING_PROMPT
from firstlang.report.findings import listed_findings, measures_table


def rows_for(table, **options):
    return profiles(table, **options).measures.set_index(["l1", "measure"])


def add(table, rows, words):
    table.loc[rows, "text"] = table["text"].str.replace(".", f" {words}.", regex=False)


def test_a_habit_has_its_rates_interval_and_writers():
    table = essays(0)
    row = rows_for(table).loc["Beta", "connectives:emphasis"]
    rates = 1000 * table["text"].str.count("actually") / table["text"].str.split().str.len()
    own = table["l1"] == "Beta"
    assert (row["mean"], row["mean_elsewhere"]) == pytest.approx((rates[own].mean(), rates[~own].mean()))
    assert 0 < row["effect_low"] < row["mean"] - row["mean_elsewhere"] < row["effect_high"]
    assert row["writers_share"] == (rates[own].groupby(table["author"]).mean() > rates[~own].mean()).mean()
    assert row[["status", "across_prompts", "across_levels"]].tolist() == [FINDING, "holds", "holds"]


def test_nearly_identical_measures_and_n_grams_are_one_finding():
    table = essays(0, habit=0.1)
    add(table, (table["l1"] == "Alpha") & (np.arange(300) % 4 > 0), "therefore")
    found = profiles(table, patterns=["phrases"])
    listed = listed_findings(found.measures).query(
        "l1 == 'Alpha' and status == @FINDING and size > 0.5 and family != 'length'"
    )
    assert listed["measure"].tolist() in (["word:therefore"], ["connectives:result"])
    assert (
        found.markers.query("l1 == 'Alpha' and feature == 'therefore'")["same_as"].tolist()
        == listed["measure"].tolist()
    )


def test_a_prompts_word_passes_only_if_the_prompt_is_ignored():
    table = essays(0, habit=0.1, topic_follows_l1=True)
    add(table, table["prompt"].isin(["p0", "p3"]), "under")
    assert rows_for(table).loc[("Alpha", "word:under"), "status"] == ONLY_IGNORING_PROMPT


def test_a_habit_on_one_prompt_is_said_to_rest_on_it():
    table = essays(0, writers=450, habit=0.1)
    add(table, (table["prompt"] == "p2") & (table["l1"] == "Alpha"), "under")
    assert rows_for(table).loc[("Alpha", "word:under"), ["status", "across_prompts"]].tolist() == [
        FINDING,
        "rests on p2",
    ]


def test_text_from_a_task_sheet_is_no_habit():
    table = essays(0, habit=0.1)
    table.loc[table["l1"] == "Alpha", "text"] += " Do you agree, or would you rather stay under their own roof?"
    found = profiles(table, patterns=["phrases"])
    assert found.measures.query("status == @FINDING").empty
    assert found.markers.empty
    assert found.by_text["word:you"].max() > 0


def test_own_measures_are_corrected_among_themselves_and_always_listed():
    queries = {"mine": '"moreover"', "never": '"zzz"', "tagged": '[pos="DET"]'}
    found = profiles(essays(0, writers=60), queries=queries)
    own = found.measures.query("family == 'your own'")
    assert own["q"].min() == pytest.approx(own["p"].min() * 6)
    table = measures_table(found, 0.05)
    assert [row[:2] for row in table.rows if row[1] == "never"] == [[l1, "never"] for l1 in L1S]
    assert "for lack of tags for word classes: tagged, pos:…" in " ".join(table.details)


def test_an_empty_list_says_what_could_have_shown():
    small, large = (profiles(essays(1, writers=writers, habit=0.1)) for writers in (30, 300))
    assert "four times in five: Alpha" in measures_table(small, 0.05).notes[-1]
    ratio = small.measures["detectable_size"].median() / large.measures["detectable_size"].median()
    assert ratio == pytest.approx(10**0.5, rel=0.2)


def test_without_habits_findings_are_rare():
    runs = (profiles(essays(seed, habit=0.1, writers=90)).measures for seed in range(20))
    assert sum(found["status"].isin([FINDING, ONLY_IGNORING_PROMPT]).any() for found in runs) <= 2


def test_examples_are_given_only_on_request():
    assert profiles(essays(0)).examples.empty
    lines = profiles(essays(0), examples=True).examples.query("l1 == 'Beta' and measure == 'connectives:emphasis'")
    assert lines[["written_by", "match"]].to_numpy().tolist() == [["Beta", HABITS[1]]] * 3
