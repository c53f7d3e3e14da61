# The settings, the way that every rule calls the library, and what is said when a run ends.
import atexit
import json
import logging
import os
import sys
import time

import psutil

from firstlang.errors import UserError
from firstlang.files import write_json
from firstlang.jobs import logs
from firstlang.jobs.plan import Plan, fingerprint, one_spelling, settings_here, source_hash
from firstlang.patterns.catalog import CUNI_PATTERNS, PATTERNS
from firstlang.results import *
from firstlang.systems.recipes import *


def checked(function):
    """End on the user's one line. Raised from here, Snakemake would bury it in a traceback."""

    def call(*arguments):
        try:
            return function(*arguments)
        except UserError as error:
            print(error, file=sys.stderr, flush=True)
            os._exit(1)

    return call


STARTED = time.time()
SETTINGS = checked(settings_here)(config)
PLAN = checked(Plan)(SETTINGS)
RESULTS = PLAN.results
recipe_of = checked(PLAN.recipe)
fingerprint = checked(fingerprint)

# Snakemake has not yet chosen its executor while it reads this file. Only a cluster's is given a number of nodes.
ON_CLUSTER = workflow.resource_settings.nodes is not None

# More jobs than the machine has cores or memory for would only slow each other down.
if workflow.is_main_process and not ON_CLUSTER:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    workflow.register_resource("_cores", min(workflow.resource_settings.cores or cores, cores))
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", int(psutil.virtual_memory().total / 1e6 * 0.9))


wildcard_constraints:
    system=r"[^/]+",
    other=r"[^/]+",
    evaluation="|".join(["cv-train", *PLAN.evaluations]),
    pattern=r"[\w-]+",
    source="tags|encoder",
    shard=r"\d+",


# -P keeps a tokenize.py or random.py in the user's folder from standing in for Python's.
JOB = "{params.python:q} -P -m firstlang.jobs {params.job} {params.results:q} {params.arguments:q} {log:q}"


def job(name, stages, /, watch=None, **arguments):
    """Return the params of a rule that calls firstlang.jobs.NAME with its wildcards and these arguments.

    An argument may be a function of the wildcards. The job runs again when one changes, when `watch` does, or when
    the source of its module or of one of `stages` does.
    """

    def evaluated(value, wildcards):
        return value(wildcards) if callable(value) else value

    def encoded(wildcards):
        return json.dumps({**dict(wildcards.items()), **{k: evaluated(v, wildcards) for k, v in arguments.items()}})

    return {
        "job": name,
        "arguments": encoded,
        "source": source_hash(f"jobs/{name.split('.')[0]}.py", *stages.split()),
        "watch": lambda wildcards: evaluated(watch, wildcards),
        "results": str(RESULTS.root),
        # Snakemake does not track a param that is made from the output, so another interpreter reruns nothing.
        "python": lambda wildcards, output: sys.executable,
    }


def needs(memory=10, seconds=1, base=500, gpu=False, per_thread=False):
    """Return a rule's resources from the megabytes and seconds that it takes for each megabyte of corpus."""
    cluster, gpu = SETTINGS.cluster, gpu and SETTINGS.cluster.gpus
    base += 400 if ON_CLUSTER else 0  # two Snakemake processes stay beside the job on its node
    stated = {
        "mem_mb": lambda wildcards, attempt, threads: attempt
        * int((base + memory * PLAN.megabytes) * ((threads + 1) / 2 if per_thread else 1)),
        "runtime": lambda wildcards, attempt: attempt * int(10 + 4 * seconds * PLAN.megabytes / 60),
        "slurm_account": cluster.account,
        "slurm_partition": (gpu and cluster.gpu_partition) or cluster.partition,
        "gpu": gpu,
    }
    return {name: value for name, value in stated.items() if value}


def log_of(rule, *wildcards):
    return str(RESULTS.logs / rule / f"{','.join('{' + name + '}' for name in wildcards) or 'job'}.json")


def paths(*found):
    """Flatten paths, and lists and dictionaries of them, into strings."""
    parts = (item.values() if isinstance(item, dict) else item if isinstance(item, list) else [item] for item in found)
    return [str(path) for part in parts for path in part]


def tables(names):
    return paths(*map(RESULTS.table, names))


def figures(names):
    return paths(*map(RESULTS.figure, names))


def reported(files, category):
    """Mark the outputs that `snakemake --report` shows."""
    return [report(file, category=category) if file.endswith((".csv", ".png", ".html")) else file for file in files]


CORPUS = paths(corpus_files(RESULTS.corpus))
DESIGN = str(RESULTS.design)

# When one of Snakemake's own records does not fit on the disk, it stops without calling onerror.
if workflow.is_main_process:
    atexit.register(logs.say_if_full, RESULTS)
    logging.raiseExceptions = False  # or each line that its log file has no room for prints a traceback


onstart:
    # The limit on submissions adds a polling timer for each finished job, which soon takes a whole core. It has no off
    # switch, and a cluster's profile caps the jobs anyway.
    workflow.scheduler.job_rate_limiter = None
    edges = {(needed.rule.name, job.rule.name) for job in workflow.dag.jobs for needed in workflow.dag.dependencies[job]}
    write_json(RESULTS.note("rules"), sorted(edges))


onsuccess:
    logs.write_timings(RESULTS)
    atexit.unregister(logs.say_if_full)
    page = RESULTS.page("report")
    atexit.register(print, f"The results are in {RESULTS.root}" + (f"; open {page}" if page.exists() else ""))


onerror:
    atexit.unregister(logs.say_if_full)
    atexit.register(print, logs.last_line(RESULTS, STARTED - 1), file=sys.stderr)
