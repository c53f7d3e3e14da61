"""Divide a corpus for every evaluation: by its given folds, or by seeded ones that keep each group on one side."""

from pathlib import Path

import numpy as np

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import GIVEN, StudyDesign
from firstlang.corpus.folds.drawn import assign_folds
from firstlang.corpus.folds.given import read_folds
from firstlang.corpus.folds.groups import author_codes, grouped
from firstlang.errors import UserError


def make_design(corpus: Corpus, folds: int, repeats: int, seed: int, given: Path | None) -> StudyDesign:
    table = corpus.table
    classes = sorted(set(table["l1"].unique()) - {""})
    code_of = {name: code for code, name in enumerate(classes)}
    authors = author_codes(corpus)
    design = StudyDesign(
        ids=np.array(table["id"].tolist()),
        classes=classes,
        labels=np.array([code_of.get(name, -1) for name in table["l1"].tolist()]),
        authors=authors,
        groups=grouped(authors, table["text"].tolist(), (table["split"] != "test").to_numpy()),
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
    design.folds_origin = _origin(design, given_folds is not None, corpus.info.has_authors)
    if not _can_train(design, "cv-train"):
        del design.folds["cv-train"]
    _refuse_useless_folds(design, given or corpus.info.path, given_folds is not None)
    return design


def _drawn(design: StudyDesign, rows: Array, folds: int, seed: int) -> Array:
    names = np.zeros(len(rows), f"U{len(str(folds))}")
    names[rows] = assign_folds(design.labels[rows], design.groups[rows], min(folds, len(rows)), seed) + 1
    return names


def _given_folds(corpus: Corpus, path: Path | None) -> Array | None:
    table = corpus.table
    folds = read_folds(path, table["id"]) if path else table["fold"]
    needed = table["split"] != "test"
    missing = table["id"][needed & (folds == "")]
    if not path and len(missing) == needed.sum():
        return None
    if len(missing):
        raise UserError(
            f"{path or corpus.info.path}: no fold is given for {len(missing):,} of the texts, such as "
            f"'{missing.iloc[0]}'. Give one to every labelled text outside the test split."
        )
    return np.array(folds.tolist())


def _origin(design: StudyDesign, given: bool, has_authors: bool) -> str:
    if given:
        repeats = ", and seeded folds for further repeats" * ("cv-2" in design.folds)
        return f"{GIVEN} ({len(design.partitions('cv'))} of them){repeats}"
    drawn = f"{len(design.partitions('cv'))} seeded, stratified folds"
    return f"{drawn} that keep each writer on one side" if has_authors else drawn


def _can_train(design: StudyDesign, evaluation: str) -> bool:
    return all(len(np.unique(design.labels[part.train])) > 1 for part in design.partitions(evaluation))


def _refuse_useless_folds(design: StudyDesign, path: Path | str, given: bool) -> None:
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
