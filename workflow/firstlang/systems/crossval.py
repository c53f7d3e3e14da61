"""Fit a system to each partition's training rows, and predict the partition's other rows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.folds.design import Partition
from firstlang.learners.stack import Stack
from firstlang.parallel import cores, spread
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import FeatureStore
from firstlang.progress import counted
from firstlang.selection.selector import Selector, without_rare
from firstlang.systems.predictions import Predictions, pooled
from firstlang.systems.specs import Spec, patterns_of, trained_systems
from firstlang.systems.system import FeatureSet, System, Vote, fit


def extract(spec: Spec, documents: Documents, ready: FeatureSet | None = None) -> FeatureSet:
    """Return the features of each pattern that the system reads, for training. Those in `ready` are not made again."""
    features, patterns = FeatureStore(), patterns_of(spec)
    for done, pattern in enumerate(patterns, 1):
        found = ready[pattern] if ready and pattern in ready else documents.features(pattern)
        uses = [system.parts[pattern] for system in trained_systems("", spec).values() if pattern in system.parts]
        documents.keep_layers_of(patterns[done:])
        found = without_rare(found, uses[0]) if all(steps == uses[0] for steps in uses) else found
        features.add(pattern, found)
    return features


def cross_val_predict(
    spec: Spec,
    features: FeatureSet,
    labels: Array,
    authors: Array,
    partitions: Sequence[Partition],
    selectors: Mapping[str, Sequence[Selector]] | None = None,
    by_view: bool = False,
) -> Predictions:
    """`selectors` has, for some patterns, one that is already fitted for each partition."""

    def run(number: int) -> Predictions:
        own = {pattern: fitted[number] for pattern, fitted in (selectors or {}).items()}
        system = fit(spec, features, partitions[number].train, labels, authors, own)
        return predict_partition(system, features, partitions[number], labels, by_view)

    return pooled(list(counted(spread(run, range(len(partitions)), cores()), len(partitions), "Folds")))


def predict_partition(
    system: System | Vote, features: FeatureSet, partition: Partition, labels: Array, by_view: bool = False
) -> Predictions:
    rows = partition.test
    width = min(sum(selector.width() for selector in part.selectors_.values()) for part in system.systems())
    found = system.predict(features, rows, labels.max() + 1)
    found = replace(found, labels=labels[rows], folds=np.full(len(rows), partition.name), widths=np.array([width]))
    if found.calibrations:
        found = replace(found, calibrations={partition.name: found.calibrations[""]})
    if by_view and len(rows) and isinstance(system, System) and isinstance(system.learner_, Stack):
        ablations = system.learner_.ablations(system.blocks(features, rows))
        return replace(found, by_view=system.classes_[ablations].transpose(2, 0, 1))
    return found


def thinned(partition: Partition, share: float, labels: Array, authors: Array, seed: int) -> Partition:
    """Keep a share of each label's training authors. A smaller share's authors are among a larger one's."""
    lots = np.random.default_rng(seed).permutation(authors.max() + 1)[authors]
    kept = []
    for label in np.unique(labels[partition.train]):
        rows = partition.train[labels[partition.train] == label]
        drawn = np.unique(lots[rows])
        kept.append(rows[lots[rows] <= drawn[max(round(share * len(drawn)), 1) - 1]])
    return partition._replace(train=np.sort(np.concatenate(kept)))
