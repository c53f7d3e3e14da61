"""The parser against Stanza's public pipeline, learners' typing, and trees in CoNLL-U."""

import numpy as np
import pytest

from firstlang.annotation.annotator import Texts, annotate_all, prepare_all
from firstlang.settings import load_settings
from firstlang.tagging import fast_stanza
from firstlang.tagging.conllu import tokens_in
from firstlang.tagging.parser import LONGEST_TREE, Parser
from firstlang.tagging.pipeline import stanza
from firstlang.tagging.sources import COMPACT

TEXTS = [
    "My sister doesn't like the buses that run in our city, so she walks. Why not?",
    "why peoples cannot studing english in they're country the the of , , go went it it",
    "",
    "Hi",
]


@pytest.fixture(scope="module")
def annotators():
    return prepare_all(["trees"], load_settings(), Texts("en"))


def arcs(trees):
    heads = np.where(trees.head_offsets == 0, 0, trees.places_in_sentence() + trees.head_offsets + 1)
    return list(zip(heads.tolist(), (trees.relation_names[code] for code in trees.relations), strict=True))


@pytest.mark.parametrize("is_fast", [True, False])
def test_trees_are_those_of_the_public_pipeline(annotators, monkeypatch, is_fast):
    options = {"download_method": None, "logging_level": "ERROR", "depparse_resolve_head_constraints": False}
    nlp = stanza.Pipeline("en", dir=str(COMPACT), **options)
    expected = [(word.head, word.deprel) for text in TEXTS for word in nlp(text).iter_words()]
    if not is_fast:
        monkeypatch.setattr(fast_stanza.FastParser, "covers", lambda nlp: False)
    parser = Parser(COMPACT, "en")
    assert isinstance(parser._parse, fast_stanza.FastParser) == is_fast
    assert arcs(parser.parse(annotators["tags"].annotate(TEXTS, {}))) == expected


def test_a_long_sentence_is_parsed_in_pieces(annotators):
    tags = tokens_in(
        ["".join(f"{n}\tgo\tgo\tVERB\tVB\t_\t_\t_\t_\t_\n" for n in range(1, 2 * LONGEST_TREE + 2)) + "\n"]
    )
    assert tags.relations is None
    assert (annotators["trees"].annotate([""], {"tags": tags}).head_offsets == 0).sum() == 3


@pytest.mark.parametrize(
    ("text", "lemmas"),
    [
        ("Im tired and im late.", "I be tired and I be late ."),
        ("She doesn' t like snow.", "she do not like snow ."),
        ("The girls' ball fell.", "the girl 's ball fall ."),
        ("We can´t see why my uncle´s dog isn`t here.", "we can not see why my uncle 's dog be not here ."),
        ("We saw cows，pigs。They ran.", "we see cow , pig .|they run ."),
        ("I AM WRITING TO THEM.", "I be write to they ."),
        ("Is it a cup? No. Ann has one .", "be it a cup ?|no .|Ann have one ."),
    ],
)
def test_learners_typing(annotators, text, lemmas):
    tags = annotate_all(annotators, [text])["tags"]
    found = np.array([word.lemma for word in tags.distinct_words()])[tags.words]
    assert "|".join(map(" ".join, np.split(found, np.cumsum(tags.sentence_lengths)[:-1]))) == lemmas


def test_heads_in_conllu_are_found_by_their_ids():
    rows = [
        (1, "We", 4, "nsubj"),
        ("2-3", "x", "_", "_"),
        (4, "go", 0, "ROOT"),
        (6, "on", 4, "advmod"),
        (7, "!", 5, "punct"),
    ]
    lines = "".join(f"{n}\t{form}\t_\tX\t_\t_\t{head}\t{relation}\t_\t_\n" for n, form, head, relation in rows)
    assert arcs(tokens_in([lines + "\n"])) == [(2, "nsubj"), (0, "root"), (2, "advmod"), (0, "punct")]
