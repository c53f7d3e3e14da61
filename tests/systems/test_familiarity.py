"""A text unlike any that a model was trained on gets no L1."""

import numpy as np
import pandas as pd
import pytest
from corpus_layouts import read

from firstlang.corpus.demo.generator import write_demo
from firstlang.systems.familiarity import EMPTY, NO_WORDS, OTHER_SCRIPT, UNLIKE, Familiarity

CASES = {
    "I am agree with this idea.": "",
    "When I was a child my family lived in a small town, and every summer we went to the mountains with our friends "
    "because my father thought that it is good for the health.": "",
    "Als ich ein Kind war, wohnte meine Familie in einer kleinen Stadt, und jeden Sommer fuhren wir mit unseren "
    "Freunden in die Berge, weil mein Vater das für gesund hielt.": UNLIKE,
    "Спасибо большое": OTHER_SCRIPT,
    "我们每年夏天都去山里。": OTHER_SCRIPT,
    "0123 4567 89, " * 9: NO_WORDS,
    " \n": EMPTY,
}


def test_the_reasons(tmp_path):
    write_demo(tmp_path)
    texts = read(tmp_path).table["text"].tolist()
    familiarity = Familiarity.fit(texts[:600], np.arange(600))
    assert familiarity.objections(list(CASES)) == list(CASES.values())
    assert not any(familiarity.objections(texts[600:]))


@pytest.fixture(scope="module")
def languages(corpora):
    return {
        "PELIC": read(corpora / "pelic/PELIC_subset.csv").table,
        "MERLIN German": read(corpora / "merlin", language="de").table,
        "MERLIN Italian": read(corpora / "merlin", language="it").table,
        "ALC": read(corpora / "alc/alc.csv").table,
        "Dakshina": read(corpora / "dakshina/dakshina.csv").table,
    }


def test_on_public_corpora_other_languages_get_no_l1_and_unseen_learners_keep_theirs(languages):
    for name, table in languages.items():
        authors = pd.factorize(table["author"].where(table["author"] != "", table["id"]))[0]
        unseen = authors % 3 == 0
        familiarity = Familiarity.fit(table["text"][~unseen].tolist(), authors[~unseen])
        assert np.mean(list(map(bool, familiarity.objections(table["text"][unseen].tolist())))) <= 0.01, name
        for other, theirs in languages.items():
            long = [text for text in theirs["text"] if len(text.split()) >= 30]
            if other != name:
                assert np.mean(list(map(bool, familiarity.objections(long)))) >= 0.99, (name, other)
