"""Results match their inputs: exactly what depends on a change is made again, and nothing stale stays in view."""

import os
import shutil
from pathlib import Path

import german
import pytest
from corpus_layouts import folder_per_l1, write
from helpers import ROOT, firstlang, read, rules_to_run, snakemake
from setups import contents, copy_of_the_project, small_essays

RESULTS = "results/german"
TARGETS = [f"{RESULTS}/{name}" for name in ("predictions/n/cv.csv", "tables/stack.csv", "models/stack")]
SETTINGS = "{corpus: german.csv, language: de, tagged: german.conllu, cross_validation: {folds: 2}}"
N = {"filter_pattern/n,cv", "cross_validate/n,cv"}
TAGS = {"prepare_annotator/tags", "annotate/corpus,tags", "extract_pattern/n", *N}
TRAINED = {"cross_validate/stack,cv", "train/stack", "stack_scores/job", "save_model/stack"}
FOLDS = {"draw_folds/job", "profile_texts/job", *TRAINED, *N}
EVERYTHING = {"read_corpus/corpus", *TAGS, *FOLDS}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = tmp_path_factory.mktemp("finished")
    german.write(folder, l1s=["Czech", "Polish", "Thai"])
    write(folder / "config.yaml", SETTINGS)
    snakemake(folder, *TARGETS)
    return folder


@pytest.fixture
def folder(finished, tmp_path):
    """A copy whose files have new dates, in no useful order."""
    return shutil.copytree(finished, tmp_path / "study", copy_function=shutil.copy)


def jobs_run(folder, *arguments, **options):
    def records():
        found = (folder / RESULTS / "records").rglob("*.json")
        return {(f"{path.parent.name}/{path.stem}", path.stat().st_mtime_ns) for path in found}

    before = records()
    snakemake(folder, *arguments, **options)
    return {name for name, _ in records() - before}


def edit_keeping_size_and_date(path, old, new):
    before = path.stat()
    path.write_bytes(path.read_bytes().replace(old, new, 1))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert path.stat().st_size == before.st_size


def test_a_copy_is_not_made_again(folder):
    assert jobs_run(folder, *TARGETS) == set()
    shutil.rmtree(folder / ".snakemake")
    assert rules_to_run(folder, *TARGETS) == set()


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("german.csv", EVERYTHING),
        ("german.conllu", TAGS - {"prepare_annotator/tags"}),
        ("svm.cost=2", {"cross_validate/n,cv"}),
        ("statistics.resamples=200", {"stack_scores/job"}),
        ("corpus/folds/groups.py", FOLDS),
        ("tagging/sources.py", TAGS),
        ("annotation/encoder.py", set()),
        ("patterns/tag_layers.py", FOLDS - {"draw_folds/job"} | {"extract_pattern/n"}),
        ("selection/fcbf.py", FOLDS - {"draw_folds/job"}),
        ("learners/svm.py", FOLDS - {"draw_folds/job", "filter_pattern/n,cv"}),
        ("systems/model.py", {"profile_texts/job", "save_model/stack"}),
        ("evaluation/intervals.py", {"stack_scores/job"}),
        ("report/latex.py", {"stack_scores/job"}),
    ],
)
def test_exactly_what_depends_on_a_change_is_made_again(folder, tmp_path, monkeypatch, change, expected):
    arguments, root = [*TARGETS, "--config", change] if "=" in change else TARGETS, ROOT
    if change.startswith("german"):
        edit_keeping_size_and_date(folder / change, b"Hund", b"Mund")
    elif change.endswith(".py"):
        root = tmp_path / "project"
        with (copy_of_the_project(root, monkeypatch) / change).open("a") as file:
            file.write("# edited\n")
    before = contents(folder / RESULTS)
    assert rules_to_run(folder, *arguments, root=root) == {name.partition("/")[0] for name in expected}
    assert contents(folder / RESULTS) == before
    shutil.rmtree(folder / ".snakemake")
    assert jobs_run(folder, *arguments, root=root) == expected


def test_outputs_of_another_study_move_aside_and_models_are_kept(folder):
    results = folder / RESULTS
    mine, models = write(results / "tables/my notes.txt", "Mine."), [(results / "models/stack").read_bytes()]
    for l1s in ("[Czech,Polish]", "[Czech,Thai]"):
        last = snakemake(folder, TARGETS[2], "--config", f"study.keep.l1={l1s}").splitlines()[-1]
        assert last.startswith("Moved ") and last.endswith(f"to {RESULTS}/outdated. The results are in {RESULTS}")
        models.append((results / "models/stack").read_bytes())
    assert {path.read_bytes() for path in (results / "outdated/models").iterdir()} == set(models[:2])
    assert "Polish" in set(read(results / "outdated/predictions/n/cv.csv")["l1"])
    in_view = {path for path in contents(results) if path.parts[0] not in ("work", "outdated", "records", "logs")}
    assert set(map(str, in_view)) == {
        "left-out.csv",
        "timings.csv",
        "models/stack",
        "predictions/stack/test.csv",
        "tables/my notes.txt",
    }
    assert mine.read_text() == "Mine."


def test_outputs_move_aside_even_when_the_target_is_up_to_date(folder):
    printed = snakemake(folder, TARGETS[2], "--config", "svm.cost=2")
    assert "Nothing to be done" in printed and "Moved 1 output " in printed
    assert not (folder / TARGETS[0]).exists()


def test_a_typing_mistake_costs_nothing(folder):
    def kept():
        return {path: content for path, content in contents(folder / RESULTS).items() if "errors" not in path.parts}

    before = kept()
    for mistake in ("text_column=esay", "folds=german.csv"):
        snakemake(folder, *TARGETS, "--config", mistake, "seed=3", ok=False)
        assert kept() == before


def test_results_with_no_records_are_made_again_and_their_models_kept(folder):
    shutil.rmtree(folder / RESULTS / "records")
    shutil.copy(ROOT / "tests/format-1/stack", folder / TARGETS[2])
    write(folder / RESULTS / "work/tags/cache/old/batch.npz", "")
    assert jobs_run(folder, *TARGETS) == EVERYTHING
    assert contents(folder / RESULTS / "outdated") == {
        Path("models/stack"): (ROOT / "tests/format-1/stack").read_bytes()
    }
    assert not (folder / RESULTS / "work/tags/cache/old/batch.npz").exists()


def test_work_keeps_nothing_of_a_text_that_was_removed(tmp_path):
    corpus = folder_per_l1(tmp_path / "essays", small_essays())
    withdrawn = write(corpus / "Czech/withdrawn.txt", "The quokka sleeps in our town.")

    def holders():
        return [path for path, content in contents(tmp_path / "results/essays/work").items() if b"quokka" in content]

    firstlang(tmp_path, "run", "results/essays/work/features/n.parquet", "--config", "corpus=essays")
    assert any("cache" in path.parts for path in holders())
    withdrawn.unlink()
    firstlang(tmp_path, "run", "results/essays/left-out.csv", "--config", "corpus=essays")
    assert holders() == []
    assert list(tmp_path.glob("results/essays/work/cache/corpus/tags/*"))
