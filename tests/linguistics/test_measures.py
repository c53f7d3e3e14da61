"""The measures, against literal loops and small worked examples."""

from collections import Counter
from itertools import pairwise
from statistics import mean

import numpy as np
import pytest
from treebanks import treebank

from firstlang.linguistics.measures.catalog import catalog, templated
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.measures.spelling import slip_between
from firstlang.linguistics.queries.parsing import parse
from firstlang.tagging.splitting import split


def rate(holds):
    return lambda text: 1000 * sum(bool(holds(w)) for s in text for w in s) / len(words(text))


def share(whole, holds):
    return lambda text: 100 * mean(own) if (own := [bool(holds(w)) for s in text for w in s if whole(w)]) else np.nan


def words(text):
    return [word for sentence in text for word in sentence if word.is_word]


def has(word, *relations):
    return any(other.relation in relations or other.relation.split(":")[0] in relations for other in word.dependents)


def depth(word):
    return 1 + depth(word.head) if word.head else 0


def moving_ratio(text):
    forms = [word.word.lower().replace("’", "'") for word in words(text)]
    ratios = [len(set(forms[start : start + 30])) / 30 for start in range(len(forms) - 29)]
    return 100 * mean(ratios) if ratios else np.nan


def simpson(text):
    counts = Counter(word.word.lower().replace("’", "'") for word in words(text))
    return 100 * sum(n * (n - 1) for n in counts.values()) / counts.total() / (counts.total() - 1)


def is_finite_clause(word):
    helpers = [other for other in word.dependents if other.relation.split(":")[0] in ("aux", "cop")]
    is_finite = any(own.feats.get("VerbForm") == "Fin" for own in (word, *helpers))
    return is_finite and word.relation.split(":")[0] not in ("aux", "cop")


LOOPS = {
    "word:in": rate(lambda w: w.word.lower() == "in"),
    "pos:DET": rate(lambda w: w.pos == "DET"),
    "feature:Case=Acc": rate(lambda w: w.feats.get("Case") == "Acc"),
    "relation:nsubj": rate(lambda w: w.relation.startswith("nsubj")),
    "commas": rate(lambda w: w.word == ","),
    "passives": rate(lambda w: has(w, "aux:pass", "nsubj:pass", "expl:pass")),
    "bare-singular-nouns": share(
        lambda w: (
            w.pos == "NOUN"
            and w.feats.get("Number") == "Sing"
            and w.relation.split(":")[0] not in ("compound", "flat", "fixed")
        ),
        lambda w: not has(w, "det", "nmod:poss", "nummod"),
    ),
    "verbs-without-subject": share(
        is_finite_clause,
        lambda w: w.relation != "conj" and w.feats.get("Mood") != "Imp" and not has(w, "nsubj", "csubj", "expl"),
    ),
    "subject-after-verb": share(lambda w: w.relation in ("nsubj", "nsubj:pass"), lambda w: w.place > w.head.place),
    "sentence-initial-adverbs": lambda text: 100 * mean(sentence[0].pos == "ADV" for sentence in text),
    "stacked-adjectives": lambda text: (
        1000
        * sum(one.pos == two.pos == "ADJ" for sentence in text for one, two in pairwise(sentence))
        / len(words(text))
    ),
    "sentence-length": lambda text: mean(filter(None, (len(words([sentence])) for sentence in text))),
    "word-length": lambda text: mean(len(word.word) for word in words(text)),
    "lexical-diversity": moving_ratio,
    "word-repetition": simpson,
    "tree-depth": lambda text: mean(map(depth, words(text))),
    "dependency-length": lambda text: mean(abs(w.place - w.head.place) for w in words(text) if w.head),
}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("name", LOOPS)
def test_a_measure_equals_a_loop_over_gold_trees(language, name):
    tokens, texts = treebank(language)
    material = Material(language, [""] * len(texts), tokens, is_brought=True)
    expected = list(map(LOOPS[name], texts))
    np.testing.assert_allclose(material.values(catalog(language).get(name) or templated(name))[0], expected)
    assert np.nanmax(expected) > 0


@pytest.mark.parametrize(
    "language", ["en", "de", "it", "es", "pt", "fr", "nl", "cs", "ru", "ar", "ko", "zh-hans", "no", "xx"]
)
def test_every_row_of_the_catalog_is_a_query(language):
    queries = [query for measure in catalog(language).values() for query in (measure.query, measure.whole) if query]
    assert len(set(map(parse, queries))) > 150


@pytest.mark.parametrize(
    ("language", "text", "sentences"),
    [
        (
            "en",
            "Mr. Li paid 3.50, e.g. today.Then he left... Why?!",
            "Mr. Li paid 3.50 , e.g. today .|Then he left ...|Why ? !",
        ),
        ("en", 'He said "no." "Don\'t," I said', 'He said " no . "|" Don\'t , " I said'),
        ("en", "Dear Ann\nWe were\nwrapped\n\nhere", "Dear Ann|We were wrapped|here"),
        ("it", "Bevo l'acqua. Un po' di più", "Bevo l' acqua .|Un po' di più"),
        ("zh", "我去了。你呢？", "我 去 了 。|你 呢 ？"),
        ("ar", "هل ذهبت؟ نعم، ذهبت.", "هل ذهبت ؟|نعم ، ذهبت ."),
    ],
)
def test_sentences_and_words_as_written(language, text, sentences):
    tokens = split(["", text, " \n"], language)
    forms = np.array([word.form for word in tokens.distinct_words()])[tokens.words]
    assert "|".join(map(" ".join, np.split(forms, np.cumsum(tokens.sentence_lengths)[:-1]))) == sentences
    assert tokens.text_sentences.tolist() == [0, sentences.count("|") + 1, 0]


@pytest.mark.parametrize(
    ("written", "meant", "slip"),
    [
        ("fur", "für", ("accent", "u-for-ü")),
        ("diferent", "different", ("undoubled", "")),
        ("untill", "until", ("doubled", "")),
        ("diffrent", "different", ("missing vowel", "")),
        ("goverment", "government", ("missing consonant", "")),
        ("apartament", "apartment", ("extra vowel", "")),
        ("probrem", "problem", ("wrong consonant", "r-for-l")),
        ("freind", "friend", ("swapped", "")),
        ("tact", "cast", None),
    ],
)
def test_kinds_of_slip(written, meant, slip):
    assert slip_between(written, meant) == slip


def found(material, name):
    index, measure = material.written, catalog(material.language).get(name) or templated(name)
    return [index.words[word].form for word in index.tokens.words[material.matches(measure).starts]]


def test_misspellings_are_told_from_names_and_contractions():
    text = "The problem is her problem, because Zorbuvia doesn't see the probrem. Becuase, because."
    material = Material("en", [text])
    assert found(material, "misspellings") == ["probrem", "Becuase"]
    assert found(material, "slip:r-for-l") == ["probrem"]
    assert Material("en", ["yeh mera ghar hai aur woh tumhara"]).lacks({"dictionary"})


def test_corrections_by_kind_and_class():
    texts = ["Dog barks at to me in night", "No version here."]
    material = Material("en", texts, corrected=["The dog barks at me at night.", ""])
    assert found(material, "missing:function-words") == ["Dog"]
    assert found(material, "missing:PUNCT") == ["night"]
    assert len(found(material, "unnecessary-words") + found(material, "replaced-words")) == 2
    np.testing.assert_allclose(material.values(catalog("en")["missing-words"])[0], [2000 / 7, np.nan])
