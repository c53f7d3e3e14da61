"""One whole run on the demo corpus, as `make` does it, and all that a user then does with it."""

import io
import json
import re
import shutil
import zipfile
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import ROOT, compile_latex, firstlang, opened, read, rules_to_run, snakemake
from reports import check_report
from setups import copy_of_the_project
from sklearn.metrics import accuracy_score, confusion_matrix, f1_score, precision_recall_fscore_support

from firstlang import read_corpus

SYSTEMS = ["vote", "l+a", "l+p", "l+sp", "l+sp+a", "mangalore-svm", "mangalore-ensemble", "stack", "unigram-svm"]
TABLES = [*(f"cuni-{n:02}" for n in range(2, 13)), *(f"mangalore-0{n}" for n in range(1, 5)), "scores", "audit"]
CONFUSION_RULES = {"confusion_matrix", "cuni_confusion", "mangalore_confusion"}
BEFORE_TRAINING = {"read_corpus", "draw_folds", "annotate_shard", "extract_pattern", "filter_pattern"}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    (folder / "printed").write_text(snakemake(folder))
    return folder


@pytest.fixture(scope="module")
def results(folder):
    return folder / "results/demo"


@pytest.fixture(scope="module")
def texts_to_label(results):
    corpus = read_corpus(results / "corpus")
    corpus.loc[corpus["split"] == "test", ["id", "text"]].to_csv(results.parent / "new.csv", index=False)
    return results.parent / "new.csv"


def test_the_terminal_is_quiet(folder):
    *stages, score, audit, last = (folder / "printed").read_text().splitlines()
    assert len(stages) < 20 and max(map(len, stages[1:])) < 60
    assert any(line.endswith("% Tagging the texts") for line in stages)
    assert score.startswith("stack names the L1 of ") and audit.startswith("The audit of stack raised no warning.")
    assert last == "The results are in results/demo; open results/demo/report.html"
    assert "rule annotate_shard" in min(folder.glob(".snakemake/log/*")).read_text()


def test_both_snakefiles_have_the_same_default_target(tmp_path):
    assert rules_to_run(tmp_path, root=ROOT / "workflow") - {"all"} == rules_to_run(tmp_path) - {"default"} > {"report"}


def test_a_second_run_has_nothing_to_do(folder):
    assert "Nothing to be done" in snakemake(folder)


def test_every_table_is_written_and_says_that_it_is_synthetic(results):
    for name in TABLES:
        for form in ("csv", "md", "tex"):
            text = (results / f"tables/{name}.{form}").read_text()
            assert "synthetic" in text
            assert "ublished" not in text
    for name in ["cuni-figure-2", *(f"confusion-{system}" for system in SYSTEMS)]:
        assert (results / f"figures/{name}.pdf").read_bytes().startswith(b"%PDF")
        assert (results / f"figures/{name}.png").read_bytes().startswith(b"\x89PNG")


def test_the_tables_agree_with_scikit_learn_on_the_predictions(results):
    scores = read(results / "tables/scores.csv").query("system != 'majority'")
    assert set(scores["system"]) == set(SYSTEMS)
    for row in scores.itertuples():
        found = read(results / f"predictions/{row.system}/{row.evaluation}.csv")
        assert row.accuracy == pytest.approx(accuracy_score(found["l1"], found["predicted"]))
        assert row.macro_f1 == pytest.approx(f1_score(found["l1"], found["predicted"], average="macro"))
        assert 0.15 < row.accuracy_low < row.accuracy < row.accuracy_high < 0.95
    vote, by_l1 = read(results / "predictions/vote/test.csv"), read(results / "tables/cuni-07.csv")
    for column, expected in zip(
        ("precision", "recall", "f1"), precision_recall_fscore_support(vote["l1"], vote["predicted"]), strict=False
    ):
        assert by_l1[column].tolist() == pytest.approx(expected)
    folds = (
        read(results / "predictions/n+s1/cv-train.csv").eval("right = l1 == predicted").groupby("fold")["right"].mean()
    )
    row = read(results / "tables/cuni-04.csv").set_index("system").loc["n+s1"]
    assert [row["cv_accuracy"], row["cv_sd"]] == pytest.approx([folds.mean(), folds.std()])
    assert row["cv_half_width"] == pytest.approx(2.262 * folds.std() / 10**0.5, rel=1e-3)


def test_the_planted_habits_are_found(folder, results):
    snakemake(folder, "results/demo/features/n.csv")
    kept = read(results / "features/n.csv").set_index("feature")["commonest_in"]
    assert kept[["alot", "indeed", "hence", ", that"]].tolist() == ["ARA", "FRA", "HIN", "DEU"]
    counts = read(results / "tables/cuni-12.csv").set_index("count")
    assert counts.loc["tokens", "lowest_l1"] in ("JPN", "KOR")
    assert counts.loc["definite articles", "lowest_l1"] in ("JPN", "KOR", "TUR", "ZHO")
    markers = read(results / "tables/markers.csv").query("effect > 0")
    assert set(markers.loc[markers["feature"].str.contains("alot"), "l1"]) == {"ARA"}


def test_the_submission_has_the_shared_tasks_form(results):
    lines = pd.read_csv(results / "submissions/vote.txt", header=None)
    assert lines[0].tolist() == (read(results / "predictions/vote/test.csv")["id"] + ".txt").tolist()
    assert "CHI" in set(lines[1])


