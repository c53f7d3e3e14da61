"""What training a system takes, as measured at TOEFL11's size. A cluster's resources are worked out from this."""

from typing import NamedTuple

from firstlang.patterns.catalog import CUNI_PATTERNS, STACK_VIEWS
from firstlang.systems.specs import Spec, SystemSpec, trained_systems


class Cost(NamedTuple):
    """For each megabyte of corpus."""

    megabytes: float
    seconds: float  # of one fit


UNMEASURED = Cost(100, 10)
MEASURED_STEPS = {"basic", "frequent", "tfidf", "normalize"}


def training_cost(spec: Spec) -> Cost:
    costs = list(map(_cost, trained_systems("", spec).values()))
    return Cost(*map(sum, zip(*costs, strict=True)))


def _cost(spec: SystemSpec) -> Cost:
    patterns, learner = set(spec.parts), spec.learner
    steps = [step for own in spec.parts.values() for step in own]
    if spec.choices or any(step.name not in MEASURED_STEPS or step.settings.get("resamples") for step in steps):
        return UNMEASURED
    if learner.name == "stack" and patterns <= {*STACK_VIEWS, *CUNI_PATTERNS, "encoder"}:
        return Cost(80, 0.6)
    if patterns <= {"mangalore-words", "word-counts"} and learner.name != "svm":
        return Cost(8, 0.0015 * learner.settings["trees"] if learner.name == "forest" else 0.06)
    is_linear = learner.name == "svm" and learner.settings["kernel"] in ("linear", "polynomial")
    is_filtered = patterns <= set(CUNI_PATTERNS) and all(step.settings.get("mdl") for step in steps)
    if is_linear and learner.settings["degree"] == 1 and is_filtered:
        return Cost(21, 0.08) if patterns & {"p", "sp"} else Cost(3, 0.02)
    return UNMEASURED
