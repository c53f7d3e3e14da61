"""Keep tags and encodings by text, so that an edit or a crash repeats no finished work."""

from collections.abc import Callable, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any

import numpy as np

from firstlang import state
from firstlang.arrays import Array, locate
from firstlang.patterns.annotation import batches, gather, take
from firstlang.patterns.ngrams import hash_names
from firstlang.progress import counted


def cached(folder: Path, annotate: Callable[[Sequence[str]], Any], texts: Sequence[str], what: str) -> Any:
    """Return `annotate(texts)`, computing only what the folder lacks. Each batch is stored as soon as it is done."""
    keys, first, places = np.unique(hash_names(texts), return_index=True, return_inverse=True)
    parts, missing = _stored(folder, keys)
    work = [missing[rows] for rows in batches([texts[first[number]] for number in missing]) if len(rows)]
    for numbers in counted(work, len(work), what):
        parts.append((numbers, annotate([texts[first[number]] for number in numbers])))
        name = blake2b(keys[numbers].tobytes(), digest_size=10).hexdigest()
        state.save(folder / f"{name}.npz", parts[-1][1])
        state.save(folder / f"{name}.keys.npz", keys[numbers])  # last, as it says that the batch is whole
    return take(gather(parts), places)


def _stored(folder: Path, keys: Array) -> tuple[list[tuple[Array, Any]], Array]:
    parts, missing = [], np.ones(len(keys), bool)
    for path in sorted(folder.glob("[!.]*.keys.npz")):
        found, numbers = locate(state.load(path), keys)
        wanted = missing[numbers]
        if wanted.any():
            batch = state.load(path.with_name(path.name.replace(".keys", "")))
            parts.append((numbers[wanted], take(batch, np.flatnonzero(found)[wanted])))
            missing[numbers] = False
    return parts, np.flatnonzero(missing)
