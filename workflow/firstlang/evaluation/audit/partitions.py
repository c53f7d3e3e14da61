"""The other ways in which the audit divides a corpus. Each takes the rows of the ordinary cross-validation."""

from itertools import product

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.folds.design import Partition, StudyDesign
from firstlang.corpus.folds.drawn import assign_folds

GRID = 3  # groups of prompts, and groups of authors


def folds_by(groups: Array, labels: Array, rows: Array, count: int, seed: int) -> list[Partition]:
    folds = assign_folds(labels[rows], groups[rows], count, seed)
    return [Partition(str(fold + 1), rows[folds != fold], rows[folds == fold]) for fold in np.unique(folds)]


def unseen_prompts(
    design: StudyDesign, prompts: Array, rows: Array, seed: int
) -> tuple[list[Partition], list[Partition]]:
    """Return partitions that share neither prompt nor author with their training rows, and a control for each.

    Holding out prompts alone would leave few authors to train on, as most write on several. So the texts are scored in
    cells: those of one group of prompts by one group of authors.
    """
    random, labels, writers = np.random.default_rng(seed), design.labels[rows], design.groups[rows]
    prompt_groups = assign_folds(labels, prompts[rows], GRID, seed)
    writer_groups = assign_folds(labels, writers, GRID, seed)
    unseen, controls = [], []
    for shift, prompt_group in product(range(GRID), repeat=2):  # so that the first few cells cover every group
        writer_group = (prompt_group + shift) % GRID
        held = prompt_groups == prompt_group
        cell = held & (writer_groups == writer_group)
        strangers = ~np.isin(writers, writers[cell])
        train, withheld = rows[strangers & ~held], rows[strangers & held]
        if not cell.any() or not len(train):
            continue
        # The control trades some of the same training texts for the held prompts, up to their share of the corpus.
        traded = min(len(withheld), round(len(train) * held.mean()))
        control = np.append(random.permutation(train)[traded:], random.permutation(withheld)[:traded])
        name = f"{prompt_group + 1}-{writer_group + 1}"
        unseen.append(Partition(name, train, rows[cell]))
        controls.append(Partition(name, np.sort(control), rows[cell]))
    return unseen, controls


def shuffled_labels(design: StudyDesign, rows: Array, seed: int) -> Array:
    """Give each author another's L1. Shuffling whole authors keeps the leak that a familiar author would cause."""
    _, first, authors = np.unique(design.authors[rows], return_index=True, return_inverse=True)
    labels = design.labels.copy()
    labels[rows] = np.random.default_rng(seed).permutation(labels[rows][first])[authors]
    return labels
