"""Local jobs start from one Python, and end with their commands."""

import json
import os
import subprocess
import sys
import time

import psutil
import pytest
from helpers import command

from firstlang.jobs.launcher import ADDRESS

RECORD = {"rule": "rule", "wildcards": {}, "signature": "", "inputs": [], "outputs": []}


def job(name, **arguments):
    return "firstlang.jobs", name, json.dumps({"arguments": arguments, "results": "results", "record": RECORD})


@pytest.fixture
def launcher(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(ADDRESS, "socket")
    arguments = [sys.executable, "-m", "firstlang.jobs.launcher", "socket"]
    with psutil.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        yield process
    assert process.returncode == 0


def soon(condition):
    deadline = time.monotonic() + 30
    while not (found := condition()) and time.monotonic() < deadline:
        time.sleep(0.02)
    return found


def test_a_job_gets_its_commands_folder_streams_and_status(tmp_path, launcher):
    command(tmp_path, *job("demo.write", folder="demo"))
    assert any((tmp_path / "demo").iterdir())
    assert "no attribute 'absent'" in command(tmp_path, *job("demo.absent"), ok=False).stdout


@pytest.mark.parametrize("killed", ["command", "job"])
def test_neither_outlives_the_other(tmp_path, launcher, killed):
    os.mkfifo(tmp_path / "never")
    waiting = job("predictions.hold_vote", design="never", ballots=[], weights=[], predictions="a", csv="b")
    with subprocess.Popen([sys.executable, "-m", *waiting]) as client:
        [worker] = soon(launcher.children)
        (client if killed == "command" else worker).kill()
        assert client.wait(30) != 0
        assert soon(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
