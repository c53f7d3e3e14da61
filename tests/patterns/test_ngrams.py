"""The n-gram engine, against a literal loop."""

from collections import Counter
from hashlib import blake2b
from itertools import product
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from firstlang.patterns import features, ngrams
from firstlang.patterns.documents import Documents
from firstlang.patterns.ngrams import ABSENT, Layer

NAMES = ["a", "b", "c", "字", "A", "B"]
positions = st.tuples(st.integers(0, 3), st.sampled_from([ABSENT, ABSENT, 4, 5]))
corpora = st.lists(st.lists(st.lists(positions, max_size=7), max_size=3), max_size=5)
shapes = st.lists(st.sampled_from([(0,), (0, 1), (0, 2), (0, 1, 2), (0, 1, 4)]), min_size=1, max_size=3, unique=True)


def layer_from(corpus, arrays=2):
    flat = np.array([pair for text in corpus for sentence in text for pair in sentence], np.int32).reshape(-1, 2)
    texts = np.array([sum(map(len, text)) for text in corpus], np.int64)
    sentences = np.array([len(sentence) for text in corpus for sentence in text], np.int64)
    return Layer(NAMES, list(flat.T[:arrays]), texts, sentences)


def literal(text, shapes, arrays):
    found = Counter()
    for sentence, shape in product(text, shapes):
        for start in range(len(sentence) - shape[-1]):
            for codes in product(*(sentence[start + offset][:arrays] for offset in shape)):
                if ABSENT not in codes:
                    found[" ".join(NAMES[code] for code in codes)] += 1
    return found


@settings(derandomize=True, deadline=None, max_examples=150)
@given(corpora, shapes, st.integers(1, 2), st.booleans(), st.sampled_from([3, 1000]), st.sampled_from([10, 10_000]))
def test_extraction_matches_a_loop_however_the_work_is_cut(corpus, shapes, arrays, count, positions, entries):
    layer = layer_from(corpus, arrays)
    with patch.multiple(ngrams, POSITIONS_AT_ONCE=positions, ENTRIES_AT_ONCE=entries):
        features = ngrams.extract(layer, shapes, count)
        names = ngrams.describe(layer, shapes, features.keys)
    assert features.keys.tolist() == sorted(names)
    assert features.matrix.has_canonical_format
    assert features.matrix.dtype == (np.float32 if count else bool)
    for text, row in zip(corpus, features.matrix.toarray(), strict=True):
        expected = literal(text, shapes, arrays)
        found = {names[key]: value for key, value in zip(features.keys.tolist(), row, strict=True) if value}
        assert found == (expected if count else dict.fromkeys(expected, True))


def test_keys_follow_the_stated_hash_whatever_the_symbols_codes():
    """Saved models hold these keys."""
    key = 0
    for name in ["the", "cat"]:
        digest = int.from_bytes(blake2b(name.encode(), digest_size=8).digest(), "little")
        key = ((key ^ key >> 29) + digest) * 0x9E3779B97F4A7C15 % 2**64
    for names, codes in [(["the", "cat"], [0, 1]), (["cat", "dog", "the"], [2, 0])]:
        layer = Layer(names, [np.array(codes)], np.array([2]), np.array([2]))
        assert ngrams.extract(layer, [(0, 1)]).keys.tolist() == [key >> 20]


def test_more_texts_than_one_sort_can_number():
    lengths = np.ones((1 << 20) + 2, np.int64)
    symbols = np.zeros(len(lengths), np.int32)
    symbols[-1] = 1
    matrix = ngrams.extract(Layer(["a", "b"], [symbols], lengths, lengths), [(0,)]).matrix
    assert sorted(matrix.sum(0)) == [1, len(lengths) - 1]
    assert matrix.indices[-1] != matrix.indices[-2] == matrix.indices[0]


def test_names_show_gaps_and_leave_out_unknown_keys():
    layer = Layer(["a", "b", "c"], [np.arange(3)], np.array([3]), np.array([3]), joiner="", gap="_")
    keys = ngrams.extract(layer, [(0, 2)]).keys
    assert list(ngrams.describe(layer, [(0, 2)], np.append(keys, np.uint64(7))).values()) == ["a_c"]


@pytest.mark.parametrize("pattern", ["chars-4", "token-counts"])
@pytest.mark.parametrize("texts", [[], [""], ["the cat sat on the mat", "", "the dog"]])
def test_packed_features_come_back_whole(monkeypatch, pattern, texts):
    monkeypatch.setattr(features, "CELLS_AT_ONCE", 3)
    monkeypatch.setattr(features, "PACKED_FROM", -1)
    given, store = Documents("en", texts).features(pattern), features.FeatureStore()
    store.add(pattern, given)
    found = store[pattern]
    assert found is not given and (found.matrix.dtype, found.matrix.shape) == (given.matrix.dtype, given.matrix.shape)
    assert found.keys.tolist() == given.keys.tolist() and (found.matrix != given.matrix).nnz == 0
