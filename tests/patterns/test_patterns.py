import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from helpers import tokens_of
from hypothesis import given
from hypothesis import strategies as st

from firstlang.component import Component
from firstlang.errors import UserError
from firstlang.evaluation.paper_features import example_features
from firstlang.patterns.cleaning import clean
from firstlang.patterns.documents import Documents
from firstlang.selection.selector import Selector
from firstlang.tagging.conllu import ConlluFile

WORDS = [
    *("The/the/DET/DT", "dogs/dog/NOUN/NNS", "Dog/dog/PROPN/NNP", "ran/run/VERB/VBD", "is/be/AUX/VBZ", "to/to/PART/TO"),
    *("big/big/ADJ/JJ", "two/two/NUM/CD", ",/,/PUNCT/,", "***/***/PUNCT/NFP", "not/not/PART/RB"),
]
SENTENCES = st.lists(st.sampled_from(WORDS), min_size=1, max_size=7).map(" ".join)
CORPORA = st.lists(st.lists(SENTENCES, max_size=3), min_size=1, max_size=4)
OFFSETS = {
    "s1": [(-2, 0), (-3, -1, 0), (-3, -2, 0)],
    "s2": [(-3, 0), (-4, 0), (-4, -3, 0), (-4, -2, 0), (-4, -1, 0)],
    "a": [(0,)],
    "r": [(0,)],
}


def symbols(pattern, word):
    form, lemma, _, tag = word.split("/")
    if pattern in ("l", "n", "s1", "s2"):
        return [lemma if pattern == "l" else form.lower()]
    if pattern == "r":
        return [f"<{tag}>"]
    if tag[:2] not in ("NN", "VB", "JJ", "CD"):
        return [f"<{tag}>", form.lower()]
    return [f"<{tag[0]}>" if pattern == "sp" and tag != "CD" else f"<{tag}>"]


def by_definition(pattern, text):
    counts, sentences = Counter(), [sentence.split() for sentence in text]
    for words, offsets in product(sentences, OFFSETS.get(pattern, [(0,), (-1, 0), (-2, -1, 0)])):
        for end in range(-offsets[0], len(words)):
            counts.update(map(" ".join, product(*(symbols(pattern, words[end + offset]) for offset in offsets))))
    return {name: count / sum(map(len, sentences)) if pattern in "ar" else 1 for name, count in counts.items()}


def named(documents, pattern):
    features = documents.features(pattern)
    names = documents.names(pattern, features.keys)
    return [{names[n]: float(row[n]) for n in np.flatnonzero(row)} for row in features.matrix.toarray()]


@pytest.mark.parametrize("pattern", ["l", "n", "p", "sp", "s1", "s2", "a", "r"])
@given(CORPORA)
def test_each_pattern_matches_a_loop_over_its_definition(pattern, texts):
    found = named(Documents("en", annotations={"tags": tokens_of(texts)}), pattern)
    assert found == [pytest.approx(by_definition(pattern, text)) for text in texts]


def test_the_papers_sentence_gives_the_papers_features():
    found = example_features().groupby("pattern")["feature"].agg(set)
    assert {"picture", "to see", "you be not"} <= found["l"]
    assert {"picture", "to see", "you are not"} <= found["n"]
    assert {"not", "<PRP>", "you <VBP>", "<JJ> to <VB>"} <= found["p"]
    assert {"you not", "able see", "to see in", "to things in"} <= found["s1"]
    assert {"not", "<PRP>", "you <V>", "<J> to <V>"} <= found["sp"]


def test_another_tag_set_is_cut_by_universal_tags():
    text = ["Der/der/DET/ART/Definite=Def Hund/Hund/NOUN/NN hat/haben/AUX/VAFIN Durst/Durst/NOUN/_/Case=Acc"]
    documents = Documents("de", annotations={"tags": tokens_of([text])})
    assert {"der <NN> hat", "<NOUN|Case=Acc>"} <= named(documents, "p")[0].keys()
    assert "<N> <VAFIN> <N>" in named(documents, "sp")[0]
    assert named(documents, "c") == [{"tokens": 4, "capitalised nouns": 2, "definite articles": 1}]


