from itertools import combinations

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from planted import WORDS, designed, essays
from scipy.sparse.csgraph import connected_components

from firstlang.corpus.folds import duplicates
from firstlang.evaluation.overlap import count_overlap, mixed


def in_order(codes):
    return pd.factorize(codes)[0].tolist()


def copies(texts):
    return in_order(duplicates.copies(texts))


def near_copies(texts):
    return in_order(duplicates.near_copies(texts, duplicates.copies(texts)))


def test_copies_ignore_case_and_spacing():
    assert list(copies(["A b.", "other", "a  B .\n"])) == [0, 1, 0]


def test_near_copies_are_those_found_by_comparing_every_pair():
    random, texts = np.random.default_rng(0), []
    for _ in range(100):
        words = random.choice(WORDS, 60)
        edited = np.where(random.random(60) < random.uniform(0, 0.4), random.choice(WORDS, 60), words)
        texts += [list(words), list(edited)]
    runs = [set(zip(text, text[1:], text[2:], strict=False)) for text in texts]
    links = np.zeros((200, 200))
    for i, j in combinations(range(200), 2):
        links[i, j] = len(runs[i] & runs[j]) >= len(runs[i] | runs[j]) / 3
    assert 20 < links.sum() < 80
    assert list(near_copies([" ".join(text) for text in texts])) == list(connected_components(links, False)[1])


def test_a_large_family_is_found_whole():
    letter = " ".join(WORDS)
    assert len(set(near_copies([f"{letter} {number}" for number in range(2000)]))) == 1


def test_short_texts_and_unspaced_scripts():
    assert list(near_copies(["", "hi", "hi there"])) == [0, 1, 2]
    sentence = "我每天早上坐公共汽车去学校学习中文和历史"
    assert list(near_copies([sentence, sentence + "课", "他喜欢在周末跟朋友一起打篮球"])) == [0, 0, 1]


@settings(derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from("abc")), min_size=1))
def test_mixed_marks_families_on_several_sides(pairs):
    families, sides = map(np.array, zip(*pairs, strict=True))
    assert list(mixed(families, sides)) == [len(set(sides[families == family])) > 1 for family in families]


def test_counts_across_a_split_and_given_folds():
    table = essays(0, writers=12).assign(fold=["1"] * 11 + ["2"] * 13)  # the sixth writer has a text in each
    table.loc[20:, ["split", "fold"]] = "test", ""
    table.loc[23, "text"] = table.loc[0, "text"].upper()
    table.loc[15, "text"] = table.loc[2, "text"] + " Thanks"
    counts = count_overlap(*designed(table)).set_index("kind")
    assert counts.to_numpy().tolist() == [[2, 2, 0], [2, 0, 2], [24, 0, 2]]
    anonymous = count_overlap(*designed(table.assign(author="", split="train", fold=""))).set_index("kind")
    assert anonymous.loc["authors"].isna().all()
    assert pd.isna(anonymous.loc["duplicates", "across_split"])
    assert anonymous.loc["duplicates", "across_folds"] == 0
