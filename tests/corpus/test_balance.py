"""Balanced samples, and corrected versions of the texts."""

import json

import pandas as pd
import pytest
from planted import essays

import firstlang


@pytest.fixture
def path(tmp_path):
    table = essays(0, writers=90, each=3, topic_follows_l1=True)
    table.assign(school=table["l1"]).to_csv(tmp_path / "essays.csv", index=False)
    return tmp_path / "essays.csv"


def test_the_l1s_match_and_every_other_text_is_counted(path):
    whole, drawn = pd.read_csv(path), firstlang.read_corpus(path, study={"balance": "Proficiency"})
    least = pd.crosstab(whole["proficiency"], whole["l1"]).min(axis="columns")
    assert pd.crosstab(drawn["proficiency"], drawn["l1"]).eq(least, axis="index").all(axis=None)
    assert sorted([*drawn["id"], *(row["id"] for row in drawn.attrs["left_out"])]) == sorted(whole["id"])
    assert drawn["author"].nunique() == whole["author"].nunique()


def test_the_sample_follows_the_seed_and_not_the_order_of_the_rows(path):
    first, other = (set(firstlang.read_corpus(path, study={"balance": "level"}, seed=seed)["id"]) for seed in (0, 1))
    pd.read_csv(path)[::-1].to_csv(path, index=False)
    assert set(firstlang.read_corpus(path, study={"balance": "level"})["id"]) == first != other


@pytest.mark.parametrize(("column", "words"), [("school", "share so few values of school"), ("age", "no column 'age'")])
def test_what_cannot_be_balanced_is_refused(path, column, words):
    with pytest.raises(firstlang.UserError, match=words):
        firstlang.read_corpus(path, study={"balance": column})


def test_the_edits_of_fce_give_corrected_texts(tmp_path):
    edits = [[0, [[3, 5, "goes", "R"], [6, 6, "to", "M"], [6, 12, None, "U"]]]]
    records = [
        {"id": f"s{n}", "l1": "ab"[n % 2] * 4, "q": "1", "answer-s": "", "script-s": "", "edits": edits}
        | {"text": f"He go school {n}"}
        for n in range(10)
    ]
    (tmp_path / "fce.json").write_text("\n".join(map(json.dumps, records)))
    assert firstlang.read_corpus(tmp_path / "fce.json")["corrected"][0].split() == ["He", "goes", "to", "school", "0"]
