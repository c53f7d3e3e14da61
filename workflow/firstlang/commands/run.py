"""`firstlang run`: Snakemake, on the workflow that came with the package."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from firstlang.files import workflow_root


def snakemake_arguments(given: Sequence[str]) -> list[str]:
    root = workflow_root()
    arguments = [part for item in given for part in (item.split("=", 1) if item.startswith("--profile=") else [item])]
    for place, argument in enumerate(arguments[:-1]):
        name = arguments[place + 1]
        bundled = root / "profiles" / name.removeprefix("profiles/")
        if argument == "--profile" and bundled.is_dir() and not Path(name, "config.yaml").exists():
            arguments[place + 1] = str(bundled)
    if not any(
        argument.startswith(("--cores", "-c", "--jobs", "-j", "--profile", "--executor")) for argument in arguments
    ):
        arguments.insert(0, "--cores=all")
    return [f"--snakefile={root / 'Snakefile'}", *arguments]


def run(given: Sequence[str]) -> NoReturn:
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *snakemake_arguments(given)])
