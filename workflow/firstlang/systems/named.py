"""Turn a system's name into its specification. The Snakefile reads this module, so it imports nothing heavy."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from firstlang.annotation.registry import are_available
from firstlang.component import Component
from firstlang.errors import UserError
from firstlang.patterns.catalog import PATTERNS, STACK_VIEWS
from firstlang.settings import OwnSystem, Section, Settings, nearest, validated
from firstlang.systems.specs import Spec, SystemSpec, VoteSpec

Choice: TypeAlias = str | dict[str, dict[str, Any]]

CUNI_SYSTEMS = {"vote": 1, "l+a": 2, "l+p": 3, "l+sp": 4, "l+sp+a": 5}  # with each one's number as CUNI-closed-N
CUNI_MEMBERS = list(CUNI_SYSTEMS)[1:]
CUNI_CANDIDATES = ["l+a", "n+a", "l+sp+a", "l+sp", "n+sp", "l", "n", "l+p", "n+s1", "n+s2", "n+s1+s2"]
MOST_IN_A_VIEW = 200_000  # features of stack; only a corpus of millions of words has more
TUNED = {f"{name}-tuned": name for name in CUNI_MEMBERS}
# The thresholds are chosen first, and then the cost. Each list starts with the paper's.
CUNI_CHOICES = (
    [
        Component("basic", {"min_df": least, "mdl": mdl})
        for least, mdl in ((4, True), (8, False), (4, False), (2, False))
    ],
    [Component("svm", {"cost": cost}) for cost in (1, 0.25, 8)],
)
MANGALORE_SYSTEMS = ["mangalore-svm", "mangalore-ensemble"]

# The sections of the settings that each step and learner takes its own from.
STEPS: dict[str, tuple[str, ...]] = {
    "basic": ("filter",),
    "fcbf": (),
    "comb": ("comb",),
    "bootstrap-basic": ("filter", "bootstrap", "seed"),
    "bootstrap-fcbf": ("bootstrap", "seed"),
    "bootstrap-comb": ("comb", "bootstrap", "seed"),
    "frequent": ("frequent",),
    "tfidf": (),
    "sublinear-tfidf": (),
    "normalize": (),
}
LEARNERS: dict[str, tuple[str, ...]] = {
    "svm": ("svm",),
    "forest": ("forest", "seed"),
    "sgd": ("seed",),
    "bayes": (),
    "linear-svm": ("linear_svm", "seed"),
    "stack": ("seed",),
}
BINARY_STEPS = {"fcbf", "comb"}
WEIGHTING_STEPS = {"tfidf", "sublinear-tfidf", "normalize"}


def built_in(settings: Settings) -> dict[str, dict[str, Any]]:
    """The named systems, written as a user would write them under `systems`."""
    weights = settings.mangalore.weights
    mangalore = {"patterns": "mangalore-words", "selection": "tfidf"}
    unigram = {"linear-svm": {"cost": 1, "balanced": False}}
    views = [*STACK_VIEWS, *settings.stack.extra_views]
    in_two_texts = {"frequent": {"min_df": 2, "most": None}}
    peer = {"selection": [in_two_texts, "sublinear-tfidf"], "learner": {"linear-svm": {"cost": 1, "balanced": True}}}
    return {
        "vote": {"vote": CUNI_MEMBERS},
        "vote-tuned": {"vote": list(TUNED)},
        **{name: {"patterns": patterns, "selection": [{"basic": {"min_df": 2}}]} for name, patterns in TUNED.items()},
        "mangalore-svm": {**mangalore, "learner": "sgd"},
        "mangalore-bayes": {**mangalore, "learner": "bayes"},
        "mangalore-forest": {**mangalore, "learner": "forest"},
        "mangalore-ensemble": {
            "vote": ["mangalore-bayes", "mangalore-svm", "mangalore-forest"],
            "weights": [weights.bayes, weights.svm, weights.forest],
        },
        "stack": {"patterns": views, "learner": "stack"},
        "stack-encoder": {"patterns": list(dict.fromkeys(["encoder", *views])), "learner": "stack"},
        "unigram-svm": {"patterns": "word-counts", "selection": "normalize", "learner": unigram},
        "char-svm": {"patterns": "chars-1-9", **peer},
        "word-char-svm": {"patterns": "word-counts-1-2+char-counts-2-5", **peer},
    }


class Systems:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.named = {name: OwnSystem(**given) for name, given in built_in(settings).items()}
        for name in settings.systems:
            if name in (*self.named, *PATTERNS, "majority") or not re.fullmatch(r"\w[\w.-]*", name):
                raise UserError(
                    f"Setting systems: '{name}' is taken, or is not made of letters, digits and hyphens. Rename it."
                )
        self.named |= settings.systems

    def get(self, name: str, within: tuple[str, ...] = ()) -> Spec:
        if name in within:
            raise UserError(f"Setting systems.{name}: the vote is one of its own members. Take it out.")
        if name in self.named:
            return self.resolve(self.named[name], name, within)
        if "+" not in name and name not in PATTERNS:
            raise UserError(f"There is no system or pattern '{name}'; {nearest(name, [*self.named, *PATTERNS])}")
        return self.resolve(OwnSystem(patterns=[name]), name)

    def resolve(self, system: OwnSystem, name: str, within: tuple[str, ...] = ()) -> Spec:
        place = f"systems.{name}"
        if bool(system.vote) == bool(system.patterns) or (system.vote and (system.selection or system.learner)):
            raise UserError(f"Setting {place}: give either patterns, with any selection and learner, or a vote.")
        if system.vote:
            weights = system.weights or [1] * len(system.vote)
            if not len(set(system.vote)) == len(system.vote) == len(weights) or not any(weights):
                raise UserError(f"Setting {place}: name each member once, with one weight each, not all of them 0.")
            return VoteSpec({member: self.get(member, (*within, name)) for member in system.vote}, tuple(weights))
        if system.weights:
            raise UserError(f"Setting {place}: weights belong to a vote. Take them out.")
        learner = self._settle(system.learner or "svm", LEARNERS, "learner", place)
        default: list[Choice] = [
            {"frequent": {"min_df": 2, "most": MOST_IN_A_VIEW}} if learner.name == "stack" else "basic"
        ]
        chosen = default if system.selection is None else system.selection
        steps = [self._settle(step, STEPS, "step", place) for step in chosen]
        patterns = known_patterns(system.patterns)
        if not are_available(["tags"], self.settings):
            patterns = ["word-measures" if pattern == "measures" else pattern for pattern in patterns]
        _refuse_mismatch(patterns, [step.name for step in steps], learner.name, place)
        parts: dict[str, Sequence[Component]] = {pattern: _applicable(steps, pattern) for pattern in patterns}
        return SystemSpec(parts, learner, CUNI_CHOICES if name in TUNED else ())

    def _settle(self, choice: Choice, known: dict[str, tuple[str, ...]], kind: str, place: str) -> Component:
        """Fill in a step's or a learner's settings."""
        if not isinstance(choice, str) and len(choice) != 1:
            raise UserError(f"Setting {place}: write each {kind} as NAME, or as {{NAME: {{SETTING: VALUE}}}}.")
        written, given = (choice, {}) if isinstance(choice, str) else next(iter(choice.items()))
        name, changes = written.lower(), dict(given)
        if name not in known:
            raise UserError(f"Setting {place}: there is no {kind} '{written}'; {nearest(name, known)}")
        values: dict[str, Any] = {}
        for key in known[name]:
            section = getattr(self.settings, key)
            if isinstance(section, Section):
                own = {setting: changes.pop(setting, value) for setting, value in section.model_dump().items()}
                values |= validated(type(section), own, f"{place}.{name}").model_dump()
            else:
                values[key] = section
        for setting in changes:
            options = [option for option in values if option != "seed"]
            remedy = nearest(setting, options) if options else "take it out."
            raise UserError(f"Setting {place}: {name} has no setting '{setting}'; {remedy}")
        return Component(name.removeprefix("bootstrap-"), values)


def known_patterns(joint: Iterable[str]) -> list[str]:
    patterns = [pattern.strip() for names in joint for pattern in names.split("+")]
    for pattern in patterns:
        if pattern not in PATTERNS:
            raise UserError(f"There is no pattern '{pattern}'; {nearest(pattern, PATTERNS)}")
    return patterns


def _applicable(steps: list[Component], name: str) -> list[Component]:
    pattern = PATTERNS[name]
    if not pattern.filtered:
        return []
    return [step for step in steps if pattern.value == "presence" or step.name not in BINARY_STEPS]


def _refuse_mismatch(patterns: list[str], steps: list[str], learner: str, place: str) -> None:
    if BINARY_STEPS & set(steps) and all(PATTERNS[pattern].value != "presence" for pattern in patterns):
        raise UserError(
            f"Setting {place}: fcbf and comb work on binary patterns. Add one, such as n, or drop the step."
        )
    if WEIGHTING_STEPS & set(steps[:-1]):
        raise UserError(f"Setting {place}: a step that weighs features must be the last. Move it to the end.")
