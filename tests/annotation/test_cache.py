"""The cache of annotations."""

import numpy as np
from helpers import tokens_of
from hypothesis import given
from hypothesis import strategies as st

from firstlang.annotation import cache
from firstlang.annotation.annotator import gather, take
from firstlang.annotation.encoder import Encoder
from firstlang.arrays import hash_names


class Lengths(Encoder):
    asked = ()

    def annotate(self, texts, needs):
        self.asked += tuple(texts)
        return np.array([[len(text)] for text in texts], np.float32)


def written(folder, annotator, texts):
    cache.Cache(folder / "cache", annotator).write(texts, {}, folder / "all.npz")
    return cache.load(folder / "all.npz").ravel().tolist()


def test_only_new_texts_are_annotated_until_the_revision_changes(tmp_path):
    annotator = Lengths("en", tmp_path)
    assert written(tmp_path, annotator, ["bb", "a", "bb", ""]) == [2, 1, 2, 0]
    assert written(tmp_path, annotator, ["ccc", "a", "bb"]) == [3, 1, 2]
    assert sorted(annotator.asked) == ["", "a", "bb", "ccc"]
    revised = Lengths("en", tmp_path, revision="2")
    written(tmp_path, revised, ["a"])
    assert revised.asked == ("a",)


def test_shards_share_the_texts_out_and_removed_ones_are_forgotten(tmp_path):
    annotator, texts = Lengths("en", tmp_path), ["x" * n for n in range(20)]
    for shard in range(3):
        cache.Cache(tmp_path, annotator).fill(texts, {}, shard, 3)
    assert sorted(annotator.asked) == texts
    cache.forget_others(tmp_path, texts[:4])
    left = [np.load(path) for path in tmp_path.glob("*.npz")]
    assert set(np.concatenate([own["array-0"] for own in left])) == set(hash_names(texts[:4]))
    assert sorted(np.concatenate([own["array-1"] for own in left]).ravel()) == [0, 1, 2, 3]


@given(st.permutations(range(4)), st.integers(0, 4))
def test_trees_stay_with_their_words_when_texts_are_parted_and_joined(order, cut):
    tokens = tokens_of([[f"w{n}/w/X/X " * (n + 1)] for n in range(4)])
    owners = np.repeat(range(4), range(1, 5))
    tokens.head_offsets, tokens.relations, tokens.relation_names = owners, owners, list("dcba")
    joined = gather([(rows, take(tokens, rows)) for rows in np.split(np.array(order), [cut])])
    assert [joined.distinct_words()[code].form for code in joined.words] == [f"w{n}" for n in owners]
    assert joined.head_offsets.tolist() == owners.tolist()
    assert "".join(joined.relation_names[code] for code in joined.relations) == "dccbbbaaaa"
