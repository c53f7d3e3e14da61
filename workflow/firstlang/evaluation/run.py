"""A corpus with its systems' predictions: all that a score is worked out from."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.evaluation.metrics import confusion
from firstlang.systems.predictions import NO_LABEL, Predictions


@dataclass
class Run:
    corpus: Corpus
    design: StudyDesign
    predictions: Mapping[tuple[str, str], Predictions] = field(default_factory=dict)  # by system and evaluation

    @property
    def systems(self) -> list[str]:
        return list(dict.fromkeys(system for system, _ in self.predictions))

    @property
    def evaluations(self) -> list[str]:
        return list(dict.fromkeys(evaluation for _, evaluation in self.predictions))

    @property
    def final(self) -> str:
        """The evaluation that stands for a paper's test set."""
        return "test" if self.has("test") else "cv"

    def has(self, evaluation: str) -> bool:
        return any((self.design.labels[part.test] != NO_LABEL).any() for part in self.design.partitions(evaluation))

    def scored(self, system: str, evaluation: str) -> Predictions:
        """Return the predictions for the texts whose L1 is known."""
        return self.predictions[system, evaluation].labelled()

    @property
    def best_system(self) -> str:
        """It is chosen in cross-validation, so that its score on the test split is not flattered."""
        return max(self.systems, key=lambda system: self.scored(system, "cv").accuracy)

    def confusion(self, predictions: Predictions) -> Array:
        return confusion(predictions.labels, predictions.predicted, len(self.design.classes))

    def method(self, evaluation: str) -> str:
        """Say, for a caption, which texts were scored and how."""
        if evaluation == "test":
            return "on the test split"
        part = " over the train split" if evaluation == "cv-train" and "dev" in self.design.splits else ""
        return f"in cross-validation{part}{' on the given folds' if self.design.has_given_folds else ''}"

    def final_method(self) -> str:
        return self.method(self.final) + ("" if self.has("test") else " (there is no test split)")

    def featureless(self, systems: Sequence[str], evaluation: str) -> list[str]:
        """Say which systems were left with no features."""
        widths = {system: self.predictions[system, evaluation].widths for system in systems}
        return [
            f"{system} was left with no features in {np.count_nonzero(found == 0)} of its {len(found)} models "
            f"for {evaluation}, and there predicts the commonest training label."
            for system, found in widths.items()
            if found is not None and not found.all()
        ]
