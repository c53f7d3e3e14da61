"""Cross-validation folds: stratified, seeded, and with each author and each repeated text on one side."""

import heapq
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.corpus.design import Design
from firstlang.errors import UserError

if TYPE_CHECKING:
    from firstlang.corpus.corpus import Corpus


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


def make_design(corpus: "Corpus", folds: int, repeats: int, seed: int, given: Path | None) -> Design:
    table = corpus.table
    classes = sorted(set(table["l1"].unique()) - {""})
    code_of = {name: code for code, name in enumerate(classes)}
    authors, groups = _authors_and_groups(corpus)
    design = Design(
        ids=np.array(table["id"].tolist()),
        classes=classes,
        labels=np.array([code_of.get(name, -1) for name in table["l1"].tolist()]),
        authors=authors,
        groups=groups,
        splits=np.array(table["split"].tolist()),
        folds={},
        folds_origin="",
    )
    outside_test, in_train = design.splits != "test", design.splits == "train"
    given_folds = _given_folds(corpus, given)
    for name, rows in (("cv", outside_test), ("cv-train", in_train)):
        design.folds[name] = (
            _drawn(design, rows, folds, seed) if given_folds is None else np.where(rows, given_folds, "")
        )
    for repeat in range(1, repeats):
        design.folds[f"cv-{repeat + 1}"] = _drawn(design, outside_test, folds, seed + repeat)
    design.folds_origin = _origin(design, given_folds is not None, corpus.about["has_authors"])
    if not _can_train(design, "cv-train"):
        del design.folds["cv-train"]
    _refuse_useless_folds(design, given or corpus.about["path"], given_folds is not None)
    return design


def _authors_and_groups(corpus: "Corpus") -> tuple[Array, Array]:
    """Number both by name, not by position, so that the order of the rows cannot move the folds."""
    # Imported here because learners use assign_folds, and need no pandas.
    from firstlang.corpus.corpus import folded, writers

    texts = corpus.table["text"].tolist()
    table = corpus.table
    if not corpus.about.get("has_ids", True):
        # Such ids are positions. A text's opening words stand in for them, and outlast most edits.
        pairs = zip(texts, table["l1"].tolist(), table["id"].tolist(), strict=True)
        table = table.assign(id=[f"{text[:200]}\0{l1}\0{number}" for text, l1, number in pairs])
    authors = writers(table).factorize(sort=True)[0]
    digests = [blake2b(folded(text).encode(), digest_size=16).digest() for text in texts]
    outside_test = (table["split"] != "test").tolist()
    # A test text joins nobody, or it could change the folds.
    keys = [digest if joins else None for digest, joins in zip(digests, outside_test, strict=True)]
    return authors, _joined(authors, keys)


def _joined(authors: Array, text_keys: list[bytes | None]) -> Array:
    """Join the authors who share a text, by union-find. A group is known by its first author."""
    parents = list(range(authors.max() + 1))

    def root(author: int) -> int:
        while parents[author] != author:
            parents[author] = parents[parents[author]]
            author = parents[author]
        return author

    first_author: dict[bytes, int] = {}
    for author, key in zip(authors.tolist(), text_keys, strict=True):
        if key is not None and first_author.setdefault(key, author) != author:
            low, high = sorted((root(author), root(first_author[key])))
            parents[high] = low
    return np.unique([root(author) for author in authors.tolist()], return_inverse=True)[1]


def _drawn(design: Design, rows: Array, folds: int, seed: int) -> Array:
    names = np.zeros(len(rows), f"U{len(str(folds))}")
    names[rows] = assign_folds(design.labels[rows], design.groups[rows], min(folds, len(rows)), seed) + 1
    return names


def _given_folds(corpus: "Corpus", path: Path | None) -> Array | None:
    from firstlang.corpus.given_folds import read_folds

    table = corpus.table
    folds = read_folds(path, table["id"]) if path else table["fold"]
    needed = table["split"] != "test"
    missing = table["id"][needed & (folds == "")]
    if not path and len(missing) == needed.sum():
        return None
    if len(missing):
        raise UserError(
            f"{path or corpus.about['path']}: no fold is given for {len(missing):,} of the texts, such as "
            f"'{missing.iloc[0]}'. Give one to every labelled text outside the test split."
        )
    return np.array(folds.tolist())


def _origin(design: Design, given: bool, has_authors: bool) -> str:
    if given:
        return "the given folds (and seeded folds for further repeats)" if "cv-2" in design.folds else "the given folds"
    drawn = f"{len(design.partitions('cv'))} seeded, stratified folds"
    return f"{drawn} that keep each author on one side" if has_authors else drawn


def _can_train(design: Design, evaluation: str) -> bool:
    return all(len(np.unique(design.labels[part.train])) > 1 for part in design.partitions(evaluation))


def _refuse_useless_folds(design: Design, path: Path | str, given: bool) -> None:
    rows = design.splits != "test"
    largest = rows & (design.groups == np.bincount(design.groups[rows]).argmax())
    joined = len(np.unique(design.authors[largest]))
    if not given and joined > 1 and largest.sum() > rows.sum() / 2:
        raise UserError(
            f"{path}: identical texts tie {joined:,} writers, with {largest.sum() / rows.sum():.0%} of the texts, "
            "into one fold. Remove the copies, or leave out short answers with study.min_words."
        )
    if not _can_train(design, "cv"):
        remedy = "Spread each L1 over several folds." if given else "Add texts by more writers."
        raise UserError(f"{path}: one of the folds leaves fewer than two L1s to train on. {remedy}")
