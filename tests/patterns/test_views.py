"""The views of raw text."""

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from firstlang.patterns.catalog import PATTERNS, STACK_VIEWS
from firstlang.patterns.documents import Documents
from firstlang.patterns.places import places
from firstlang.patterns.views import LAYERS

texts = st.lists(st.text("aAbİß1 한\n\t.,'字のก\u0e34क\u093f😀\0", max_size=20), max_size=5)
quick = settings(derandomize=True, deadline=None, max_examples=40)


def symbols(name, texts):
    layer = LAYERS[name](texts)
    parts = np.split(layer.symbols[0], np.cumsum(layer.text_lengths))[:-1]
    return [[layer.names[code] for code in part] for part in parts]


@pytest.mark.parametrize(
    "layer, text, expected",
    [
        ("words", "It's  Größer!", "it|'|s|größer|!"),
        ("cased-words", "It's हिन्दी", "It|'|s|हिन्दी"),
        ("tokens", "Ok我是学生。 กิน हिन्दी", "ok|我|是|学|生|。|กิ|น|हिन्दी"),
        ("chars", "A \n b", "A| |b"),
        ("letters", "A\nb\n", " |a| |b| "),
        ("cased-letters", "A\nb\n", " |A|\n|b| "),
        ("skeleton", "The Germans walked in.", "The|X…ns|…ed|in|."),
        ("frame", "When Germans walk in.", "when|…|walk|in|."),
        ("consonants", "Été कि", " |V|t|V| |क|V| "),
        ("layout", "Hello ,US  12\nété", " |X|x| |,|X|X| | |0|0|\n|x| "),
    ],
)
def test_examples(layer, text, expected):
    assert symbols(layer, [text]) == [expected.split("|")]


@quick
@given(texts)
def test_layers_match_regular_expressions(texts):
    assert symbols("cased-words", texts) == [regex.findall(r"\w+|\S", text) for text in texts]
    layouts = [regex.sub(r"\p{Lu}", "X", regex.sub(r"[\p{Ll}\p{Lo}\p{M}]+", "x", text.strip())) for text in texts]
    assert symbols("layout", texts) == [list(layout and f" {layout} ".replace("1", "0")) for layout in layouts]


@quick
@given(texts)
def test_a_texts_features_depend_on_it_alone(texts):
    together = Documents("en", texts)
    for view in STACK_VIEWS:
        features = together.features(view)
        assert features.matrix.shape[0] == len(texts)
        for text, row in zip(texts, features.matrix.toarray(), strict=True):
            assert features.keys[row > 0].tolist() == Documents("en", [text]).features(view).keys.tolist()


def test_a_very_large_alphabet_and_a_lone_surrogate():
    texts = ["".join(map(chr, range(0x20000, 0x20000 + 40_000))), "a\ud800", *["b"] * 300]
    assert symbols("chars", texts) == [list(text) for text in texts]


def test_hangul_is_read_letter_by_letter_but_not_by_a_model_of_format_1():
    def shared(spells_out):
        """Both end in -ㅂ니다, which no syllable shows."""
        return (Documents("ko", ["갑니다.", "봅니다!"], {}, spells_out).features("chars-4").matrix.sum(0) == 2).sum()

    assert (shared(True), shared(False)) == (2, 0)


@quick
@given(texts)
def test_every_symbol_has_its_place_in_the_text(texts):
    documents = Documents("en", texts)
    for pattern in (pattern for pattern in PATTERNS.values() if pattern.source == "text"):
        layer = documents.layer(pattern)
        owners = np.repeat(np.arange(len(texts)), layer.text_lengths)
        for text, place, code in zip(owners, places(documents, pattern), layer.symbols[0], strict=True):
            if layer.names[code][:1] in ("b", "字", "😀"):
                assert texts[text][place] == layer.names[code][0]
