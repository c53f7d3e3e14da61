"""`firstlang search`, and the target `markers`."""

import io
import os
import subprocess

import german
import pytest
from helpers import firstlang, read
from planted import essays


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, table = tmp_path_factory.mktemp("search"), essays(0, writers=45)
    table.loc[table["l1"] == "Beta", "text"] += " I am agree with =it."
    table["fixed"] = table["text"].str.replace("am agree", "agree")
    table.to_csv(folder / "essays.csv", index=False)
    (folder / "config.yaml").write_text(
        "corpus: essays.csv\nreading: {corrected_column: fixed}\n"
        """measures: {be-agree: '[lemma="be"] [lemma="agree"]'}"""
    )
    firstlang(folder, "run", "markers")
    return folder


def search(folder, *arguments, corpus="essays.csv", **options):
    return firstlang(folder, "search", corpus, *arguments, **options)


def test_the_target_trains_nothing_and_writes_the_measures(folder):
    results = folder / "results/essays"
    assert not (results / "predictions").exists()
    by_text, tested = read(results / "measures.csv"), read(results / "tables/measures.csv")
    assert by_text.columns[:5].tolist() == ["id", "l1", "author", "prompt", "proficiency"]
    assert {"word:the", "pos:DET", "relation:obj", "bare-singular-nouns", "unnecessary:AUX"} <= set(by_text)
    own = tested.query("measure == 'be-agree'").set_index("l1")
    assert own["mean"].to_dict() == pytest.approx(by_text.groupby("l1")["be-agree"].mean().to_dict(), abs=1e-3)
    assert {path.name for path in results.glob("figures/by-l1/*.png")} == {"Alpha.png", "Beta.png", "Gamma.png"}


@pytest.mark.parametrize("query", ["be-agree", '[lemma="be"] [lemma="agree"]', "AM agree"])
def test_a_name_a_query_and_plain_words_find_the_same_with_no_new_tagging(folder, query):
    output = search(folder, query, "--format", "csv", "--context=2")
    assert output.splitlines()[:2] == ["id,l1,left,match,right", "t2,Beta,. I,am agree,with ="]
    assert len(output.splitlines()) == 31


def test_rates_come_before_aligned_lines(folder):
    lines = search(folder, "moreover", "--l1", "alpha", "--lines=5").splitlines()
    matches = read(folder / "essays.csv").groupby("l1")["text"].agg(lambda texts: texts.str.count("moreover").sum())
    assert [line.split()[:4] for line in lines[3:6]] == [[l1, "30", "15", str(n)] for l1, n in matches.items()]
    assert len({line.index("[moreover]") for line in lines[7:12] if " Alpha " in line}) == 1
    assert lines[-1].startswith(f"5 of {matches['Alpha']} matches")


def test_an_edited_corpus_is_searched_as_it_is_now_and_the_results_stay(folder, tmp_path):
    subprocess.run(["cp", "-a", f"{folder}{os.sep}.", tmp_path], check=True)
    (tmp_path / "essays.csv").write_text((folder / "essays.csv").read_text().replace("I am agree", "We are agree", 1))
    output = search(tmp_path, "be-agree", "--format=csv")
    assert output.count("are agree") == 1
    assert (tmp_path / "results/essays/measures.csv").read_text() == (
        folder / "results/essays/measures.csv"
    ).read_text()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (['[lemma="be"'], "at character 12"),
        (["the", "--l1", "Klingon"], "Alpha, Beta, Gamma"),
        (["sentence-lenght"], "did you mean 'sentence-length'"),
        (["pos:DET", "--config", "tagger.source=none", "measures={}"], "needs tags"),
        (["the", "-o", "essays.csv"], "is an input"),
    ],
)
def test_a_mistake_gets_one_line(folder, arguments, words):
    [line] = search(folder, *arguments, ok=False).splitlines()
    assert words in line


def test_given_tags_without_trees(tmp_path):
    german.write(tmp_path)
    settings = ["--config", "language=de", "tagged=german.conllu"]
    found = read(io.StringIO(search(tmp_path, "pos:DET", "--format=csv", *settings, corpus="german.csv")))
    assert len(found) == (tmp_path / "german.conllu").read_text().count("\tDET\t")
    assert "needs dependency trees" in search(tmp_path, "relation:obj", *settings, corpus="german.csv", ok=False)


@pytest.mark.parametrize("tagger", ["auto", "none"])
def test_a_system_is_trained_on_the_measures_and_saved(folder, tmp_path, tagger):
    subprocess.run(["cp", "-a", f"{folder}{os.sep}.", tmp_path], check=True)
    settings = ["--config", f"tagger.source={tagger}", "systems.mine={patterns: measures, learner: linear-svm}"]
    firstlang(tmp_path, "run", "results/essays/models/mine", *settings)
    (tmp_path / "config.yaml").unlink()
    found = read(io.StringIO(firstlang(tmp_path, "predict", "results/essays/models/mine", "essays.csv")))
    assert (found["predicted"] == read(folder / "essays.csv")["l1"]).mean() > 0.8
