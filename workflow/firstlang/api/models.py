"""Saved models, and any system as a scikit-learn estimator."""

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_consistent_length, check_is_fitted, column_or_1d

from firstlang.annotation.annotator import Texts, annotate_all, prepare_all
from firstlang.arrays import Array
from firstlang.corpus.files.decoding import normalise
from firstlang.errors import UserError, explained
from firstlang.patterns.documents import Documents
from firstlang.settings import load_settings
from firstlang.systems.crossval import extract
from firstlang.systems.familiarity import Familiarity
from firstlang.systems.model import Manifest, Model
from firstlang.systems.named import Systems
from firstlang.systems.predictions import Predictions
from firstlang.systems.specs import described, sources_of
from firstlang.systems.system import features_for, fit, gives_probabilities


def predict(model: str | Path, texts: Iterable[str], explain: bool = False, authors: Any = None) -> pd.DataFrame:
    """Label texts with a saved model, as `firstlang predict` does. Given `authors`, label each writer."""
    loaded = Model.load(Path(model).expanduser())
    answers, coverage = loaded.answer(_texts(texts), explain=explain), loaded.manifest.coverage
    if authors is not None:
        check_consistent_length(answers.notes, authors := list(authors))
        writers = _writers(authors, len(authors))
        rows = pd.DataFrame(answers.rows_by_writer(writers.tolist(), coverage))
        return rows.assign(author=pd.Series(authors).groupby(writers, sort=False).first().to_numpy())
    return pd.DataFrame(answers.rows(coverage), texts.index if isinstance(texts, pd.Series) else None)


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """Any system as a scikit-learn estimator on raw texts. `settings` holds changes to config.yaml."""

    def __init__(self, system: str = "stack", settings: Mapping[str, Any] | None = None) -> None:
        self.system = system
        self.settings = settings

    def fit(self, texts: Iterable[str], labels: Any, authors: Any = None) -> Self:
        """Give `authors` where writers have several texts, so that stack is calibrated on unseen writers."""
        given, labels = _texts(texts), column_or_1d(labels)
        check_consistent_length(given, labels, authors)
        if not given or pd.isna(labels).any() or "" in labels.tolist():
            raise UserError("Every text to train on needs a label. Leave out the rows that have none.")
        settings = load_settings(self.settings)
        spec = Systems(settings).get(self.system)
        self.annotators_ = prepare_all(sources_of(spec), settings, Texts(settings.language))
        if any(annotator.is_brought for annotator in self.annotators_.values()):
            raise UserError(
                "Setting tagged ties tags to a corpus's ids, which raw texts lack. Use the workflow for it."
            )
        self.language_ = settings.language
        self.classes_, codes = np.unique(labels, return_inverse=True)
        features = extract(spec, self._documents(given))
        writers = _writers(authors, len(given))
        self.system_ = fit(spec, features, np.arange(len(given)), codes, writers)
        # The texts are not kept, so all that a saved model knows of them is worked out now.
        self.familiarity_ = Familiarity.fit(given, writers)
        corpus = {"name": "", "texts": len(given), "fingerprint": "", "synthetic": False}
        classes, length = list(map(str, self.classes_)), float(np.median(list(map(len, given))))
        self.manifest_ = Manifest(
            self.system, described(spec), classes, self.language_, corpus, length, settings.candidates.coverage
        )
        return self

    def save(self, path: str | Path) -> None:
        """Write a model for `firstlang predict`."""
        check_is_fitted(self)
        with explained():
            Model(self.manifest_, self.system_, self.annotators_, self.familiarity_).save(Path(path).expanduser())

    def predict(self, texts: Iterable[str]) -> Array:
        predicted = self._predictions(texts).predicted
        return self.classes_[predicted]

    @available_if(lambda self: gives_probabilities(Systems(load_settings(self.settings)).get(self.system)))  # type: ignore[untyped-decorator]
    def predict_proba(self, texts: Iterable[str]) -> Array | None:
        return self._predictions(texts).probabilities

    def _predictions(self, texts: Iterable[str]) -> Predictions:
        check_is_fitted(self)
        given = _texts(texts)
        features = features_for(self.system_, self._documents(given))
        return self.system_.predict(features, np.arange(len(given)), len(self.classes_))

    def _documents(self, texts: list[str]) -> Documents:
        return Documents(self.language_, texts, annotate_all(self.annotators_, texts))


def _texts(texts: Iterable[str]) -> list[str]:
    if isinstance(texts, str | pd.DataFrame):
        raise UserError("Give the texts as a list, or as one column such as corpus['text'].")
    given = list(texts)
    for place, text in enumerate(given):
        if not isinstance(text, str):
            raise UserError(f"Text {place} is {text!r}, not a string. Leave it out, or replace it with ''.")
    return [normalise(text) for text in given]


def _writers(authors: Any, n: int) -> Array:
    """A text with no author has a writer of its own."""
    codes = pd.factorize(pd.Series([None] * n if authors is None else list(authors)).replace("", None))[0]
    return np.where(codes < 0, n + np.arange(n), codes)
