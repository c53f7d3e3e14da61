from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from treebanks import treebank

from firstlang.evaluation.names.gazetteer import WORD
from firstlang.evaluation.names.masking import PLACEHOLDER, Masker
from firstlang.patterns.documents import Documents
from firstlang.tagging.tokens import Tokens


def masked(texts, language="en", **options):
    return Masker(language, **options).documents(Documents(language, texts)).texts


def check(language, marked, **options):
    """The words in brackets must be masked, and nothing else may change."""
    text = marked.replace("[", "").replace("]", "")
    expected = "".join(PLACEHOLDER if n % 2 else part for n, part in enumerate(marked.replace("]", "[").split("[")))
    assert masked([text], language, **options) == [expected]


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "[Koreans] like [Seoul]. On Mondays I tell [Maria] about [Brazilian] food, [china] and [Korea]'s TV."),
        ("en", "Becuase I was born in [Zorbuvia], I wil speak [Zorbuvian].\nReading is nice, and so is chili."),
        ("en", "My School is a good school, and I like the school in [Portugual]."),
        ("en", "i am from [busan] and my friend [carlos] is [peruvian] and we speak [spanish] in the nice park"),
        ("en", "we live in [zorbuvia] and he is from [zorbuvia] but she was never in [zorbuvia] at all"),
        ("de", "Die Wohnung in [Warschau] gefällt [Katharina]. Das Essen und die Halle sind in Ordnung, liebe Damen."),
        ("de", "Als [Russin] mag ich [türkischen] Kaffee aus [Südamerika] und meine Wonung in [Deutchland]."),
        ("de", "Ich komme aus [Zorbuvien], meine Eltern wohnen in [Zorbuvien] und haben Zeit."),
        ("it", "Gli amici [polacchi] e una ragazza [brasiliana] fanno un corso di [tedesco] a [Varsavia]."),
        ("ru", "Я живу в [Москве] и учу [китайский] язык в школе."),
        ("zh", "我是[韩国]人，我喜欢学习。"),
        ("ko", "저는 [중국]에서 공부했습니다."),
        ("xx", "Mi wok long [Zorbuvia] olgeta taim."),
    ],
)
def test_names_go_and_ordinary_words_stay(language, marked):
    check(language, marked)


def test_the_corpus_labels_and_the_users_words_are_masked_but_codes_are_not():
    check(
        "en",
        "We say hi in [zorbish] and eat [kimchi] to be like the other [Kimchi] fans.",
        l1s=["Zorbish", "HI", "BE", "Other"],
        extra=["kimchi"],
    )


def test_tokens_are_masked_with_help_from_their_tags():
    words = ["Qarth PROPN NNP", "Vexia PROPN NNP", "Korean ADJ JJ", "School PROPN NNP", "skool PROPN NNP"]
    inventory = "\n".join("{0}\t{0}\t{1}\t{2}\t_".format(*word.split()) for word in words)
    tokens = Tokens(inventory, np.arange(5), np.array([5]), np.array([1]))
    documents = Documents("en", ["Qarth. Vexia. Korean. School. skool"], {"tags": tokens})
    tags = Masker("en").documents(documents).annotations["tags"]
    found = [tags.distinct_words()[number] for number in tags.words]
    assert [word.form for word in found] == [word.lemma for word in found] == [PLACEHOLDER] * 3 + ["School", "skool"]
    assert [word.xpos for word in found] == ["NNP", "NNP", "JJ", "NNP", "NNP"]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(st.lists(st.text("abİßS 1\n.'́Korea")))
def test_only_words_change(texts):
    assert [WORD.sub("w", text) for text in masked(texts)] == [WORD.sub("w", text) for text in texts]


@settings(derandomize=True, deadline=None, max_examples=50)
@given(
    st.lists(st.lists(st.sampled_from(["Zorb", "zorb", "in", "Bill", "bill", "the", ".", "Wonung"])).map(" ".join)),
    st.sampled_from(["en", "de"]),
)
def test_a_text_is_masked_alike_in_any_company(texts, language):
    assert masked(texts, language) == [masked([text], language)[0] for text in texts]


def test_against_the_proper_nouns_of_a_treebank():
    _, gold = treebank("en", size=12)
    texts = [" ".join(word.word for sentence in text for word in sentence) for text in gold]
    pairs = zip(
        (word for text in gold for sentence in text for word in sentence),
        " ".join(masked(texts)).split(" "),
        strict=True,
    )
    found = Counter((word.pos == "PROPN", word.word != form) for word, form in pairs if word.word.isalpha())
    print(found)
    assert found[True, True] > 0.55 * (found[True, True] + found[True, False])
    assert found[False, True] < 0.015 * found[False, False]
