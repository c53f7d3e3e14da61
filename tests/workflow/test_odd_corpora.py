"""Odd texts and corpora, and edits to a corpus, through the real command."""

import pandas as pd
from helpers import read, snakemake
from planted import essays

from firstlang import storage

ODD_TEXTS = ["", "😀😀 🎉", "word " * 100_000, "x" * 10_000]


def test_odd_texts_and_an_unseen_test_label_each_get_a_prediction_or_a_reason(tmp_path):
    table = essays(0, writers=30, habit=1)
    odd = pd.DataFrame({"text": ODD_TEXTS * 2 + ["We are new."], "l1": ["Alpha"] * 4 + [""] * 4 + ["Unseen"]})
    odd = odd.assign(id=[f"odd-{n}" for n in range(9)], split=["train"] * 4 + ["test"] * 5)
    pd.concat([table, odd]).to_csv(tmp_path / "odd.csv", index=False)
    systems = ("l+a", "stack", "mangalore-svm")
    targets = [f"results/odd/predictions/{system}/test.csv" for system in systems]
    snakemake(
        tmp_path, *targets, "results/odd/tables/stack.csv", "--config", "corpus=odd.csv", "tagger={shard_megabytes: 99}"
    )
    left_out = set(read(tmp_path / "results/odd/left-out.csv")["id"])
    assert left_out <= {"odd-0", "odd-4"}
    for target in targets:
        found = read(tmp_path / target)
        assert set(found["id"]) == {f"odd-{n}" for n in range(4, 9)} - left_out
        assert set(found["predicted"]) <= {"Alpha", "Beta", "Gamma"}
        assert "p_Unseen" not in found
    scores = read(tmp_path / "results/odd/tables/stack.csv").query("evaluation == 'test'")
    assert scores.set_index("system").loc["stack", ["texts", "accuracy"]].tolist() == [1, 0]


def test_a_hundred_l1s_of_which_one_has_most_texts(tmp_path):
    rows = [(f"We like thing{l1} and stuff{n}.", f"L{l1}") for l1 in range(100) for n in range(5 if l1 else 2000)]
    pd.DataFrame(rows, columns=["text", "l1"]).to_csv(tmp_path / "many.csv", index=False)
    snakemake(tmp_path, "stack", "--config", "corpus=many.csv", "cross_validation={folds: 2}")
    scores = read(tmp_path / "results/many/tables/stack.csv").set_index("system")
    assert scores.loc["stack", "macro_f1"] > 0.5 > scores.loc["majority", "macro_f1"]


def test_editing_one_text_tags_only_that_text_again(tmp_path):
    table, settings = essays(0, writers=30), ("--config", "corpus=essays.csv")
    predictions, cache = "results/essays/predictions/s2/cv.csv", tmp_path / "results/essays/work/cache/corpus/tags"
    table.to_csv(tmp_path / "essays.csv", index=False)
    snakemake(tmp_path, predictions, *settings)
    cached = set(cache.iterdir())
    table.loc[0, "text"] += " We added this."
    table.to_csv(tmp_path / "essays.csv", index=False)
    snakemake(tmp_path, predictions, "--until", "annotate_shard", *settings)
    (added,) = set(cache.iterdir()) - cached
    assert len(storage.first_array(added)) == 1
    snakemake(tmp_path, predictions, *settings)
    assert len(read(tmp_path / predictions)) == len(table)
