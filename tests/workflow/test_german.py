"""Another language, given tags, awkward labels, no test split, and the user's own systems and study design."""

import csv
import io

import german
import pytest
import yaml
from helpers import compile_latex, firstlang, opened, read, snakemake

SETTINGS = {
    "corpus": "german.csv",
    "tagged": "german.conllu",
    "language": "de",
    "cross_validation": {"folds": 3, "repeats": 2},
    "svm": {"gamma": 0.05},
    "forest": {"trees": 10},
    "bootstrap": {"resamples": 3},
    "statistics": {"resamples": 200},
    "markers": {"examples": True},
    "systems": {
        "lean": {"patterns": "n+c", "selection": ["basic", "comb", "FCBF", "comb"], "learner": {"svm": {"cost": 10}}},
        "trio": {"vote": ["lean", "stack", "vote"], "weights": [1, 1.5, 1]},
    },
    "audit": {"systems": ["lean"]},
    "transfer": {
        "other": {"corpus": "other.csv", "tagged": "other.conllu", "systems": ["lean"], "labels": {"A": german.L1S[0]}}
    },
    "experiments": {
        **{"kernels": ["radial"], "gammas": [0.05], "costs": [1, 10], "trees": [10], "split_features": [3]},
        **{"min_dfs": [4], "min_gains": [0.01], "shares": [0.5, 1], "curve_systems": ["n"]},
    },
}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("german")
    german.write(folder)
    german.write(folder, "other", seed=1, l1s=["A", german.L1S[1], "not shared"])
    (folder / "config.yaml").write_text(yaml.safe_dump(SETTINGS))
    snakemake(folder, "all", "experiments")
    return folder


@pytest.fixture(scope="module")
def tables(folder):
    return folder / "results/german/tables"


def test_the_papers_tables_say_what_the_corpus_lacks(tables):
    assert read(tables / "cuni-05.csv")["accuracy"].min() > 0.5
    assert "there is no test split" in (tables / "cuni-05.md").read_text()
    assert read(tables / "cuni-04.csv")["dev_accuracy"].isna().all()
    assert "no dev split" in (tables / "cuni-04.md").read_text()
    assert read(tables / "cuni-12.csv").set_index("count").loc["definite articles", "lowest_l1"] == "'=1+1"
    sizes = read(tables / "cuni-03.csv").set_index("pattern")
    assert sizes.loc["r"].tolist() == [5, 5, 5]
    assert sizes.loc["n", "initial"] > sizes.loc["n", "after_df"] > sizes.loc["n", "after_gain"] > 0


def test_own_systems_are_scored_on_each_repeat(folder, tables):
    scores = read(tables / "scores.csv")
    assert scores.query("system == 'trio'")["evaluation"].tolist() == ["cv", "cv-2"]
    first, second = (read(folder / f"results/german/predictions/trio/{name}.csv") for name in ("cv", "cv-2"))
    assert (first["fold"] != second["fold"]).any()
    assert (first["fold"].to_numpy()[::2] == first["fold"].to_numpy()[1::2]).all()  # each writer has two texts
    pairs = read(tables / "complementarity.csv").query("first == 'lean' and second == 'trio'")
    assert pairs.select_dtypes("number").sum(axis=1).tolist() == [90]
    assert read(folder / "results/german/features/lean.csv")["feature"].str.fullmatch(r"\(.+ OR .+\)").any()


def test_another_corpus_is_scored_on_the_shared_l1s(tables):
    row = read(tables / "transfer.csv").set_index("system").loc["lean"]
    assert row[["l1s", "texts", "left_out"]].tolist() == [2, 60, 30]
    assert row["accuracy"] > 0.7


def test_each_experiment_has_a_table_and_a_plot(folder, tables):
    rows = {"selection": 6, "learners": 2, "svm-grid": 2, "forest-grid": 1, "thresholds": 2, "learning-curve": 2}
    for name, count in rows.items():
        assert read(tables / f"experiment-{name}.csv")["accuracy"].count() == count
        assert (folder / f"results/german/figures/experiment-{name}.png").exists()
    paper = read(folder / "results/german/predictions/n/cv-train.csv").eval("l1 == predicted").mean()
    assert read(tables / "experiment-selection.csv")["accuracy"][0] == pytest.approx(paper)


def test_labels_stay_text_in_spreadsheets_and_markdown(folder, tables):
    for path in (folder / "results/german").rglob("*.csv"):
        cells = [cell for row in csv.reader(io.StringIO(path.read_text())) for cell in row]
        assert not [cell for cell in cells if cell.startswith(("=", "@"))], path
    assert "&lt;script>alert(1)&lt;/script>" in (tables / "cuni-07.md").read_text()
    assert r"a\_b & 50% \$x\$ a/b" in (tables / "cuni-07.md").read_text()
    assert r"| @SUM(A1) \| [x]\(y) |" in (tables / "cuni-11.md").read_text()


def test_labels_stay_text_in_latex(tables, tmp_path):
    compile_latex(tables, tmp_path)
    assert r"\textbackslash{}input\{x\} \#1" in (tables / "cuni-11.tex").read_text()


def test_labels_stay_text_in_the_page_and_its_plots(folder):
    with opened(folder / "results/german/report.html") as page:
        text = page.locator("body").text_content()
        assert all(label in text for label in (*german.L1S, *german.PROMPTS))
        assert page.locator("script").count() == 1  # the page's own
        assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
    assert "50% $x$ a/b 한국어</text>" in (folder / "results/german/work/figures/confusion-stack.svg").read_text()


def test_a_model_trained_on_given_tags_asks_for_them(folder):
    asked = firstlang(folder, "predict", "results/german/models/trio", "other.csv", ok=False)
    assert asked.count("\n") == 1
    assert "--tagged" in asked
    labelled = firstlang(
        folder, "predict", "results/german/models/trio", "other.csv", "--tagged", "other.conllu", "--explain"
    )
    assert (read(io.StringIO(labelled))["predicted"][2::6] == "'=1+1").mean() > 0.6


def test_one_core_gives_the_same_predictions_as_eight(folder):
    files = [f"predictions/{system}/cv.csv" for system in ("trio", "stack", "unigram-svm", "mangalore-forest")]
    snakemake(folder, *(f"results/serial/{file}" for file in files), "--config", "name=serial", cores=1)
    for file in files:
        assert (folder / "results/serial" / file).read_text() == (folder / "results/german" / file).read_text()
