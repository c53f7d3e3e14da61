"""The texts that must stay on one side of a fold: a writer's own, with their copies and redrafts."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus, writers
from firstlang.corpus.folds.duplicates import copies, near_copies

# Of the texts. Near-copies that would tie more together are the wording of an exercise, and would leave no folds.
LARGEST_GROUP = 1 / 3


def author_codes(corpus: Corpus) -> Array:
    """Number the writers by name, not by position, so that the order of the rows cannot move the folds."""
    table = corpus.table
    if not corpus.info.has_ids:
        # Such ids are positions. A text's opening words stand in for them, and outlast most edits.
        rows = zip(table["text"].tolist(), table["l1"].tolist(), table["id"].tolist(), strict=True)
        table = table.assign(id=[f"{text[:200]}\0{l1}\0{number}" for text, l1, number in rows])
    return writers(table).factorize(sort=True)[0]


def grouped(authors: Array, texts: Sequence[str], in_folds: Array) -> Array:
    """Number each text's group, in the order of its first author. A test text joins nobody, lest it move a fold."""
    rows = np.flatnonzero(in_folds)
    own = [texts[row] for row in rows.tolist()]
    same = copies(own)
    n_authors = authors.max() + 1
    links = sparse.coo_array(
        (np.ones(len(rows)), (authors[rows], n_authors + same)), shape=(n_authors + len(rows),) * 2
    )
    groups = connected_components(links, directed=False)[1][authors]
    return np.unique(_joined(groups, rows, near_copies(own, same)), return_inverse=True)[1]


def _joined(groups: Array, rows: Array, families: Array) -> Array:
    """Join the groups that share a family of near-copies, the families of fewest groups first."""
    family_of, group_of = np.unique(np.stack([families, groups[rows]]), axis=1)
    tied = np.split(group_of, np.flatnonzero(np.diff(family_of)) + 1)
    ties = sorted((own.tolist() for own in tied if len(own) > 1), key=lambda own: (len(own), own))
    sizes = np.bincount(groups[rows], minlength=groups.max() + 1)
    members = {group: [group] for own in ties for group in own}
    first = np.arange(len(sizes))  # for each group, the first of those that it has been joined to
    for own in ties:
        kept, *others = np.unique(first[own]).tolist()
        if sizes[[kept, *others]].sum() <= LARGEST_GROUP * len(rows):
            for other in others:
                first[members[other]] = kept
                members[kept] += members.pop(other)
                sizes[kept] += sizes[other]
    return first[groups]