def test_counts_are_per_sentence():
    text = ["The/the/DET/DT Dog/dog/NOUN/NN ,/,/PUNCT/,", "an/a/DET/DT Ann/Ann/PROPN/NNP"]
    halves = dict.fromkeys(["punctuation", "capitalised nouns", "definite articles", "indefinite articles"], 0.5)
    assert named(Documents("en", annotations={"tags": tokens_of([text])}), "c") == [{"tokens": 2.5, **halves}]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("The 2 CATS aren’t here!!! 😀❤️ #yaar", ["cats", "yaar"]),
        ("मैं हिन्दी बोलता हूँ। १२३", ["मैं", "हिन्दी", "बोलता", "हूँ"]),
        ("தமிழ் மொழி, ಕನ್ನಡ; അവന്‍ വന്നു", ["தமிழ்", "மொழி", "ಕನ್ನಡ", "അവന്", "വന്നു"]),
        ("amoungst amongst", ["amoungst"]),
        ("😀 123 ...", []),
    ],
)
def test_mangalore_cleaning(text, words):
    assert [word.rstrip("\u200d") for word in clean(text, "en")] == words


def test_mangalore_weights_follow_the_papers_formula():
    documents = Documents("en", ["cat cat dog bird", "dog bird", "bird fish", "cat unseen dog dog dog"])
    features, train = documents.features("mangalore-words"), np.arange(3)
    selector = Selector([Component("tfidf")]).fit(features, train, train)
    found = dict(
        zip(
            documents.names("mangalore-words", selector.keys_),
            selector.transform(features, np.arange(4)).toarray()[3],
            strict=True,
        )
    )
    cat, dog = 1 * math.log(4 / 2), 3 * math.log(4 / 3)
    length = math.hypot(cat, dog)
    assert found == pytest.approx({"cat": cat / length, "dog": dog / length, "bird": 0, "fish": 0})


def line(number, form):
    return f"{number}\t{form}\t_\tX\t_\t_\t0\troot\t_\t_"


CONLLU = [
    *("# newdoc id = b", "# text = zum Haus", line("1-2", "zum"), line(1, "zu"), line(2, "dem"), line("2.1", "leer")),
    *(line(3, "Haus"), "", line(1, "#"), "", "# newdoc id = empty", "# newdoc id = 007", line(1, "Ende")),
]


@pytest.mark.parametrize(("ending", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig")])
def test_conllu_is_read_in_the_corpus_order(tmp_path, ending, encoding):
    (tmp_path / "tags").write_bytes(ending.join(CONLLU).encode(encoding))
    tokens = ConlluFile.read(tmp_path / "tags").tokens_of(["007", "empty", "b"], ["Ende", "", "zum Haus #"])
    assert [tokens.distinct_words()[word].form for word in tokens.words] == ["Ende", "zu", "dem", "Haus", "#"]
    assert (tokens.sentence_lengths.tolist(), tokens.text_sentences.tolist()) == ([1, 3, 1], [1, 0, 2])


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (CONLLU, "no tags for 1 of the texts, such as 'x'"),
        ([line(1, "word")], "line 1: these words belong to no text"),
        (["# newdoc id = x", "1 word word X"], "line 2: this is not CoNLL-U"),
        (["# newdoc id = x", "# newdoc id = x"], "stands twice"),
        (
            ["# newdoc id = x", *(line(1, word) for word in ("other", "words", "from", "elsewhere"))],
            "not those of text",
        ),
    ],
)
def test_tags_that_do_not_fit_are_refused(tmp_path, lines, cause):
    (tmp_path / "tags").write_text("\n".join(lines))
    with pytest.raises(UserError, match=cause):
        ConlluFile.read(tmp_path / "tags").tokens_of(["x"], ["some text"])
