# The settings, and what every rule uses. `job(NAME)` calls firstlang.jobs.NAME with a rule's inputs, params and outputs.
import math
import re

from firstlang.annotation.registry import ANNOTATORS, with_their_needs
from firstlang.commands import snakemake_internals, terminal
from firstlang.commands.costs import training_cost
from firstlang.commands.launching import start_launcher
from firstlang.commands.plan import Plan, analysis, one_spelling, settings_here
from firstlang.commands.workflow import Workflow, one_line
from firstlang.evaluation.audit.parts import AUDIT_PARTS
from firstlang.patterns.catalog import CUNI_PATTERNS, PATTERNS
from firstlang.results import OWN_CORPUS
from firstlang.settings import read_settings_file
from firstlang.systems.named import CUNI_CANDIDATES, CUNI_SYSTEMS, MANGALORE_SYSTEMS
from firstlang.systems.specs import patterns_of, sources_of, trained_systems
from firstlang.systems.variants import EXPERIMENTS

with one_line():
    terminal.take_over()
    for path in snakemake_internals.settings_files(workflow):
        read_settings_file(path)  # unlike Snakemake, this refuses a repeated key
    SETTINGS = settings_here(config)
    PLAN = Plan(SETTINGS)

# A target may name a system that does not exist, which shows only when a rule asks for it.
PLAN.spec = one_line()(PLAN.spec)
RESULTS = PLAN.results
CORPUS, DESIGN = list(RESULTS.corpus()), RESULTS.design
RESAMPLING = (SETTINGS.statistics.resamples, SETTINGS.seed)
WORKFLOW = Workflow(workflow, RESULTS)
job, stage = WORKFLOW.job, WORKFLOW.stage

ON_CLUSTER = snakemake_internals.is_on_cluster(workflow)
if snakemake_internals.is_main_process(workflow) and not ON_CLUSTER:
    snakemake_internals.fit_to_machine(workflow)
# A rule that can refuse the input goes first and takes every core, so that no long job starts before it has passed.
FIRST, EVERY_CORE = 100_000, 1 if ON_CLUSTER else workflow.cores
MARGIN = 1.4  # between what a job was measured to use and what it asks for


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    system=r"[^/]+",
    other=one_of(SETTINGS.transfer),
    corpus=one_of([OWN_CORPUS, *(f"transfer/{name}" for name in SETTINGS.transfer)]),
    evaluation=one_of(["cv-train", *PLAN.evaluations]),
    pattern=r"[\w-]+",
    annotator=one_of(ANNOTATORS),
    part=one_of(AUDIT_PARTS),
    shard=r"\d+",


def needs(memory=5, seconds=0.1, base=300, gpu=False):
    """Return a rule's resources from the megabytes and CPU seconds that it uses for each megabyte of corpus.

    Either may be a function of the wildcards. Each further thread is a process, which shares about half the memory.
    """
    cluster, gpu, megabytes = SETTINGS.cluster, gpu and SETTINGS.cluster.gpus, PLAN.megabytes(OWN_CORPUS)
    beside = 400 if ON_CLUSTER else 0  # two Snakemake processes stay beside the job on its node

    def used(rate, wildcards):
        return megabytes * (rate(wildcards) if callable(rate) else rate)

    stated = {
        "mem_mb": lambda wildcards, attempt, threads: attempt
        * int(beside + MARGIN * (base + used(memory, wildcards)) * (threads + 1) / 2),
        # The extra minute is for starting on a slow file system.
        "runtime": lambda wildcards, attempt, threads: attempt
        * (1 + math.ceil(MARGIN * used(seconds, wildcards) / threads / 60)),
        "slurm_account": cluster.account,
        "slurm_partition": (gpu and cluster.gpu_partition) or cluster.partition,
        "gpu": gpu,
    }
    return {name: value for name, value in stated.items() if value}


def reported(files, category):
    """Mark the outputs that `snakemake --report` shows."""
    return [report(str(file), category=category) if file.suffix in (".csv", ".png") else file for file in files]


def annotators_for(sources):
    return [RESULTS.annotator(name) for name in with_their_needs(sources)]


def annotations_for(sources, corpus=OWN_CORPUS):
    return [RESULTS.annotations(name, corpus) for name in sorted(sources) if name in ANNOTATORS]


def predictions_of(systems, evaluations):
    return [RESULTS.predictions(system, evaluation) for system in systems for evaluation in evaluations]


onstart:
    if not ON_CLUSTER:
        snakemake_internals.lift_submission_limit(workflow)
        start_launcher()
    WORKFLOW.start()


onsuccess:
    WORKFLOW.succeed()


onerror:
    WORKFLOW.fail(log)
