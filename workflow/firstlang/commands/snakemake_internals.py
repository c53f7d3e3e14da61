"""Every use of Snakemake beyond its documented interface. The tests of the workflow cover each, for an upgrade."""

import contextlib
import io
import logging
import os
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

CONSTRAINT = re.compile(r"\{(\w+),.*?\}(?=[/.]|$)")


class Rule:
    """A rule's named files and params, as they were written."""

    def __init__(self, rule: Any) -> None:
        self._rule, self.name, self.command = rule, rule.name, rule.shellcmd
        self.inputs, self.outputs = (
            {name: _plain(own) for name, own in files.items()} for files in (rule.input, rule.output)
        )
        self.params = dict(rule.params.items())

    def output_patterns(self) -> list[str]:
        return [path for own in self.outputs.values() for path in ([own] if isinstance(own, str) else own)]

    def add_input(self, name: str, function: Callable[[Any], list[str]]) -> None:
        self._rule.set_input(**{name: function})

    def add_param(self, name: str, function: Callable[[Any], str]) -> None:
        self._rule.set_params(**{name: function})


def _plain(files: Any) -> Any:
    from snakemake.io import is_callable

    if isinstance(files, list):
        return list(map(_plain, files))
    if is_callable(files):
        return files._file.callable if hasattr(files, "_file") else files
    return CONSTRAINT.sub(r"{\1}", str(files))


def rules(workflow: Any) -> Iterator[Rule]:
    return map(Rule, workflow.rules)


def is_main_process(workflow: Any) -> bool:
    return bool(workflow.is_main_process)


def settings_files(workflow: Any) -> list[Path]:
    return list(map(Path, workflow.configfiles))


def is_on_cluster(workflow: Any) -> bool:
    """Snakemake has not yet chosen its executor while it reads the Snakefile, so its arguments are read again."""
    if not workflow.is_main_process:
        return bool(workflow.remote_exec)
    if workflow.resource_settings.nodes is None:
        return False
    from snakemake.cli import parse_args

    with contextlib.redirect_stderr(io.StringIO()):
        return parse_args(None)[1].executor not in (None, "local", "dryrun", "touch")


def fit_to_machine(workflow: Any) -> None:
    """More jobs than the machine has cores or memory for would only slow each other down."""
    import psutil

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workflow.register_resource("_cores", min(workflow.resource_settings.cores or cores, cores))
    if "mem_mb" not in workflow.global_resources:
        workflow.register_resource("mem_mb", int(psutil.virtual_memory().total / 1e6 * 0.9))


def lift_submission_limit(workflow: Any) -> None:
    """The limit adds a polling timer for each finished job, which soon takes a whole core. It has no off switch."""
    workflow.scheduler.job_rate_limiter = None


def when_idle(workflow: Any, hook: Callable[[], None]) -> None:
    """Call a hook if a real run finds nothing to be done, which Snakemake tells only its log."""

    def watch(record: logging.LogRecord) -> bool:
        if str(record.msg).startswith("Nothing to be done") and not workflow.dryrun:
            hook()
        return True

    logging.getLogger("snakemake.logging").addFilter(watch)


def is_verbose(workflow: Any) -> bool:
    return bool(workflow.output_settings.verbose)


def accept_settings_as_typed() -> None:
    """Snakemake reads --config and --configfile before any workflow. This changes only what it would crash on."""
    cli, types = sys.modules.get("snakemake.cli"), sys.modules.get("snakemake.settings.types")
    if not (cli and types):
        return
    parse_config, load_configfile = cli.parse_config, types.load_configfile

    def with_dotted_keys(entries: list[str] | None) -> Any:
        dotted = [entry for entry in entries or () if "." in entry.partition("=")[0]]
        config = parse_config([entry for entry in entries or () if entry not in dotted])
        if dotted:
            from firstlang.commands.options import typed_setting
            from firstlang.commands.workflow import one_line
            from firstlang.settings import merged

            with one_line():
                for entry in dotted:
                    config = merged(config, typed_setting(entry))
        return config

    def in_any_unicode(path: Path) -> Any:
        try:
            return load_configfile(path)
        except UnicodeError:
            from firstlang.commands.workflow import one_line
            from firstlang.settings import read_settings_file

            with one_line():
                return read_settings_file(Path(path))

    vars(cli)["parse_config"], vars(types)["load_configfile"] = with_dotted_keys, in_any_unicode
