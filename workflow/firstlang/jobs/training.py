"""Jobs that train a system on each fold."""

from firstlang import state
from firstlang.corpus.folds.design import Design
from firstlang.jobs.loading import load_documents, partitions_for
from firstlang.jobs.predictions import save_predictions
from firstlang.parallel import cores
from firstlang.patterns.catalog import PATTERNS
from firstlang.patterns.features import Features
from firstlang.results import Results
from firstlang.selection.selector import Selector
from firstlang.systems.crossval import extract, predict_partition, predict_partitions, thinned
from firstlang.systems.predictions import pooled
from firstlang.systems.recipes import Recipe, patterns_of, sources_of
from firstlang.systems.system import system_from


def load_features(results: Results, recipe: Recipe, filtered: list[str], evaluation: str) -> dict[str, Features]:
    """Patterns of tags come from their own rules. The rest are as quick to extract as to load."""
    ready = {
        pattern: Features.load(
            results.filtered(pattern, evaluation)["features"] if pattern in filtered else results.features(pattern)
        )
        for pattern in patterns_of(recipe)
        if PATTERNS[pattern].source == "tags"
    }
    return extract(recipe, load_documents(results, sources_of(recipe) - {"tags"}), ready)


def _selectors(results: Results, filtered: list[str], evaluation: str) -> dict[str, list[Selector]]:
    return {pattern: state.load(results.filtered(pattern, evaluation)["selectors"]) for pattern in filtered}


def cross_validate(results: Results, system: str, evaluation: str, recipe: Recipe, filtered: list[str]) -> None:
    design, predictions = Design.load(results.design), pooled([])
    if partitions := design.partitions(evaluation):
        features = load_features(results, recipe, filtered, evaluation)
        done = _selectors(results, filtered, evaluation)
        predictions = predict_partitions(
            recipe, features, design.labels, design.authors, partitions, cores(), done, evaluation == "cv", system
        )
    save_predictions(results, design, system, evaluation, predictions)


def train(results: Results, system: str, recipe: Recipe, filtered: list[str]) -> None:
    design = Design.load(results.design)
    (partition,) = partitions_for(design, "test")
    features = load_features(results, recipe, filtered, "test")
    done = {pattern: selector for pattern, (selector,) in _selectors(results, filtered, "test").items()}
    fitted = system_from(recipe).fit(features, partition.train, design.labels, design.authors, done)
    state.save(results.fitted(system), fitted)
    save_predictions(
        results, design, system, "test", predict_partition(fitted, features, partition, len(design.classes))
    )


def try_variant(results: Results, variant: str, recipe: Recipe, filtered: list[str], share: float, seed: int) -> None:
    design = Design.load(results.design)
    partitions = [thinned(part, share, design.labels, design.authors, seed) for part in design.partitions("cv-train")]
    features, done = load_features(results, recipe, filtered, "cv-train"), _selectors(results, filtered, "cv-train")
    predictions = predict_partitions(recipe, features, design.labels, design.authors, partitions, cores(), done)
    state.save(results.variant(variant), predictions)
