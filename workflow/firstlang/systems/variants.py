"""The systems that each experiment compares."""

import json
from hashlib import sha256
from itertools import product
from typing import Any, NamedTuple

from firstlang.settings import OwnSystem
from firstlang.systems.named import Systems
from firstlang.systems.specs import Spec, described

EXPERIMENTS = ("selection", "learners", "svm-grid", "forest-grid", "thresholds", "learning-curve")
SCENARIOS = {
    "basic": ["basic"],
    "FCBF": ["basic", "fcbf"],
    "FCBF, COMB, FCBF": ["basic", "fcbf", "comb", "fcbf"],
    "COMB, FCBF": ["basic", "comb", "fcbf"],
    "bootstrapped basic": ["bootstrap-basic"],
    "bootstrapped FCBF, COMB, FCBF": ["bootstrap-basic", "bootstrap-fcbf", "bootstrap-comb", "bootstrap-fcbf"],
}


class Variant(NamedTuple):
    columns: dict[str, Any]  # its columns in the experiment's table
    spec: Spec
    share: float = 1  # of each fold's training authors

    @property
    def name(self) -> str:
        """Equal variants have one name, so experiments share them."""
        return sha256(json.dumps([described(self.spec), float(self.share)]).encode()).hexdigest()[:12]


def variants_of(experiment: str, systems: Systems) -> list[Variant]:
    grid = systems.settings.experiments

    def variant(columns: dict[str, Any], **system: Any) -> Variant:
        return Variant(columns, systems.resolve(OwnSystem(patterns=[grid.pattern], **system), "experiments"))

    def svm(kernel: str, gamma: float | None, cost: float) -> Variant:
        changes = {"kernel": kernel, "cost": cost} | ({"gamma": gamma} if gamma else {})
        return variant({"kernel": kernel, "gamma": gamma, "cost": cost}, learner={"svm": changes})

    def threshold(min_df: int, min_gain: float | None) -> Variant:
        changes = {"min_df": min_df, "mdl": min_gain is None, "min_gain": min_gain or 0}
        columns = {"min_df": min_df, "gain": "MDL test" if min_gain is None else f"above {min_gain:g}"}
        return variant(columns, selection=[{"basic": changes}])

    if experiment == "selection":
        return [variant({"selection": name}, selection=steps) for name, steps in SCENARIOS.items()]
    if experiment == "learners":
        return [variant({"learner": learner}, learner=learner) for learner in ("svm", "forest")]
    if experiment == "svm-grid":
        kernels = [(k, gamma) for k in grid.kernels for gamma in ([None] if k == "linear" else grid.gammas)]
        return [svm(kernel, gamma, cost) for (kernel, gamma), cost in product(kernels, grid.costs)]
    if experiment == "forest-grid":
        forests = [{"split_features": m, "trees": trees} for m, trees in product(grid.split_features, grid.trees)]
        return [variant(forest, learner={"forest": forest}) for forest in forests]
    if experiment == "thresholds":
        return [threshold(min_df, gain) for gain, min_df in product([None, *grid.min_gains], grid.min_dfs)]
    curve = product(grid.curve_systems, grid.shares)
    return [Variant({"system": name, "share": share}, systems.get(name), share) for name, share in curve]
