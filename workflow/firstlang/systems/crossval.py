"""Fit a system to each partition's training rows, and predict the partition's other rows."""

from collections.abc import Mapping, Sequence

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.folds.design import Partition
from firstlang.learners.stack import Stack
from firstlang.parallel import spread
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.progress import counted
from firstlang.selection.selector import Selector, without_rare
from firstlang.systems.predictions import Predictions, pooled
from firstlang.systems.recipes import Recipe, learners_of, patterns_of
from firstlang.systems.system import FeatureSet, System, Vote, system_from


def extract(recipe: Recipe, documents: Documents, ready: FeatureSet | None = None) -> dict[str, Features]:
    """Return the features of each pattern that the system reads, for training. Those in `ready` are not made again."""
    features = {}
    for pattern in patterns_of(recipe):
        found = ready[pattern] if ready and pattern in ready else documents.features(pattern)
        uses = [system["parts"][pattern] for system in learners_of(recipe) if pattern in system["parts"]]
        features[pattern] = without_rare(found, uses[0]) if all(steps == uses[0] for steps in uses) else found
    return features


def predict_partitions(
    recipe: Recipe,
    features: FeatureSet,
    labels: Array,
    authors: Array,
    partitions: Sequence[Partition],
    threads: int = 1,
    done: Mapping[str, Sequence[Selector]] | None = None,
    ablate: bool = False,
    name: str = "a system",
) -> Predictions:
    """`done` has, for some patterns, a fitted selector for each partition."""

    def run(number: int) -> Predictions:
        selectors = {pattern: fitted[number] for pattern, fitted in (done or {}).items()}
        system = system_from(recipe).fit(features, partitions[number].train, labels, authors, selectors)
        return predict_partition(system, features, partitions[number], labels.max() + 1, ablate)

    results = spread(run, range(len(partitions)), threads)
    return pooled(list(counted(results, len(partitions), f"Folds of {name}")))


def predict_partition(
    system: System | Vote, features: FeatureSet, partition: Partition, n_labels: int, ablate: bool = False
) -> Predictions:
    rows = partition.test
    predicted, probabilities = system.predict(features, rows, n_labels)
    widths = [sum(selector.width() for selector in part.selectors_.values()) for part in system.systems()]
    ablations = None
    if ablate and len(rows) and isinstance(system, System) and isinstance(system.learner_, Stack):
        ablations = system.classes_[system.learner_.ablations(system.blocks(features, rows))].transpose(2, 0, 1)
    return Predictions(
        rows, predicted, np.full(len(rows), partition.name), probabilities, ablations, np.array([min(widths)])
    )


def thinned(partition: Partition, share: float, labels: Array, authors: Array, seed: int) -> Partition:
    """Keep a share of each label's training authors. A smaller share's authors are among a larger one's."""
    lots = np.random.default_rng(seed).permutation(authors.max() + 1)[authors]
    kept = []
    for label in np.unique(labels[partition.train]):
        rows = partition.train[labels[partition.train] == label]
        drawn = np.unique(lots[rows])
        kept.append(rows[lots[rows] <= drawn[max(round(share * len(drawn)), 1) - 1]])
    return partition._replace(train=np.sort(np.concatenate(kept)))
