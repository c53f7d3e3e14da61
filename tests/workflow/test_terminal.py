"""Settings as people type them, and how a run looks and ends."""

import os
import pty
import re
import shutil
import signal
import subprocess
import sys
import termios
import time

import pytest
from corpus_layouts import essays, table, write
from helpers import ROOT, command, firstlang, snakemake
from setups import small_corpus

LEFT_OUT = "results/essays/left-out.csv"


@pytest.fixture
def russian(tmp_path):
    path = table(tmp_path / "essays.csv", [row | {"text": f"Сочинение номер {row['id']}"} for row in essays()])
    write(path, path.read_text(), "cp1251")
    return tmp_path


def test_a_dotted_key_works_in_every_command(russian):
    settings = ["--config", "corpus=essays.csv", "reading.encoding=cp1251"]
    assert "reading.encoding" in firstlang(russian, "check", "essays.csv", ok=False)
    assert "16 texts" in firstlang(russian, "check", "essays.csv", *settings)
    assert firstlang(russian, "predict", ROOT / "tests/format-1/stack", "essays.csv", *settings).count("\n") == 17
    snakemake(russian, LEFT_OUT, *settings)
    assert "Nothing to be done" in firstlang(russian, "run", LEFT_OUT, *settings)


def test_a_settings_file_may_be_in_utf_16_but_may_not_repeat_a_key(russian):
    write(russian / "mine.yaml", "corpus: essays.csv\nreading:\n  encoding: cp1251\n", "utf-16")
    snakemake(russian, LEFT_OUT, "--configfile", "mine.yaml")
    write(russian / "mine.yaml", "study:\n  min_words: 5\nseed: 1\nstudy:\n  min_writers: 2\n")
    for printed in (
        snakemake(russian, "--configfile", "mine.yaml", ok=False),
        firstlang(russian, "check", "essays.csv", "--configfile", "mine.yaml", ok=False),
    ):
        assert "mine.yaml, line 4: 'study' is set twice" in printed.splitlines()[-1]


def test_a_read_only_folder_ends_in_one_line(tmp_path):
    if not shutil.which("unshare") or subprocess.run(["unshare", "--mount", "true"]).returncode:
        pytest.skip("not allowed to mount a file system")
    script = 'mount -t tmpfs -o ro tmpfs "$0" && cd "$0" && exec "$1" -m firstlang run'
    done = subprocess.run(
        ["unshare", "--mount", "sh", "-c", script, tmp_path, sys.executable], capture_output=True, text=True
    )
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert "is read-only" in done.stderr.splitlines()[-1]


def test_ctrl_c_ends_in_one_line_and_the_run_can_go_on(tmp_path):
    small_corpus(tmp_path / "essays.csv")
    arguments = ["firstlang", "run", "results/essays/predictions/n/cv.csv", "--config", "corpus=essays.csv"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True, "start_new_session": True}
    with subprocess.Popen(
        [sys.executable, "-m", *arguments],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    ) as run:
        next(line for line in run.stdout if "Tagging" in line)
        time.sleep(0.3)
        os.killpg(run.pid, signal.SIGINT)
        assert run.stdout.read().splitlines() == [
            "Stopped. Run the same command again to go on; finished work is kept."
        ]
    assert run.returncode
    texts = tmp_path / "results/essays/work/corpus/texts.parquet"
    written = texts.stat().st_mtime_ns
    command(tmp_path, *arguments)
    assert texts.stat().st_mtime_ns == written


def test_a_terminal_gets_one_bar_and_verbose_gets_everything(tmp_path):
    small_corpus(tmp_path / "essays.csv")
    arguments = ["firstlang", "run", LEFT_OUT, "--config", "corpus=essays.csv"]
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 100))
    subprocess.run([sys.executable, "-m", *arguments], cwd=tmp_path, stdout=terminal, stderr=terminal, check=True)
    shown = os.read(screen, 1 << 16).decode()
    assert " 50% " in shown and "Reading the corpus" in shown
    assert shown.count("\n") <= 3
    assert "localrule draw_folds:" in command(tmp_path, *arguments, "seed=1", "--verbose").stdout


def test_jobs_alone_does_not_make_a_cluster(tmp_path):
    printed = firstlang(tmp_path, "run", "stack", "--dry-run", "--jobs", "8")
    assert max(map(int, re.findall(r"threads: (\d+)", printed + "threads: 1"))) <= len(os.sched_getaffinity(0))
