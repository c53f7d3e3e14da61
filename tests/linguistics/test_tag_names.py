"""Tags, written out."""

from helpers import tokens_of

from firstlang.linguistics.tag_names import tag_names, written_out


def test_penns_tags_and_the_short_ones():
    names = tag_names(tokens_of([["the/the/DET/DT cats/cat/NOUN/NNS can/can/AUX/MD"]]), "en")
    assert written_out("<DT> <NNS> <MD>", names) == "[determiner] [plural noun] [modal]"
    assert written_out(r"the <N> \<N>", names) == r"the [noun] \<N>"


def test_another_tag_set_is_named_by_word_class():
    names = tag_names(tokens_of([["der/der/DET/ART Hund/Hund/NOUN/NN"]]), "de")
    assert written_out("<ART> <N>", names) == "[determiner ART] [noun]"
