"""Saved models, `firstlang predict`, and the Python API."""

import io
import json
import pickle
import shutil
import zipfile
from pathlib import Path

import german
import numpy as np
import pandas as pd
import pytest
from helpers import firstlang as command
from helpers import read
from planted import HABITS, L1S, essays
from setups import contents
from sklearn.base import clone
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.model_selection import PredefinedSplit, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import Normalizer
from sklearn.svm import LinearSVC

import firstlang
from firstlang.systems.model import Model

FORMAT_1 = Path(__file__).parents[1] / "format-1"
STACK = FORMAT_1 / "stack"
TEXTS = ["Der Hund sucht gern ein Brief. Ein Lehrer malt gern der Zug.", "", "Zug.", '😀 =1\n"x", ' * 30]


@pytest.mark.parametrize("name", ["stack", "everything"])
def test_models_of_format_1_still_give_their_answers(tmp_path, name):
    """The files in format-1 were written by the first release. Never write them again."""
    arguments = (
        FORMAT_1 / name,
        FORMAT_1 / "new.csv",
        "--tagged",
        FORMAT_1 / "new.conllu",
        "--explain",
        "-o",
        "out.jsonl",
    )
    command(tmp_path, "predict", *arguments)
    found, expected = (
        [json.loads(line) for line in path.read_text().splitlines()]
        for path in (tmp_path / "out.jsonl", FORMAT_1 / f"{name}.jsonl")
    )
    for row, stored in zip(found, expected, strict=True):
        # The explanations were of features then, and are of words now.
        assert bool(row.pop("features")) == bool(stored.pop("features"))
        assert row == pytest.approx(stored, abs=1e-4)


@pytest.mark.parametrize("name", ["stack-encoder", "everything"])
@pytest.mark.parametrize("options", [[], ["--by-author"]])
def test_models_of_format_2_still_give_their_answers(name, options):
    """Never write the files in format-2 again either."""
    folder = FORMAT_1.with_name("format-2")
    found = command(folder, "predict", name, "new.csv", "--format", "jsonl", *options)
    stored = (folder / f"{name}{'-by-author' * bool(options)}.jsonl").read_text()
    for row, expected in zip(found.splitlines(), stored.splitlines(), strict=True):
        assert json.loads(row) == pytest.approx(json.loads(expected), abs=1e-4)


def test_every_kind_of_input_gives_the_same_answers(tmp_path):
    pd.DataFrame({"id": ["9", "007", "b", "a"], "text": TEXTS}).to_csv(tmp_path / "table.csv", index=False)
    (tmp_path / "folder").mkdir()
    for number, text in enumerate(TEXTS):
        (tmp_path / f"folder/{number}.txt").write_text(text)

    def predicted(*arguments, **options):
        return read(io.StringIO(command(tmp_path, "predict", STACK, *arguments, stderr=None, **options)))

    table = predicted("table.csv")
    assert table["id"].tolist() == ["9", "007", "b", "a"]
    assert table["note"].fillna("").tolist() == ["", "empty", "short", "no L1: it has hardly any words"]
    assert table.filter(like="p_").sum(axis=1).tolist() == pytest.approx([1, 0, 1, 0])
    others = [
        predicted("folder"),
        predicted("folder/0.txt"),
        predicted("-", input=TEXTS[0]),
        firstlang.predict(STACK, TEXTS),
    ]
    for other, count in zip(others, (4, 1, 1, 4), strict=True):
        assert other.filter(like="p_").to_numpy() == pytest.approx(
            table.filter(like="p_").to_numpy()[:count], abs=1e-5, nan_ok=True
        )


def test_an_explanation_names_the_planted_habit():
    (reasons,) = firstlang.predict(STACK, TEXTS[:1], explain=True)["features"]
    assert any("gern" in reason["feature"] for reason in reasons)
    assert [reason["weight"] for reason in reasons] == sorted((reason["weight"] for reason in reasons), reverse=True)


