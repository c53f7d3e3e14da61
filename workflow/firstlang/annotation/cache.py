"""Keep annotations by text, so that an edit or a crash repeats no finished work.

An annotator's folder has a file for each batch of texts, named for the revision and the code that made it.
"""

import shutil
from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

from firstlang import storage
from firstlang.annotation.annotator import Annotation, Annotator, annotate_rows, batches, gather, take
from firstlang.annotation.registry import ANNOTATORS, with_their_needs
from firstlang.arrays import Array, hash_names, locate
from firstlang.progress import counted
from firstlang.source_code import code_digest


class Cache:
    def __init__(self, folder: Path, annotator: Annotator) -> None:
        self.folder, self.annotator = folder, annotator
        code = "".join(code_digest(ANNOTATORS[name].module) for name in with_their_needs([annotator.name]))
        self.version = blake2b(f"{annotator.revision}{code}".encode(), digest_size=8).hexdigest()

    def fill(self, texts: Sequence[str], needs: Mapping[str, Any], shard: int = 0, shards: int = 1) -> None:
        """Annotate those of one shard's texts that the cache lacks. Each batch is stored as soon as it is done."""
        keys, first = np.unique(hash_names(texts), return_index=True)
        wanted = keys % np.uint64(shards) == shard
        for path in self._batches():
            wanted &= ~np.isin(keys, _keys_of(path))
        keys, first = keys[wanted], first[wanted]
        work = [places for places in batches([texts[row] for row in first.tolist()]) if len(places)]
        for places in counted(work, len(work), f"{ANNOTATORS[self.annotator.name].doing}, batches"):
            name = blake2b(keys[places].tobytes(), digest_size=10).hexdigest()
            annotation = annotate_rows(self.annotator, texts, needs, first[places])
            _save(self.folder / f"{self.version}-{name}.npz", keys[places], annotation)

    def has(self, texts: Sequence[str]) -> bool:
        return bool(np.isin(hash_names(texts), np.concatenate([hash_names([]), *map(_keys_of, self._batches())])).all())

    def read(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Annotation:
        """Return the annotations of all the texts, in order. Any that are lacking are made."""
        self.fill(texts, needs)
        keys, parts = hash_names(texts), []
        is_missing = np.ones(len(keys), bool)
        for batch in self._batches():
            if np.array_equal(stored := _keys_of(batch), keys):
                return load(batch)
            order = np.argsort(stored)
            found, places = locate(keys, stored[order])
            if (found & is_missing).any():
                parts.append((np.flatnonzero(found & is_missing), take(load(batch), order[places[is_missing[found]]])))
                is_missing &= ~found
        return gather(parts)

    def write(self, texts: Sequence[str], needs: Mapping[str, Any], path: Path) -> None:
        """Save what `read` returns. That file is then all that the cache holds."""
        _save(path, hash_names(texts), self.read(texts, needs))
        shutil.rmtree(self.folder)
        self.folder.mkdir()
        try:
            (self.folder / f"{self.version}-all.npz").hardlink_to(path)
        except OSError:  # not every file system has links
            shutil.copyfile(path, self.folder / f"{self.version}-all.npz")

    def _batches(self) -> list[Path]:
        return sorted(self.folder.glob(f"{self.version}-*.npz"))


def forget_others(folder: Path, texts: Sequence[str]) -> None:
    """Take every other text out of the caches below a folder. Its writer may have withdrawn it."""
    kept = hash_names(texts)
    for path in folder.rglob("*.npz"):
        keys = np.zeros(1, np.uint64) if path.name.startswith(".") else _keys_of(path)  # a hidden one is half written
        rows = np.flatnonzero(np.isin(keys, kept))
        if not len(rows):
            path.unlink()
        elif len(rows) < len(keys):
            _save(path, keys[rows], take(load(path), rows))


def load(path: Path) -> Annotation:
    return storage.load(path)[1]


def load_annotations(paths: Iterable[Path]) -> dict[str, Any]:
    """Each file is named for its annotator."""
    return {path.stem: load(path) for path in paths}


def _save(path: Path, keys: Array, annotation: Annotation) -> None:
    storage.save(path, [keys, annotation])


def _keys_of(path: Path) -> Array:
    return storage.first_array(path)
