"""`firstlang run`: Snakemake, on the workflow that came with the package."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from firstlang.files import workflow_root

SIZING_OPTIONS = ("--cores", "-c", "--jobs", "-j", "--profile", "--executor")


def snakemake_arguments(given: Sequence[str]) -> list[str]:
    root = workflow_root()
    arguments = [part for item in given for part in (item.split("=", 1) if item.startswith("--profile=") else [item])]
    for place, argument in enumerate(arguments[:-1]):
        name = arguments[place + 1]
        bundled = root / "profiles" / name.removeprefix("profiles/")
        if argument == "--profile" and bundled.is_dir() and not any(Path(name).glob("*.yaml")):
            arguments[place + 1] = str(bundled)
    if not any(argument.startswith(SIZING_OPTIONS) for argument in arguments):
        arguments.insert(0, "--cores=all")
    # Left to itself, Snakemake takes anything called "default" in the working folder for a profile.
    return [f"--snakefile={root / 'Snakefile'}", f"--workflow-profile={root / 'profiles' / 'default'}", *arguments]


def run(given: Sequence[str]) -> NoReturn:
    # The user's own tokenize.py or random.py in this folder must not stand in for Python's.
    environment = {**os.environ, "PYTHONSAFEPATH": "1"}
    os.execve(sys.executable, [sys.executable, "-m", "snakemake", *snakemake_arguments(given)], environment)
