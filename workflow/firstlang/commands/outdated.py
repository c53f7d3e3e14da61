"""Move what no longer matches out of the results: to outdated/ if people read it, and for good if it was in work/.

It is first only set aside, so that a run which stops at a typing mistake can put everything back.
"""

import filecmp
import os
import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from firstlang.jobs.records import Record
from firstlang.results import OWN_CORPUS, Results


class Outdated:
    """`patterns` are the rules' outputs, with their wildcards. Any other file outside work/ is the user's own."""

    def __init__(self, results: Results, current: Mapping[str, Record], patterns: Iterable[str]) -> None:
        self.results, self.current, self.patterns = results, current, list(patterns)
        self._for_people, self._for_jobs = results.outdated / "moving", results.work / "outdated"
        self.moved = 0

    def set_aside(self) -> None:
        self.settle()  # what a killed run left
        shutil.rmtree(self.results.errors, ignore_errors=True)
        for name in list(self._unmatched()):
            is_for_jobs = (self.results.root / name.partition("/")[0]) in self._job_folders
            _move(self.results.root / name, (self._for_jobs if is_for_jobs else self._for_people) / name)
        self._remove_empty_folders()

    @property
    def is_pending(self) -> bool:
        return self._for_people.exists() or self._for_jobs.exists()

    def put_back(self) -> None:
        """Undo this run, leaving the results as they were before it."""
        if not self.is_pending:
            return
        for name in list(self._unmatched()):
            _delete(self.results.root / name)
        for folder in (self._for_people, self._for_jobs):
            for name in list(_files(folder)):
                _move(folder / name, self.results.root / name)
            shutil.rmtree(folder, ignore_errors=True)
        self._remove_empty_folders()

    def settle(self) -> None:
        """Finish moving. Nothing in outdated/ is ever replaced, and what came out the same is not kept twice."""
        for name in list(_files(self._for_people)):
            old, new, place = self._for_people / name, self.results.root / name, self.results.outdated / name
            if old.name == ".snakemake_timestamp" or any(
                other.is_file() and filecmp.cmp(old, other, shallow=False) for other in (new, place)
            ):
                continue
            if place.exists():
                place.rename(_dated(place))
            _move(old, place)
            self.moved += 1
        shutil.rmtree(self._for_people, ignore_errors=True)
        self._forget_removed_texts()
        shutil.rmtree(self._for_jobs, ignore_errors=True)
        self._remove_empty_folders()

    @property
    def _job_folders(self) -> tuple[Path, ...]:
        return self.results.records, self.results.logs, self.results.work

    def _unmatched(self) -> Iterator[str]:
        """Yield each file of ours that no current job made. Records come first: without one, an output is outdated."""
        results, root = self.results, self.results.root
        kept = {output for record in self.current.values() for output in record.outputs}
        for folder in (results.records, results.logs, results.sources):
            kept |= {f"{folder.relative_to(root)}/{name}" for name in self.current}
        spared = tuple(f"{folder.relative_to(root)}/" for folder in (results.cache(), results.errors, self._for_jobs))
        for folder in self._job_folders:
            names = (f"{folder.name}/{name}" for name in _files(folder))
            yield from (name for name in names if kept.isdisjoint(_with_folder(name)) and not name.startswith(spared))
        own = [pattern.removeprefix(f"{root}/") for pattern in self.patterns]
        ours = re.compile("|".join(re.sub(r"\\\{.*?\\\}", "[^/]+", re.escape(pattern)) for pattern in own))
        for top in sorted({pattern.partition("/")[0] for pattern in own} - {results.work.name}):
            if top not in kept and (root / top).exists():
                names = [top] if ours.fullmatch(top) else (f"{top}/{name}" for name in _files(root / top))  # type: ignore[assignment]
                yield from (
                    name
                    for name in names
                    if kept.isdisjoint(both := _with_folder(name)) and any(map(ours.fullmatch, both))
                )

    def _forget_removed_texts(self) -> None:
        """The cache outlives a change of the corpus, so it is cut down to the texts that are left."""
        caches = self.results.cache()
        for corpus in (OWN_CORPUS, *(f"transfer/{path.name}" for path in caches.glob("transfer/*"))):
            files, cache = self.results.corpus(corpus), self.results.cache(corpus)
            if not cache.exists() or not (self._for_jobs / files.texts.relative_to(self.results.root)).exists():
                continue
            if not files.texts.exists():
                shutil.rmtree(cache)
                continue
            from firstlang.annotation.cache import forget_others

            forget_others(cache, files.column("text"))

    def _remove_empty_folders(self) -> None:
        """A folder of ours may be named for a system or an L1 that is gone."""
        tops = {Path(pattern).relative_to(self.results.root).parts[0] for pattern in self.patterns}
        for top in (
            *(self.results.root / top for top in tops - {self.results.demo.name}),
            *self._job_folders[:2],
            self.results.outdated,
        ):
            for folder, _, files in os.walk(top, topdown=False):
                if not files and not os.listdir(folder):  # noqa: PTH208
                    os.rmdir(folder)  # noqa: PTH106


def _with_folder(name: str) -> tuple[str, str]:
    """An output may be a whole folder."""
    return name, name.rpartition("/")[0]


def _files(folder: Path) -> Iterator[str]:
    for parent, _, names in os.walk(folder):
        yield from (os.path.join(parent, name)[len(str(folder)) + 1 :] for name in names)  # noqa: PTH118


def _move(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(source, target)


def _delete(path: Path) -> None:
    shutil.rmtree(path) if path.is_dir() else path.unlink()


def _dated(path: Path) -> Path:
    stamp = time.strftime("%Y-%m-%d-%H%M%S", time.localtime(path.stat().st_mtime))
    names = (f"{stamp}{f'-{n}' if n else ''}-{path.name}" for n in range(1000))
    return next(path.with_name(name) for name in names if not path.with_name(name).exists())
