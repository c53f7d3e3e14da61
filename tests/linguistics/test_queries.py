"""The query language, against Python's regular expressions and literal loops over gold trees."""

import re

import pytest
from helpers import tokens_of
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from treebanks import treebank

from firstlang.errors import UserError
from firstlang.linguistics.queries.index import Index
from firstlang.linguistics.queries.matching import find
from firstlang.linguistics.queries.parsing import parse
from firstlang.tagging.splitting import split


def matches(query, text):
    index = Index(split([text], "en"))
    forms = [index.words[word].form for word in index.tokens.words]
    return [" ".join(forms[start:end]) for start, end in zip(*find(parse(query), index), strict=True)]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ('"the"', ["The", "the"]),
        ('"the"%C', ["the"]),
        ('[word="(?-i)T.*"]', ["The"]),
        ("[word='cafe'%d]", ["café"]),
        ("[word=“caf.”]", ["café"]),
        ('[word=="."]', [".", "."]),
        ('"it\'s"', ["it’s"]),
        ('"the" []{0,2} "cat|dog"', ["The cat", "the big old dog"]),
        ('"the" []* "\\." </s> within s;', ["The cat saw the big old dog ."]),
        ('<s> [word!="the" & !(word="x" | word="y")]', ["Now"]),
        ('"\\." "now"', []),
        ('("big" | "old")+ "dog"', ["big old dog"]),
    ],
)
def test_examples(query, expected):
    assert matches(query, "The cat saw the big old dog. Now it’s in a café.") == expected


ATOMS = {'"a"': "a", '[word="b"]': "b", '[word!="a"]': "[bc]", '"a|c"': "[ac]", "[]": "[abc]", "<s>": "(?<![abc])"}
ATOMS["</s>"] = "(?![abc])"


def grown(parts):
    repeats = st.sampled_from(["?", "*", "+", "{2}", "{0,2}", "{1,}"])
    return st.one_of(
        st.tuples(parts, repeats).map(lambda own: tuple(f"({side}){own[1]}" for side in own[0])),
        st.tuples(parts, parts).map(lambda own: (f"{own[0][0]} {own[1][0]}", own[0][1] + own[1][1])),
        st.tuples(parts, parts).map(lambda own: tuple(f"({one}|{two})" for one, two in zip(*own, strict=True))),
    )


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.recursive(st.sampled_from(list(ATOMS.items())), grown, max_leaves=5),
    st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=4),
)
def test_matches_are_the_shortest_from_each_start_and_none_lies_in_another(pair, sentences):
    query, pattern = pair

    def fits(sentence, start, end):
        return re.compile(f"(?:{pattern})(?=.{{{len(sentence) - end}}}$)").match(sentence, start)

    try:
        parsed = parse(query)
    except UserError as error:
        assume("no word at all" not in str(error) and "repeats come to" not in str(error))
        raise
    expected, before = [], 0
    for sentence in sentences:
        for start in range(len(sentence)):
            end = next((end for end in range(start + 1, len(sentence) + 1) if fits(sentence, start, end)), None)
            if end and (not expected or before + end > expected[-1][1]):
                expected.append((before + start, before + end))
        before += len(sentence)
    tokens = tokens_of([[" ".join(f"{letter}/_/_/_" for letter in sentence) for sentence in sentences]])
    assert list(zip(*find(parsed, Index(tokens)), strict=True)) == expected


PIECES = [
    "[",
    "]",
    "(",
    ")",
    '"',
    "'",
    "a",
    "word",
    "head",
    ".",
    "has",
    "=",
    "!",
    "&",
    "|",
    "*",
    "{",
    "}",
    "2",
    ",",
    "%C",
]


@settings(derandomize=True, deadline=None, max_examples=500)
@given(st.lists(st.sampled_from([*PIECES, " ", "\n", "<s>", "\\", '[pos="X"]']) | st.text(max_size=2), max_size=12))
def test_any_text_is_a_query_or_gets_one_line_with_a_place(pieces):
    try:
        parse("".join(pieces))
    except UserError as error:
        assert re.fullmatch(r"Query .*▶.* at character \d+: .+[.?]", str(error))


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ('[lemma="be" [pos="X"]', '"be" ▶[pos="X"] at character 13: expected &, | or ]'),
        ('[lema="be"]', "did you mean 'lemma'?"),
        ("[lemma=be]", "between two quotes"),
        ('"?"', "no regular expression"),
        ("[]*", "no word at all"),
        ('"a"{3,2}', "smaller number"),
        ("(" * 500, "nested too deeply"),
        ('(("a"{99}){99}){99}', "repeats come to"),
        ('[missing="DET" & pos="NOUN"]', "only with words"),
    ],
)
def test_a_bad_query_says_why(query, words):
    with pytest.raises(UserError, match=re.escape(words)):
        parse(query)


def test_a_gap_in_a_huge_sentence_takes_little_memory():
    assert len(matches('"a" []* "c"', "a b " * 10_000 + "c")) == 1


LOOPS = {
    '[lemma="be|sein" & pos!="AUX"]': lambda w: w.lemma.lower() in ("be", "sein") and w.pos != "AUX",
    '[tag="V.*" | xpos="ART"]': lambda w: w.tag[0] == "V" or w.tag == "ART",
    '[feats="Number=Plur" & Case!="Nom"]': lambda w: w.feats.get("Number") == "Plur" and w.feats.get("Case") != "Nom",
    '[PronType="Rel"]': lambda w: "Rel" in w.feats.get("PronType", ""),
    '[deprel="obj" & side="before"]': lambda w: w.relation == "obj" and w.place < w.head.place,
    '[head.pos="NOUN" & head_relation="obj"]': lambda w: w.head and (w.head.pos, w.head.relation) == ("NOUN", "obj"),
    '[head(head.relation="root")]': lambda w: w.head and w.head.head and w.head.head.relation == "root",
    '[has(pos="DET" | has(pos="ADP"))]': lambda w: any(
        one.pos == "DET" or any(two.pos == "ADP" for two in one.dependents) for one in w.dependents
    ),
    "[Number!=head.Number]": lambda w: (
        w.head and len({w.feats.get("Number"), w.head.feats.get("Number")} - {None}) == 2
    ),
}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("query", LOOPS)
def test_a_query_equals_a_loop_over_gold_trees(language, query):
    tokens, texts = treebank(language)
    words = [word for text in texts for sentence in text for word in sentence]
    expected = [place for place, word in enumerate(words) if LOOPS[query](word)]
    assert find(parse(query), Index(tokens)).starts.tolist() == expected != []
