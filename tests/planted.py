"""Small generated corpora, clean but for the one fault that a test plants."""

import numpy as np
import pandas as pd

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.making import make_design
from firstlang.corpus.info import COLUMNS, CorpusInfo
from firstlang.evaluation.findings import study_l1s
from firstlang.linguistics.measures.counting import Material
from firstlang.settings import load_settings

WORDS = (  # noqa: SIM905
    "the a of and to is that it for with on as was they we have this not but at by people time work school family "
    "friend think know want make good new small large often always never really very house street water food money "
    "book teacher lesson morning evening walk read write learn help find give take keep because when while after"
).split()
HABITS = ["moreover", "actually", "besides"]
L1S = ["Alpha", "Beta", "Gamma"]
TOPICS = ["bicycle", "garden", "music", "weather", "holiday", "cooking"]


def essays(seed, writers=150, each=2, habit=0.5, topic_follows_l1=False, places=None, quirks=False):
    """Each L1 has a favourite word. A text has its own L1's with chance `habit`, and each other's with chance 0.1."""
    random, rows = np.random.default_rng(seed), []
    for writer in range(writers):
        l1, level = writer % 3, random.choice(["low", "high"])
        quirk = ["".join(random.choice(list("bdfgklmnprstaeiou"), 7)) for _ in range(3)] if quirks else []
        for _ in range(each):
            prompt = l1 + 3 * random.integers(2) if topic_follows_l1 and random.random() < 0.9 else random.integers(6)
            words = [*random.choice(WORDS, random.integers(15, 30)), TOPICS[prompt], TOPICS[prompt], *quirk]
            words += [word for other, word in enumerate(HABITS) if random.random() < (habit if other == l1 else 0.1)]
            text = f"We {' '.join(random.permutation(words))}."
            if places:
                text += f" They live in {places[l1]} now."
            rows.append([f"t{len(rows)}", text, L1S[l1], f"w{writer}", f"p{prompt}", level, "train", ""])
    return pd.DataFrame(rows, columns=COLUMNS)


def designed(table, seed=0, folds=5):
    info = CorpusInfo("table", "planted", "en", has_authors=bool((table["author"] != "").any()))
    corpus = Corpus(table.reset_index(drop=True), pd.DataFrame(), info)
    return corpus, make_design(corpus, folds, 1, seed, None)


def profiles(table, tokens=None, queries=None, **markers):
    material, settings = (
        Material("en", table["text"].tolist(), tokens),
        load_settings({"markers.patterns": [], "markers": markers}),
    )
    return study_l1s(table.reset_index(drop=True), material, settings.markers, queries or {}, [])
