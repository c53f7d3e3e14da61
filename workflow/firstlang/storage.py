"""Turn fitted objects into plain data and back, with no pickle.

A fitted object is a dataclass of settings, with what it learned in attributes that end with an underscore. Only classes
marked `storable` are ever built from a file. Their stored names and attributes are part of the model format.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import fields
from pathlib import Path
from typing import IO, Any, TypeAlias

import numpy as np

from firstlang.arrays import Array
from firstlang.component import STORABLE
from firstlang.files import replacing

# Given a class's stored name and the settings that an older format gave it, returns those that it takes now.
Upgrade: TypeAlias = Callable[[str, dict[str, Any]], dict[str, Any]]
LONGEST_HEADER = 1 << 20  # an array's named columns stand there


def flatten(value: Any, arrays: dict[str, Array]) -> Any:
    """Return a JSON description of `value`, and move its arrays into `arrays`."""
    if isinstance(value, np.ndarray | np.generic):
        key = f"array-{len(arrays)}"
        arrays[key] = np.asarray(value)
        return {"array": key}
    if isinstance(value, list | tuple):
        return [flatten(item, arrays) for item in value]
    if isinstance(value, dict):
        return {"items": {key: flatten(item, arrays) for key, item in value.items()}}
    if isinstance(value, str | int | float | None):
        return value
    name = next(name for name, cls in STORABLE.items() if cls is type(value))
    settings = {field.name: getattr(value, field.name) for field in fields(value)}
    learned = {key: item for key, item in vars(value).items() if key.endswith("_")}
    return {"class": name, "settings": flatten(settings, arrays), "learned": flatten(learned, arrays)}


def restore(description: Any, arrays: Mapping[str, Array], upgrade: Upgrade) -> Any:
    if isinstance(description, list):
        return [restore(item, arrays, upgrade) for item in description]
    if not isinstance(description, dict):
        return description
    if "array" in description:
        return arrays[description["array"]]
    if "items" in description:
        return {key: restore(item, arrays, upgrade) for key, item in description["items"].items()}
    name = description["class"]
    value = STORABLE[name](**upgrade(name, restore(description["settings"], arrays, upgrade)))
    vars(value).update(restore(description["learned"], arrays, upgrade))
    return value


def write(file: IO[bytes], value: Any) -> None:
    arrays: dict[str, Array] = {}
    description = np.frombuffer(json.dumps(flatten(value, arrays)).encode(), np.uint8)
    np.savez(file, allow_pickle=False, description=description, **arrays)


def save(path: Path, value: Any) -> None:
    with replacing(path) as partial, partial.open("wb") as file:
        write(file, value)


def load(source: Path | IO[bytes], upgrade: Upgrade = lambda name, settings: settings) -> Any:
    with np.load(source, max_header_size=LONGEST_HEADER) as arrays:
        return restore(json.loads(arrays["description"].tobytes()), arrays, upgrade)


def first_array(path: Path) -> Array:
    """Read only the first array of what a file holds."""
    with np.load(path) as arrays:
        return arrays["array-0"]
