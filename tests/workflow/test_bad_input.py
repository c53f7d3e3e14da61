"""A mistake ends the run on one line that names it, with no traceback, before any training."""

import german
import pytest
from helpers import snakemake

from firstlang.commands.plan import Plan
from firstlang.errors import UserError
from firstlang.settings import load_settings


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("mistakes")
    table = german.write(folder, l1s=["Czech", "Polish", "Thai"])
    german.write(folder, "few", writers=20)
    table.drop(columns="l1").to_csv(folder / "unlabelled.csv", index=False)
    table.assign(l1="Czech").to_csv(folder / "one.csv", index=False)
    table.assign(id="7").to_csv(folder / "repeated.csv", index=False)
    table.assign(text="Это сочинение написано не по-английски, и в нём много слов: " + table["id"]).to_csv(
        folder / "russian.csv"
    )
    return folder


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--config corpus=absent.csv", ["absent.csv", "no such"]),
        ("--config corpus=unlabelled.csv", ["unlabelled.csv", "l1_column"]),
        ("--config corpus=one.csv", ["one.csv", "L1"]),
        ("--config corpus=repeated.csv", ["repeated.csv", "repeated: 7"]),
        ("--config corpus=russian.csv", ["language="]),
        ("--config corpus=german.csv language=de tagged=few.conllu", ["few.conllu", "newdoc"]),
        ("--config corpsu=german.csv", ["'corpsu'", "did you mean 'corpus'"]),
        ("--config corpus=german.csv name=007", ["name", "quotes"]),
        ("results/german/predictions/l+spp/cv.csv --config corpus=german.csv", ["'spp'", "did you mean 'sp'"]),
    ],
)
def test_the_last_line_names_the_cause(folder, arguments, words):
    output = snakemake(folder, *arguments.split(), ok=False)
    assert "Traceback" not in output
    assert all(word in output.splitlines()[-1] for word in words), output.splitlines()[-1]
    assert not list(folder.glob("results/*/predictions/*/*.csv"))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"svm": {"cots": 1}}, "svm: there is no setting 'cots'; did you mean 'cost'"),
        ({"svm": {"cost": -1}}, "svm.cost: -1 will not do"),
        ({"language": "German"}, "not a language code"),
        ({"compare": ["stak"]}, "did you mean 'stack'"),
        ({"name": "../up"}, "cannot name a folder"),
        ({"markers": {"patterns": ["a"]}}, "not binary"),
        ({"systems": {"stack": {"patterns": "n"}}}, "is taken"),
        ({"systems": {"x": {}}}, "either patterns"),
        ({"systems": {"x": {"vote": ["y"]}, "y": {"vote": ["x"]}}}, "its own members"),
        ({"systems": {"x": {"vote": ["l", "n"], "weights": [1]}}}, "one weight each"),
        ({"systems": {"x": {"patterns": "n", "selection": ["fbcf"]}}}, "did you mean 'fcbf'"),
        ({"systems": {"x": {"patterns": "a", "selection": ["comb"]}}}, "binary patterns"),
        ({"systems": {"x": {"patterns": "n", "selection": ["tfidf", "fcbf"]}}}, "must be the last"),
        ({"systems": {"x": {"patterns": "n", "learner": {"svm": {"gama": 1}}}}}, "did you mean 'gamma'"),
        ({"tagger": {"source": "none"}, "compare": ["l+a"]}, "needs tags"),
    ],
)
def test_a_wrong_setting_is_refused_before_the_run(settings, cause):
    with pytest.raises(UserError, match=cause):
        Plan(load_settings(settings))
