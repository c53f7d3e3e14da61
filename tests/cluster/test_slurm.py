"""The installed command on a real Slurm. `make test-cluster` starts one, which has no network."""

import os
import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from types import SimpleNamespace

import pytest
from corpus_layouts import write
from setups import Installed, contents, small_corpus

from firstlang.tagging.sources import COMPACT

pytestmark = pytest.mark.skipif("FIRSTLANG_PRIVATE_SLURM" not in os.environ, reason="run by `make test-cluster`")

NAME = "Zoë's demo (1)"
TARGETS = [f"results/{NAME}/predictions/{system}/cv.csv" for system in ("vote", "stack")]
SETTINGS = ["--configfile", "my settings.yaml", "--config", f"name={NAME}", "svm={gamma: 0.002}"]
CLUSTER = "cluster={account: linguistics, partition: short, gpu_partition: graphics, gpus: 1}"
SLURM = ["--profile=slurm", "--slurm-status-command=squeue", "--slurm-init-seconds-before-status-checks=2"]
SUBMITTED = {"annotate_shard", "extract_pattern", "filter_pattern", "cross_validate"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("installed"))


def slurm_jobs(folder):
    listing = subprocess.check_output(["scontrol", "show", "jobs", "--oneliner"], text=True)
    jobs = [dict(re.findall(r"(\w+)=(\S*)", line)) for line in listing.splitlines() if f"WorkDir={folder} " in line]
    return [SimpleNamespace(**job, rule=job["Comment"].removeprefix("rule_").split("_wildcards")[0]) for job in jobs]


def demo_on_slurm(installed, folder, programs):
    """The first job to start is killed, as a lack of memory would kill it."""
    srun = f'#!/bin/sh\nmkdir "{programs}/once" 2>/dev/null && kill -9 $$\nexec {shutil.which("srun")} "$@"\n'
    write(programs / "srun", srun).chmod(0o755)
    options = [*SLURM, "--printshellcmds", "--slurm-keep-successful-logs", *SETTINGS, CLUSTER]
    output = installed.firstlang(folder, "run", *TARGETS, *options, PATH=f"{programs}:{os.environ['PATH']}")
    return SimpleNamespace(folder=folder, output=output, jobs=slurm_jobs(folder))


def demo_locally(installed, folder):
    installed.firstlang(folder, "run", *TARGETS, *SETTINGS)
    return folder


def damaged_tagger(installed, folder):
    """Return the output of a local run and of one on Slurm."""
    small_corpus(folder / "essays.csv")
    shutil.copytree(COMPACT, folder / "tagger")
    write(folder / "tagger/en/pos/compact.pt", "cut short")
    arguments = ["run", "results/essays/work/corpus/annotations/tags.npz", "--retries=0"]
    settings = ["--config", "corpus=essays.csv", "tagger.source=tagger"]
    return [installed.firstlang(folder, *arguments, *options, *settings, ok=False) for options in ([], SLURM)]


def at_the_sites_pace(installed, folder):
    """Two jobs become ready at the same moment."""
    small_corpus(folder / "essays.csv")
    targets = [f"results/essays/predictions/{system}/cv.csv" for system in ("unigram-svm", "mangalore-bayes")]
    installed.firstlang(folder, "run", *targets, *SLURM, "--max-jobs-per-timespan=1/20s", "--config=corpus=essays.csv")
    return slurm_jobs(folder)


@pytest.fixture(scope="module")
def started(installed, tmp_path_factory):
    """The runs go side by side, since those on Slurm mostly wait."""
    there, here, programs, mistake, paced = (tmp_path_factory.mktemp("run") for _ in range(5))
    for folder in (there, here):
        write(folder / "config.yaml", "filter: {min_df: 9}\ncross_validation: {folds: 3}\n")
        write(folder / "my settings.yaml", "svm: {cost: 7}\n")
    with ThreadPoolExecutor() as pool:
        return SimpleNamespace(
            slurm=pool.submit(demo_on_slurm, installed, there, programs),
            local=pool.submit(demo_locally, installed, here),
            mistake=pool.submit(damaged_tagger, installed, mistake),
            paced=pool.submit(at_the_sites_pace, installed, paced),
        )


@pytest.fixture
def run(started):
    return started.slurm.result()


def test_the_predictions_are_those_of_a_local_run(run, started):
    folders = run.folder, started.local.result()
    there, here = (contents(folder / "results" / NAME / "predictions") for folder in folders)
    assert {path.parent.name for path in here} == {"vote", "l+a", "l+p", "l+sp", "l+sp+a", "stack"}
    assert there == here
    assert run.output.splitlines()[-1] == f"The results are in results/{NAME}"


def test_large_jobs_spread_over_the_nodes_and_small_ones_stay_local(run):
    assert {job.rule for job in run.jobs} == SUBMITTED
    assert {job.NodeList for job in run.jobs} == {"cpu1", "cpu2", "gpu1"}
    assert {job.NumCPUs for job in run.jobs if "stack" in job.Comment} == {"3"}


def test_the_cluster_settings_reach_sbatch(run):
    for job in run.jobs:
        gpu = job.rule == "annotate_shard"
        assert (job.Account, job.Partition) == ("linguistics", "graphics" if gpu else "short")
        assert getattr(job, "TresPerJob", "").endswith("gpu:1") == gpu


def test_settings_from_all_three_places_reach_the_nodes(run):
    logs = b"".join(contents(run.folder / ".snakemake/slurm_logs/rule_cross_validate").values()).decode()
    for setting, value in {"min_df": "9", "cost": "7", "gamma": "0.002"}.items():
        assert re.search(rf'"{setting}": {value}\b', logs)


def test_a_killed_job_is_tried_again_with_twice_the_memory_and_time(run):
    [failed] = [job for job in run.jobs if job.JobState != "COMPLETED"]
    [again] = [job for job in run.jobs if job.Comment == failed.Comment and job is not failed]

    def asked(job):
        hours, minutes, _ = map(int, job.TimeLimit.split(":"))
        return int(job.MinMemoryNode.removesuffix("M")), 60 * hours + minutes

    assert asked(again) == tuple(2 * amount for amount in asked(failed))


def test_a_local_run_takes_over_the_clusters_results(run, installed):
    assert "Nothing to be done" in installed.firstlang(run.folder, "run", *TARGETS, "--dry-run", *SETTINGS)


def test_a_sites_limit_on_submissions_holds(started):
    first, second = sorted(datetime.fromisoformat(job.SubmitTime) for job in started.paced.result())
    assert (second - first).seconds >= 18


def test_a_mistake_found_on_a_node_ends_on_its_one_line(started):
    locally, output = started.mistake.result()
    assert "compact.pt: damaged" in locally.splitlines()[-1]
    assert output.splitlines()[-1] == locally.splitlines()[-1]
    assert "Traceback" not in output
