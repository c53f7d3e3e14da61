"""The classes that settings and saved files may name. The Snakefile reads this module, so it imports nothing heavy."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T", bound=type)
STORABLE: dict[str, type] = {}


def storable(name: str) -> Callable[[T], T]:
    """Register a class under the name that settings and files know it by."""

    def register(cls: T) -> T:
        STORABLE[name] = cls
        return cls

    return register


@storable("component")
@dataclass(frozen=True)
class Component:
    """A selection step or a learner, before it is built."""

    name: str
    settings: dict[str, Any] = field(default_factory=dict)

    def build(self) -> Any:
        return STORABLE[self.name](**self.settings)
