# The settings, and what every rule uses. `job(NAME)` calls firstlang.jobs.NAME with a rule's inputs, params and outputs.
import re

from firstlang.annotation.registry import ANNOTATORS, with_their_needs
from firstlang.commands import snakemake_internals, terminal
from firstlang.commands.plan import Plan, analysis, one_spelling, settings_here
from firstlang.commands.workflow import Workflow, one_line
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


def one_of(names):
    return "|".join(map(re.escape, names)) or "(?!)"


wildcard_constraints:
    system=r"[^/]+",
    other=one_of(SETTINGS.transfer),
    corpus=one_of([OWN_CORPUS, *(f"transfer/{name}" for name in SETTINGS.transfer)]),
    evaluation=one_of(["cv-train", *PLAN.evaluations]),
    pattern=r"[\w-]+",
    annotator=one_of(ANNOTATORS),
    shard=r"\d+",


def needs(memory=10, seconds=1, base=500, gpu=False, per_thread=False):
    """Return a rule's resources from the megabytes and seconds that it takes for each megabyte of corpus."""
    cluster, gpu, megabytes = SETTINGS.cluster, gpu and SETTINGS.cluster.gpus, PLAN.megabytes(OWN_CORPUS)
    base += 400 if ON_CLUSTER else 0  # two Snakemake processes stay beside the job on its node
    stated = {
        "mem_mb": lambda wildcards, attempt, threads: attempt
        * int((base + memory * megabytes) * ((threads + 1) / 2 if per_thread else 1)),
        "runtime": lambda wildcards, attempt: attempt * int(10 + 4 * seconds * megabytes / 60),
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
    WORKFLOW.start()


onsuccess:
    WORKFLOW.succeed()


onerror:
    WORKFLOW.fail(log)