def test_the_latex_compiles(results, tmp_path):
    log = compile_latex(results / "tables", tmp_path)
    assert "Float too large" not in log
    assert max(map(float, re.findall(r"([\d.]+)pt too wide", log)), default=0) < 15


def test_the_report_works_alone_on_a_screen_on_paper_and_on_a_phone(results, tmp_path):
    assert (results / "report.html").stat().st_size < 5e6
    with opened(Path(shutil.copy(results / "report.html", tmp_path))) as page:
        assert page.locator(".verdict").first.inner_text() == "Yes."
        assert "Japanese (JPN)" in page.locator(".l1 h3").all_text_contents()
        assert "LDC2014T06" not in page.content()
        check_report(page, results, tmp_path)


def test_the_tables_of_each_l1_agree_with_scikit_learn(results):
    found, by_l1 = read(results / "predictions/stack/cv.csv"), read(results / "tables/by-l1.csv")
    expected = precision_recall_fscore_support(found["l1"], found["predicted"])
    own = by_l1.query("system == 'stack'")
    assert pytest.approx(np.array(expected)) == own[["precision", "recall", "f1", "texts"]].to_numpy().T
    for system in SYSTEMS:
        found, counts = (
            read(results / f"predictions/{system}/test.csv"),
            read(results / f"tables/confusion-{system}.csv"),
        )
        assert (counts.iloc[:, 1:-1].to_numpy() == confusion_matrix(found["l1"], found["predicted"])).all()
    guessing = read(results / "tables/scores.csv").query("system == 'majority' and evaluation == 'cv'")["accuracy"]
    assert read(results / "tables/audit.csv").query("check == 'majority'")["accuracy"].tolist() == guessing.tolist()


def test_reports_and_models_quote_no_text(results):
    sentences = {
        line for path in (results / "corpus").rglob("tokenized/*.txt") for line in path.read_text().split("\n")
    }
    sample = sorted(line for line in sentences if len(line.split()) > 7)[::200]
    for path in (results / "report.html", results / "models/stack", results / "models/vote"):
        content = path.read_bytes()
        assert not [line for line in sample if line.encode() in content]


def test_snakemakes_own_report_works(folder):
    snakemake(folder, "--report", "snakemake.html")
    assert "cuni-05.csv" in (folder / "snakemake.html").read_text()


@pytest.mark.parametrize("system", ["vote", "mangalore-ensemble", "stack", "unigram-svm"])
def test_a_moved_model_gives_the_workflows_test_predictions(results, texts_to_label, tmp_path, system):
    shutil.copy(results / "models" / system, tmp_path / "moved")
    found = read(io.StringIO(firstlang(tmp_path, "predict", "moved", texts_to_label, "--explain")))
    expected = read(results / f"predictions/{system}/test.csv").drop(columns=["l1", "fold"])
    pd.testing.assert_frame_equal(found[expected.columns], expected, atol=1e-5)
    assert found["features"].str.contains("%").all()
    manifest = json.loads(zipfile.ZipFile(tmp_path / "moved").read("manifest.json"))
    assert (manifest["format_version"], manifest["language"], manifest["corpus"]["synthetic"]) == (2, "en", True)


def test_each_rule_has_its_time_and_memory_recorded(results):
    timings = read(results / "timings.csv")
    assert BEFORE_TRAINING | {"train", "report"} <= set(timings["rule"])
    assert (timings[["cpu_seconds", "peak_megabytes"]] > 0).all(axis=None)


@pytest.mark.parametrize(
    ("setting", "again", "not_again"),
    [
        (
            "svm={cost: 2}",
            {"cross_validate", "hold_vote", "report"},
            BEFORE_TRAINING | {"audit_system", "mangalore_tables"},
        ),
        ("filter={min_df: 5}", {"filter_pattern", "train"}, BEFORE_TRAINING - {"filter_pattern"}),
        ("seed=1", {"draw_folds", "cross_validate"}, {"read_corpus", "annotate_shard", "extract_pattern"}),
        ("markers={top: 3}", {"find_markers", "report"}, BEFORE_TRAINING | {"train", "cross_validate", "audit_system"}),
    ],
)
def test_a_setting_reruns_only_what_depends_on_it(folder, setting, again, not_again):
    rules = rules_to_run(folder, "--config", setting)
    assert again <= rules
    assert not rules & not_again


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("tagging/training.py", set()),
        (
            "evaluation/comparison.py",
            {
                "scores",
                "describe_corpus",
                "stack_scores",
                "transfer_table",
                "cuni_candidates",
                "cuni_systems",
                "mangalore_tables",
                "overview_figures",
                "report",
            },
        ),
        ("linguistics/tag_names.py", {"find_markers", "plot_findings", "report", "overview_figures", *CONFUSION_RULES}),
        ("report/templates/parts.html", {"report"}),
    ],
)
def test_editing_a_module_reruns_what_imports_it(folder, tmp_path, monkeypatch, source, expected):
    with (copy_of_the_project(tmp_path, monkeypatch) / source).open("a") as file:
        file.write("# edited\n")
    assert rules_to_run(folder, root=tmp_path) - {"all", "default"} == expected
