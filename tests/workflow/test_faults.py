"""A run that is killed, or that fills the disk, goes on to the results of an unbroken one."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import pandas as pd
import pytest
from corpus_layouts import folder_per_l1, write
from helpers import firstlang, read
from setups import contents, small_corpus, small_essays

from firstlang.errors import DISK_FULL

CORPUS = "[old] Zoë's 作文 {2}"
RESULTS = Path("results/[old] Zoë's 作文 (2)")
PREDICTIONS = RESULTS / "predictions/n/cv.csv"
# Python loads this in every process. When one is about to put the chosen file in place, half of the file is left
# under both its names, which is worse than a real kill can do, and the whole run is killed.
KILLER = """
import os, signal, sys

def kill(event, arguments):
    if event == "os.rename" and os.path.basename(arguments[1]) == os.environ["KILL_AT"]:
        os.truncate(arguments[0], os.path.getsize(arguments[0]) // 2)
        os.link(arguments[0], arguments[1])
        os.killpg(0, signal.SIGKILL)

sys.addaudithook(kill)
"""


def modified(folder):
    return {path: path.stat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


def arguments(corpus, target=PREDICTIONS):
    return ["run", target, "--cores=2", "--config", f"corpus={corpus}", "cross_validation={folds: 3}"]


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    """A finished run, whose corpus and working folder both have awkward names."""
    root = tmp_path_factory.mktemp("faults")
    corpus = folder_per_l1(root / "данные [a] {b}" / CORPUS, small_essays())
    before = modified(corpus.parent)
    folder = write(root / "my $work {x} [1] عمل" / "tokenize.py", "raise SystemExit('the wrong module')").parent
    (folder / "default").mkdir()
    firstlang(root, *arguments(corpus), f"--directory={folder}")
    return SimpleNamespace(folder=folder, corpus=corpus, before=before, predictions=(folder / PREDICTIONS).read_bytes())


def test_awkward_paths_work_and_the_corpus_is_not_written_to(unbroken):
    predictions = read(unbroken.folder / PREDICTIONS)
    assert len(predictions) == 40
    assert modified(unbroken.corpus.parent) == unbroken.before


def test_a_run_from_inside_the_corpus_is_refused(tmp_path):
    before = contents(folder_per_l1(tmp_path, small_essays()))
    assert "inside the corpus" in firstlang(tmp_path, "run", "--config", "corpus=.", ok=False).splitlines()[-1]
    shutil.rmtree(tmp_path / ".snakemake")  # Snakemake opens its log before it reads the workflow
    assert contents(tmp_path) == before


def test_a_run_killed_at_each_stage_in_turn_finishes_and_tags_only_once(unbroken, tmp_path):
    hooks = write(tmp_path / "hooks" / "sitecustomize.py", KILLER).parent
    search = os.pathsep.join(filter(None, [str(hooks), os.environ.get("PYTHONPATH")]))
    run, cache, tagged = arguments(unbroken.corpus), tmp_path / RESULTS / "work/cache/corpus/tags", None
    for file in ("texts.parquet", "tags.npz", "n.npz", "cv.csv"):
        environment = {**os.environ, "PYTHONPATH": search, "KILL_AT": file}
        killed = subprocess.run(
            [sys.executable, "-m", "firstlang", *run], cwd=tmp_path, env=environment, start_new_session=True
        )
        assert killed.returncode == -signal.SIGKILL
        assert list((tmp_path / RESULTS).rglob(file))
        firstlang(tmp_path, *run, "--unlock")
        if file == "n.npz":
            tagged = modified(cache)
    firstlang(tmp_path, *run)
    assert (tmp_path / PREDICTIONS).read_bytes() == unbroken.predictions
    assert modified(cache) == tagged


@contextmanager
def small_disk(folder):
    """Yield a prefix for commands that see a small tmpfs at `folder`, and the path by which this process sees it."""
    if not shutil.which("nsenter"):
        pytest.skip("needs Linux's namespaces")
    script = 'mount -t tmpfs -o size=8m tmpfs "$0" && echo mounted && cat'
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(["unshare", "--mount", "sh", "-c", script, folder], **pipes) as holder:
        if not holder.stdout.readline():
            pytest.skip("not allowed to mount a file system")
        inside = Path(f"/proc/{holder.pid}/root", folder.relative_to("/"))
        yield ["nsenter", f"--target={holder.pid}", "--mount", f"--wd={inside}"], inside


def test_a_full_disk_ends_on_one_line_and_the_run_goes_on_when_there_is_room(unbroken, tmp_path):
    with small_disk(tmp_path) as (enter, disk):
        command = [*enter, sys.executable, "-m", "firstlang", *arguments(unbroken.corpus)]
        for room in (30_000, 50_000):
            (disk / "ballast").unlink(missing_ok=True)
            (disk / "ballast").write_bytes(bytes(shutil.disk_usage(disk).free - room))
            failed = subprocess.run(command, capture_output=True, text=True)
            assert failed.returncode == 1
            assert failed.stderr.splitlines()[-1] == DISK_FULL
            assert "Traceback" not in failed.stderr
            assert not (disk / PREDICTIONS).exists()
        (disk / "ballast").unlink()
        subprocess.run(command, check=True)
        assert (disk / PREDICTIONS).read_bytes() == unbroken.predictions


def test_two_corpora_with_one_file_name_never_mix(tmp_path):
    small_corpus(tmp_path / "a/essays.csv")
    small_corpus(tmp_path / "b/essays.csv", l1s=("Thai", "Urdu"))

    def run(name, *settings, ok=True):
        return firstlang(tmp_path, "run", f"results/{name}/left-out.csv", "--config", *settings, ok=ok)

    run("essays", "corpus=a/essays.csv")
    first = contents(tmp_path / "results/essays")
    line = run("essays", "corpus=b/essays.csv", ok=False).splitlines()[-1]
    assert all(words in line for words in ("a/essays.csv", "b/essays.csv", "name=NAME"))
    run("second", "corpus=b/essays.csv", "name=second")
    assert contents(tmp_path / "results/essays") == first
    assert set(pd.read_parquet(tmp_path / "results/second/work/corpus/texts.parquet")["l1"]) == {"Thai", "Urdu"}
