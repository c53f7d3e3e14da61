"""Scoring another corpus, through the real command."""

import german
import pytest
import yaml
from helpers import read, snakemake
from planted import essays

TABLE = "results/essays/tables/transfer.csv"


@pytest.fixture
def folder(tmp_path):
    essays(0, writers=60, habit=1).to_csv(tmp_path / "essays.csv", index=False)
    return tmp_path


def run(folder, other, ok=True, **settings):
    settings |= {"corpus": "essays.csv", "transfer": {"other": {"systems": ["mangalore-bayes"], **other}}}
    (folder / "config.yaml").write_text(yaml.safe_dump(settings))
    return snakemake(folder, TABLE, ok=ok)


def test_it_has_its_own_reading_our_groups_and_its_own_baseline(folder):
    other = essays(1, writers=60, habit=1).query("l1 != 'Beta'")
    other = other.drop(other.query("l1 == 'Alpha'").index[:30]).assign(text=lambda rows: rows["text"] + " Да.")
    other.to_csv(folder / "other.csv", index=False, encoding="cp1251")
    run(folder, {"corpus": "other.csv", "reading": {"encoding": "cp1251"}}, study={"groups": {"AB": ["Alpha", "Beta"]}})
    scores = read(folder / TABLE).set_index("system")
    assert scores["texts"].tolist() == [50, 50]
    assert scores.loc["majority", "accuracy"] == 40 / 50  # in training, AB is the commonest
    assert set(read(folder / "results/essays/transfer/other/mangalore-bayes.csv")["l1"]) == {"AB", "Gamma"}


def test_another_language_is_refused(folder):
    german.write(folder, "other", l1s=["Alpha", "Beta", "Gamma"])
    assert "another language" in run(folder, {"corpus": "other.csv"}, ok=False).splitlines()[-1]
    assert not (folder / TABLE).exists()
