"""What the rules would ask of a cluster. This needs no Slurm."""

import json

import pytest
from corpus_layouts import write
from helpers import ROOT, command
from setups import small_corpus

SURVEY = f"""
include: {str(ROOT / "Snakefile")!r}
stated = {{rule.name: None if rule.name in workflow._localrules else list(rule.resources) for rule in workflow.rules}}
import json
print("RULES", json.dumps(stated))
"""
DOWNLOADING = {"fetch_corpus", "prepare_annotator"}


@pytest.fixture(scope="module")
def parsed(tmp_path_factory):
    """Every rule's resources, or None if it is local, and the folder in which the Snakefile was read."""
    inputs, folder, rules = tmp_path_factory.mktemp("inputs"), tmp_path_factory.mktemp("work"), {}
    snakefile = write(inputs / "Snakefile", SURVEY)
    own = [f"corpus={small_corpus(inputs / 'essays.csv')}", f"tagged={write(inputs / 'tags.conllu', '')}"]
    for settings in (["corpus=pelic"], own):
        options = ["--config", "cache=cache", "cluster={account: a, partition: p}", *settings]
        output = command(folder, "snakemake", "-s", snakefile, "--list-rules", *options).stdout
        rules |= json.loads(output.split("RULES")[1].splitlines()[0])
    return rules, folder


def test_every_submitted_rule_states_what_it_needs(parsed):
    submitted = {name: set(resources) for name, resources in parsed[0].items() if resources is not None}
    assert {"annotate_shard", "cross_validate"} <= set(submitted)
    needed = {"_cores", "mem_mb", "runtime", "slurm_account", "slurm_partition"}
    assert {name: needed - stated for name, stated in submitted.items() if needed - stated} == {}


def test_rules_that_may_download_are_local(parsed):
    assert {name: parsed[0][name] for name in DOWNLOADING} == dict.fromkeys(DOWNLOADING)


def test_reading_the_snakefile_writes_nothing_of_ours(parsed):
    assert {path.name for path in parsed[1].iterdir()} <= {".snakemake"}
