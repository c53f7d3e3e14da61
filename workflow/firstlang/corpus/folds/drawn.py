"""Seeded folds that keep each group whole, and each label even. Learners use them too, so this needs no pandas."""

import heapq

import numpy as np

from firstlang.arrays import Array, run_starts


def assign_folds(labels: Array, groups: Array, folds: int, seed: int) -> Array:
    """Give each row a fold from 0 to `folds` - 1. The order of the rows plays no part.

    Within each label, groups go one by one, roughly the largest first, to the fold that has least of that label.
    """
    _, group_of_row, sizes = np.unique(groups, return_inverse=True, return_counts=True)
    main_labels = _commonest_labels(labels, group_of_row)
    # Without the jitter, every seed would put groups of unequal size in the same folds.
    priority = sizes * np.random.default_rng(seed).uniform(0.5, 1.5, len(sizes))
    order = np.lexsort((-priority, main_labels))
    fold_of_group = np.empty(len(sizes), np.int64)
    loads = [(0, 0, fold) for fold in range(folds)]  # rows of the present label, rows in all, fold
    for group, size, new_label in zip(
        order.tolist(), sizes[order].tolist(), run_starts(main_labels[order]).tolist(), strict=True
    ):
        if new_label:
            loads = sorted((0, total, fold) for _, total, fold in loads)
        of_label, total, fold = loads[0]
        heapq.heapreplace(loads, (of_label + size, total + size, fold))
        fold_of_group[group] = fold
    return fold_of_group[group_of_row]


def _commonest_labels(labels: Array, group_of_row: Array) -> Array:
    names, codes = np.unique(labels, return_inverse=True)
    pairs, counts = np.unique(group_of_row * len(names) + codes, return_counts=True)
    group, label = np.divmod(pairs, max(len(names), 1))
    order = np.lexsort((-counts, group))
    return label[order][run_starts(group[order])]