def test_a_newer_or_a_missing_model_gets_one_line(tmp_path):
    with zipfile.ZipFile(tmp_path / "newer", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format_version": 99, "unheard_of": True}))
    for name, remedy in (("newer", "Upgrade firstlang."), ("absent", "such as results/NAME/models/stack.")):
        (line,) = command(tmp_path, "predict", name, input="text", ok=False).splitlines()
        assert line.startswith(name)
        assert line.endswith(remedy)


def test_a_damaged_model_is_refused_or_unharmed(tmp_path):
    whole, random, refused = STACK.read_bytes(), np.random.default_rng(0), 0
    expected = Model.load(STACK).answer(TEXTS).rows(0.9)
    places = [*random.integers(len(whole), size=20), *range(0, 60, 3), *range(len(whole) - 150, len(whole), 3)]
    flipped = [whole[:place] + bytes([whole[place] ^ 0x55]) + whole[place + 1 :] for place in places]
    for content in (b"", b"id,text\n", whole[: len(whole) // 2], *flipped):
        (tmp_path / "model").write_bytes(content)
        try:
            assert Model.load(tmp_path / "model").answer(TEXTS).rows(0.9) == expected
        except firstlang.UserError as error:
            refused += "is damaged" in str(error)
    assert refused > 23


def test_a_table_with_no_rows_is_not_passed_over_in_silence(tmp_path):
    (tmp_path / "none.csv").write_text("id,text\n")
    assert "holds no texts" in command(tmp_path, "predict", STACK, "none.csv", "-o", "out.csv", ok=False)
    assert not (tmp_path / "out.csv").exists()


def test_the_output_never_replaces_the_input(tmp_path):
    shutil.copy(FORMAT_1 / "new.csv", tmp_path)
    assert "would be overwritten" in command(tmp_path, "predict", STACK, "new.csv", "-o", "./new.csv", ok=False)
    assert (tmp_path / "new.csv").read_bytes() == (FORMAT_1 / "new.csv").read_bytes()


def test_the_output_is_refused_among_the_inputs_however_it_is_named(tmp_path):
    (tmp_path / "new").mkdir()
    (tmp_path / "link").symlink_to("new")
    (tmp_path / "new/a.txt").write_text(TEXTS[0])
    (tmp_path / "list.csv").write_text("file\nnew/a.txt\n")
    (tmp_path / "same.csv").hardlink_to(tmp_path / "list.csv")
    before = contents(tmp_path)
    for arguments, words in (
        ("new -o link/../new/out.csv", "lies among the inputs"),
        ("list.csv -o link/a.txt", "is an input"),
        ("list.csv -o same.csv", "is an input"),
        ("- -o list.csv", "is an input"),
        ("list.csv -o out.xlsx", "cannot write .xlsx"),
    ):
        with (tmp_path / "list.csv").open() as piped:
            (line,) = command(tmp_path, "predict", STACK, *arguments.split(), stdin=piped, ok=False).splitlines()
        assert words in line
    assert contents(tmp_path) == before


def test_files_that_were_passed_over_are_named(tmp_path):
    scans = [f"scan {number}.pdf" for number in range(12)]
    for name in ("a.txt", *scans):
        (tmp_path / name).write_text(TEXTS[0])
    printed = command(tmp_path, "predict", STACK, ".")
    assert all(name in printed for name in scans)


@pytest.mark.parametrize("name", ["stack", "everything"])
def test_models_of_format_1_give_no_l1_to_texts_unlike_theirs(name):
    english = "My brother and I walked along the river yesterday, because the weather was finally warm enough. " * 2
    unlike = [english, "Мы с братом вчера гуляли у реки, потому что наконец потеплело. " * 3, "12 345 " * 30, ""]
    assert [bool(why) for why in Model.load(FORMAT_1 / name).familiarity.objections([TEXTS[0], *unlike])] == [
        False,
        *[True] * 4,
    ]


def test_python_keeps_a_series_index():
    found = firstlang.predict(STACK, pd.Series(TEXTS, index=list("wxyz")))
    assert found["predicted"].to_dict() == {"w": "Alpha", "x": "", "y": found["predicted"]["y"], "z": ""}


def test_check_says_what_a_run_would_download(tmp_path):
    german.write(tmp_path)
    printed = command(tmp_path, "check", "german.csv", "--config", "language=de", "cache=here")
    assert "90 texts, 45 writers, 3 L1s" in printed
    assert "Stanza's models for 'de'" in printed.split("A run would download")[1]
    assert command(tmp_path, "check", "german.csv", "--config", "language=de", "tagged=german.conllu").endswith(
        "nothing\n"
    )


@pytest.mark.parametrize("system", ["stack", "mangalore-ensemble", "n+a"])
def test_any_system_is_a_scikit_learn_estimator(tmp_path, system):
    essays(0, writers=60, habit=0.95).to_csv(tmp_path / "essays.csv", index=False)
    corpus = firstlang.read_corpus(tmp_path / "essays.csv", cross_validation={"folds": 2})
    corpus["text"] = corpus["text"].replace(
        dict(zip(HABITS, ("furthermore", "actually", "additionally"), strict=True)), regex=True
    )
    estimator = clone(firstlang.Classifier(system, {"svm": {"gamma": 0.1}}))
    folds = PredefinedSplit(corpus["fold"].astype(int))
    assert (
        cross_val_score(estimator, corpus["text"], corpus["l1"], cv=folds, params={"authors": corpus["author"]}).mean()
        > 0.5
    )
    assert hasattr(estimator, "predict_proba") == (system == "stack")
    assert estimator.fit(corpus["text"], corpus["l1"]).classes_.tolist() == L1S
    predicted = estimator.predict(corpus["text"])
    assert (pickle.loads(pickle.dumps(estimator)).predict(corpus["text"]) == predicted).all()


def tfidf(**options):
    return TfidfVectorizer(lowercase=False, min_df=2, sublinear_tf=True, **options)


TOKEN = r"\w+|[^\w\s]"
PEERS = {
    "unigram-svm": [CountVectorizer(token_pattern=TOKEN), Normalizer(), LinearSVC()],
    "char-svm": [tfidf(analyzer="char", ngram_range=(1, 9), binary=True), LinearSVC(class_weight="balanced")],
    "word-char-svm": [
        make_union(tfidf(token_pattern=TOKEN, ngram_range=(1, 2)), tfidf(analyzer="char", ngram_range=(2, 5))),
        LinearSVC(class_weight="balanced"),
    ],
}


@pytest.mark.parametrize("name", PEERS)
def test_each_peer_equals_its_scikit_learn_script(name):
    table = essays(1, writers=100)
    ours, theirs = (
        cross_val_predict(estimator, table["text"], table["l1"], cv=2)
        for estimator in (firstlang.Classifier(name), make_pipeline(*PEERS[name]))
    )
    assert np.mean(ours == theirs) >= 0.995


@pytest.mark.parametrize("system", ["stack", "mangalore-ensemble"])
def test_a_fitted_classifier_is_saved_for_the_command(tmp_path, system):
    known, new = essays(0, writers=45, habit=0.9), essays(1, writers=9, habit=0.9)
    classifier = firstlang.Classifier(system).fit(known["text"], known["l1"], known["author"])
    classifier.save(tmp_path / "model")
    new.to_csv(tmp_path / "new.csv", index=False)
    found = read(io.StringIO(command(tmp_path, "predict", "model", "new.csv")))
    assert found["predicted"].tolist() == classifier.predict(new["text"]).tolist()
