"""Join the rules to the library: each job's command, what is out of date, and the start and end of a run."""

import atexit
import os
import shlex
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from firstlang.commands import ending, snakemake_internals, terminal
from firstlang.commands.freshness import AS_JSON, Call, Files, Freshness
from firstlang.commands.outdated import Outdated
from firstlang.errors import UserError
from firstlang.files import write_text
from firstlang.jobs.records import Record, job_name
from firstlang.progress import VERBOSE
from firstlang.results import Results

Stage = str | Callable[[Any], str]  # in plain words; it may be a function of the wildcards

# While old records are judged, a system that the settings no longer name is no mistake.
_expecting_errors: list[bool] = []


@contextmanager
def one_line() -> Iterator[None]:
    """End on the user's one line. Raised from a Snakefile, Snakemake would bury it in a traceback."""
    try:
        yield
    except UserError as error:
        if _expecting_errors:
            raise
        print(error, file=sys.stderr, flush=True)
        os._exit(1)


@dataclass(frozen=True)
class Job:
    name: str  # MODULE.FUNCTION in firstlang.jobs
    stage: Stage
    modules: Callable[[Any], list[str]]


class Workflow:
    def __init__(self, workflow: Any, results: Results) -> None:
        self._workflow, self.results = workflow, results
        self._stage: Stage = ""
        self._jobs: dict[str, Job] = {}  # by command
        self._rules: dict[str, tuple[Job, snakemake_internals.Rule]] = {}
        self._outdated: Outdated | None = None
        self._freshness: Freshness | None = None

    def stage(self, stage: Stage) -> None:
        """Name the stage that the rules below belong to."""
        self._stage = stage

    def job(self, name: str, modules: Callable[[Any], list[str]] = lambda wildcards: []) -> str:
        """Return the command that calls firstlang.jobs.NAME with a rule's inputs, params and outputs."""
        # -P keeps a tokenize.py or random.py in the user's folder from standing in for Python's.
        python = shlex.quote(sys.executable).replace("{", "{{").replace("}", "}}")
        command = f"{python} -P -m firstlang.jobs {name} {{params.call:q}}"
        self._jobs[command] = Job(name, self._stage, modules)
        return command

    def connect(self) -> None:
        """Call this once, after the last rule."""
        for rule in snakemake_internals.rules(self._workflow):
            if job := self._jobs.get(rule.command):
                self._rules[rule.name] = job, rule
                rule.add_param("call", self._command_line(rule.name))
        if not snakemake_internals.is_main_process(self._workflow):
            return
        self._freshness = Freshness(self.results, self._call)
        _expecting_errors.append(True)
        self._freshness.put_dates_in_order()
        _expecting_errors.clear()
        if self.results.root.exists():
            self._force_outdated_jobs(self._freshness.current)
        if snakemake_internals.is_verbose(self._workflow):
            os.environ[VERBOSE] = "1"
        terminal.RUN.stage_of = self._stage_of
        snakemake_internals.when_idle(self._workflow, self._when_idle)
        atexit.register(ending.say_if_full, self.results)

    def start(self) -> None:
        assert self._freshness
        terminal.RUN.is_started = True
        patterns = [path for _, rule in self._rules.values() for path in rule.output_patterns()]
        self._outdated = Outdated(self.results, self._freshness.current, patterns)
        self._outdated.set_aside()

    def succeed(self) -> None:
        assert self._outdated
        self._outdated.settle()
        ending.write_timings(self.results)
        self._end_with(ending.summary(self.results, self._outdated.moved), sys.stdout)

    def fail(self, log: list[str]) -> None:
        assert self._outdated and self._freshness
        mistake = ending.mistake(self.results)
        has_progress = bool(Record.load_all(self.results.records).keys() - self._freshness.current.keys())
        if (mistake and not ending.is_about_the_machine(mistake)) or not has_progress:
            self._outdated.put_back()
        self._outdated.settle()
        self._end_with(mistake or ending.other_failure(self.results, log), sys.stderr)

    def _when_idle(self) -> None:
        """Snakemake calls no hook if the target is up to date, though other outputs may not be."""
        self.start()
        self.succeed()

    @staticmethod
    def _end_with(text: str, stream: Any) -> None:
        atexit.unregister(ending.say_if_full)
        atexit.register(print, text, file=stream)  # so that it stands below all that Snakemake says

    def _call(self, name: str, wildcards: dict[str, str]) -> Call:
        job, rule = self._rules[name]
        given = SimpleNamespace(**wildcards)
        params = {key: own(given) if callable(own) else own for key, own in rule.params.items()}
        files = (_files(patterns, wildcards) for patterns in (rule.inputs, rule.outputs))
        return Call(name, wildcards, job.name, next(files), next(files), AS_JSON(params), job.modules(given))

    def _command_line(self, name: str) -> Callable[[Any], str]:
        def command_line(wildcards: Any) -> str:
            with one_line():
                return self._call(name, dict(wildcards.items())).command_line(self.results)

        return command_line

    def _force_outdated_jobs(self, current: Mapping[str, Record]) -> None:
        """Give each job whose outputs are outdated one more input, which is newer than they are.

        A dry run then shows the same jobs as a real one, and nothing has to be moved for it.
        """
        marker = Path(".snakemake", f"firstlang-outdated-{os.getpid()}")

        def if_outdated(name: str) -> Callable[[Any], list[str]]:
            def inputs(given: Any) -> list[str]:
                wildcards = dict(given.items())
                outputs = (path.format_map(wildcards) for path in self._rules[name][1].output_patterns())
                if job_name(name, wildcards) in current or not any(map(os.path.exists, outputs)):
                    return []
                if not marker.exists():
                    write_text(marker, str(marker))
                    atexit.register(marker.unlink, missing_ok=True)
                return [str(marker)]

            return inputs

        for name, (_, rule) in self._rules.items():
            rule.add_input("outdated", if_outdated(name))

    def _stage_of(self, rule: str, wildcards: Mapping[str, str]) -> str:
        stage = self._rules[rule][0].stage if rule in self._rules else ""
        return stage(SimpleNamespace(**wildcards)) if callable(stage) else stage


def _files(patterns: Mapping[str, Any], wildcards: dict[str, str]) -> Files:
    """Fill in a rule's named files: each is a path with wildcards, a list of those, or a function of the wildcards."""

    def filled(pattern: Any) -> Any:
        if callable(pattern):
            found = pattern(SimpleNamespace(**wildcards))
            return str(found) if isinstance(found, str | Path) else list(map(str, found))
        return pattern.format_map(wildcards) if isinstance(pattern, str) else list(map(filled, pattern))

    return {name: filled(pattern) for name, pattern in patterns.items()}
