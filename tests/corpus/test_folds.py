"""Folds and partitions."""

import random
import subprocess
import sys

import numpy as np
import pytest
from corpus_layouts import essays, only, read, table, write
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.folds.drawn import assign_folds
from firstlang.corpus.folds.making import make_design
from firstlang.errors import UserError

ROWS = essays(("A", "B", "C"), each=20)


@pytest.fixture
def designing(tmp_path):
    def design(rows, folds=5, repeats=1, seed=0, path=None):
        return make_design(read(table(tmp_path / "t.csv", rows), study={"min_writers": 1}), folds, repeats, seed, path)

    return design


def fold_of(design, evaluation="cv", names=None):
    names = design.ids if names is None else np.array(names)
    return {name: part.name for part in design.partitions(evaluation) for name in names[part.test].tolist()}


@settings(derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, 3), st.integers(1, 6)), min_size=1, max_size=40),
    st.integers(2, 6),
    st.integers(0, 9),
)
def test_folds_keep_groups_whole_and_labels_even_in_any_order(writers, folds, seed):
    kinds, sizes = np.array(writers).T
    labels, groups = np.repeat(kinds, sizes), np.repeat(np.arange(len(sizes)) * 7, sizes)
    assigned = assign_folds(labels, groups, folds, seed)
    assert len(set(zip(groups, assigned, strict=True))) == len(sizes)
    assert set(assigned) == set(range(min(folds, len(sizes))))
    for label in set(labels):
        assert np.ptp(np.bincount(assigned[labels == label], minlength=folds)) <= sizes[kinds == label].max()
    order = np.random.default_rng(seed).permutation(len(labels))
    assert (assign_folds(labels[order], groups[order], folds, seed) == assigned[order]).all()


def test_groups_are_the_components_of_authors_and_copies(designing):
    draw = random.Random(1)
    pairs = [(draw.randrange(150), draw.randrange(900)) for _ in range(200)]
    rows = [
        {"text": draw.choice(["Text no {}", "text  NO\n{}"]).format(text), "l1": "AB"[author % 2], "author": author}
        for author, text in pairs
    ]
    authors, texts = np.array(pairs).T
    expected = connected_components(coo_array((np.ones(200), (authors, texts + 150)), (1050, 1050)))[1][authors]
    design = designing(rows)
    assert len(set(zip(expected, design.groups, strict=True))) == len(set(expected)) == len(set(design.groups))
    assert len(set(expected)) < len(set(authors))
    for part in design.partitions("cv"):
        assert not set(expected[part.train]) & set(expected[part.test])


@pytest.mark.parametrize("fields", [("id", "text", "l1"), ("text", "l1"), ("text", "l1", "author")])
def test_neither_row_order_nor_an_edit_moves_the_folds(designing, fields):
    def folds(rows, seed=0):
        return fold_of(designing(only(rows, *fields), seed=seed), names=[row["id"] for row in rows])

    assert folds(ROWS) == folds(ROWS[::-1]) == folds([ROWS[0] | {"text": ROWS[0]["text"] + " More."}, *ROWS[1:]])
    assert folds(ROWS) != folds(ROWS, seed=1)


def test_partitions_follow_the_splits_and_survive_saving(designing, tmp_path):
    rows = [
        *ROWS,
        ROWS[0] | {"id": "new", "l1": "", "split": "test"},
        ROWS[0] | {"id": "odd", "l1": "Z", "split": "test"},
    ]
    designing(rows, folds=11, repeats=2).save(tmp_path / "design.npz")
    design = StudyDesign.load(tmp_path / "design.npz")
    train, dev, test = (
        [n for n, row in enumerate(rows) if row["split"] == split] for split in ("train", "dev", "test")
    )
    both = sorted(train + dev)
    assert (design.classes, design.labels[-2:].tolist()) == (["A", "B", "C", "Z"], [-1, 3])
    for evaluation, expected in {"dev": (train, dev), "test": (both, test)}.items():
        [part] = design.partitions(evaluation)
        assert (part.train.tolist(), part.test.tolist()) == expected
    assert design.training_rows.tolist() == both
    for evaluation, expected in {"cv": both, "cv-2": both, "cv-train": train}.items():
        parts = design.partitions(evaluation)
        assert [part.name for part in parts] == [str(number) for number in range(1, 12)]
        assert sorted(np.concatenate([part.test for part in parts])) == expected
        assert all(sorted([*part.train, *part.test]) == expected for part in parts)
    assert fold_of(design, "cv-2") == fold_of(designing(rows, folds=11, seed=1)) != fold_of(design)
    assert design.folds_origin == "11 seeded, stratified folds that keep each writer on one side"
    plain = designing(only(ROWS, "text", "l1"))
    assert plain.partitions("dev") == plain.partitions("test") == plain.partitions("cv-2") == []


def test_given_folds_are_used_as_given(designing, tmp_path):
    folds = {row["id"]: str(number % 3) for number, row in enumerate(ROWS) if row["split"] != "test"}
    in_column = designing([row | {"fold": folds.get(row["id"], "9") + ".0"} for row in ROWS])
    path = write(tmp_path / "folds.csv", "Fold;ID\n" + "".join(f"{fold};{name}.txt\n" for name, fold in folds.items()))
    assert fold_of(in_column) == fold_of(designing(ROWS, path=path)) == folds
    assert fold_of(in_column, "cv-train").items() < folds.items()
    assert in_column.folds_origin == "the given folds (3 of them)"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("id,fold\n00001,1\n", "'00002'"),
        ("id,fold\n00001,1\n00001,2\n", "two folds"),
        ("name,fold\n00001,1\n", "id and fold"),
        ("id,fold\n" + "".join(f"{row['id']},1\n" for row in ROWS), "fewer than two L1s"),
    ],
)
def test_folds_that_cannot_be_used_are_refused(designing, tmp_path, content, words):
    with pytest.raises(UserError, match=words):
        designing(ROWS, path=write(tmp_path / "folds.csv", content))


def test_few_writers_give_few_folds(designing):
    rows = [{"text": f"text {number}", "l1": "AB"[number % 2], "author": number % 4} for number in range(20)]
    assert designing(rows, folds=10).folds_origin.startswith("4 seeded")


def test_a_stock_answer_that_ties_everyone_together_is_refused(designing):
    with pytest.raises(UserError, match=r"study\.min_words"):
        designing(ROWS + [row | {"id": f"{row['id']}b", "text": "Yes."} for row in ROWS])


def test_the_light_modules_stay_light():
    code = """
import sys
import firstlang.corpus.files.listing, firstlang.corpus.download
assert not {"numpy", "pooch", "pydantic"} & sys.modules.keys()
import firstlang.corpus.folds.design, firstlang.corpus.folds.drawn
assert not {"pandas", "scipy", "sklearn"} & sys.modules.keys()
import firstlang.corpus.read
assert not {"openpyxl", "charset_normalizer", "sklearn"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", code], check=True)
