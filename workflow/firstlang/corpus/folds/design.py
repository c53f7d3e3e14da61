"""Which rows train and which are scored, for every evaluation. Light enough for any job to load."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np

from firstlang.arrays import Array
from firstlang.files import replacing

ROW_ARRAYS = ("ids", "labels", "authors", "groups", "splits")
GIVEN = "the given folds"


class Partition(NamedTuple):
    """Row numbers into the corpus's table."""

    name: str
    train: Array
    test: Array


@dataclass
class StudyDesign:
    ids: Array
    classes: list[str]  # sorted; includes any label that only the test split has
    labels: Array  # places in `classes`, or -1 if unknown
    authors: Array  # a text with no author has a code of its own
    groups: Array  # authors, joined by identical texts
    splits: Array  # "train", "dev" or "test"
    folds: dict[str, Array]  # for each cross-validation, the name of each row's fold, or "" if it takes no part
    folds_origin: str  # a phrase for captions

    @property
    def has_given_folds(self) -> bool:
        return self.folds_origin.startswith(GIVEN)

    @property
    def training_rows(self) -> Array:
        """The texts outside the test split, which a saved model learns from."""
        return self._rows("train", "dev")

    def final_partition(self) -> Partition:
        """The model that is scored on the test split is also the saved one, so it exists even with no such split."""
        return Partition("test", self.training_rows, self._rows("test"))

    def partitions(self, evaluation: str) -> list[Partition]:
        """Partition the rows for cv, cv-2..., cv-train, dev or test. One that the corpus lacks gives []."""
        if evaluation in self.folds:
            return _cross_validation(self.folds[evaluation])
        if evaluation in ("dev", "test"):
            train = self._rows("train") if evaluation == "dev" else self._rows("train", "dev")
            test = self._rows(evaluation)
            return [Partition(evaluation, train, test)] if len(train) and len(test) else []
        if evaluation.startswith("cv-"):
            return []
        raise ValueError(f"There is no evaluation called {evaluation!r}.")

    def _rows(self, *splits: str) -> Array:
        return np.flatnonzero(np.isin(self.splits, splits))

    def save(self, path: Path) -> None:
        arrays = {name: np.asarray(getattr(self, name)) for name in (*ROW_ARRAYS, "classes", "folds_origin")}
        with replacing(path) as partial, partial.open("wb") as file:
            np.savez(file, **arrays, **self.folds)  # type: ignore[arg-type]

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path) as saved:
            return cls(
                **{name: saved[name] for name in ROW_ARRAYS},
                classes=saved["classes"].tolist(),
                folds={name: saved[name] for name in saved.files if name.startswith("cv")},
                folds_origin=str(saved["folds_origin"]),
            )


def _cross_validation(folds: Array) -> list[Partition]:
    # Shorter names come first, so that fold 2 precedes fold 10.
    names = sorted(set(np.unique(folds).tolist()) - {""}, key=lambda name: (len(name), name))
    taking_part = folds != ""
    return [
        Partition(name, np.flatnonzero(taking_part & (folds != name)), np.flatnonzero(folds == name)) for name in names
    ]
