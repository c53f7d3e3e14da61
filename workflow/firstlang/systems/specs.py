"""A system's specification: all that it depends on, with no data. The Snakefile reads this, so it is light."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

from firstlang.component import Component, storable
from firstlang.patterns.catalog import PATTERNS


@storable("system-spec")
@dataclass(frozen=True)
class SystemSpec:
    parts: dict[str, Sequence[Component]]  # each pattern, with the selection steps that it goes through alone
    learner: Component
    # To tune it: for each choice, the options. An option is a step's or the learner's name, and new settings for it.
    choices: Sequence[Sequence[Component]] = ()

    def changed(self, option: Component) -> "SystemSpec":
        def apply(own: Component) -> Component:
            return Component(own.name, own.settings | option.settings) if own.name == option.name else own

        return SystemSpec({name: list(map(apply, steps)) for name, steps in self.parts.items()}, apply(self.learner))


@dataclass(frozen=True)
class VoteSpec:
    members: "dict[str, SystemSpec | VoteSpec]"
    weights: Sequence[float]


Spec: TypeAlias = SystemSpec | VoteSpec


def trained_systems(name: str, spec: Spec) -> dict[str, SystemSpec]:
    """Return the systems in a vote, at any depth, or else the system itself."""
    if isinstance(spec, SystemSpec):
        return {name: spec}
    return {name: found for member in spec.members.items() for name, found in trained_systems(*member).items()}


def patterns_of(spec: Spec) -> list[str]:
    return list(dict.fromkeys(pattern for system in trained_systems("", spec).values() for pattern in system.parts))


def sources_of(spec: Spec) -> set[str]:
    """Return what the system reads: the raw text, and the annotators' work."""
    return {PATTERNS[pattern].source for pattern in patterns_of(spec)}


def described(spec: Spec) -> dict[str, Any]:
    """Return the form in which a model's manifest shows a specification."""
    if isinstance(spec, VoteSpec):
        return {"members": {name: described(own) for name, own in spec.members.items()}, "weights": list(spec.weights)}
    parts = {pattern: [{"name": step.name, **step.settings} for step in own] for pattern, own in spec.parts.items()}
    tuning = {"choices": [[option.settings for option in own] for own in spec.choices]} if spec.choices else {}
    return {"parts": parts, "learner": {"name": spec.learner.name, **spec.learner.settings}, **tuning}
