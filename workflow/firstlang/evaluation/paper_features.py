"""What CUNI's Tables 2, 3 and 12 and its Figure 2 say of features."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import pandas as pd

from firstlang.arrays import Array, indicators
from firstlang.corpus.folds.design import StudyDesign
from firstlang.patterns.catalog import CUNI_PATTERNS, PATTERNS
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.patterns.tag_layers import TOKEN_KINDS
from firstlang.selection.basic import Basic
from firstlang.selection.information import class_counts, entropy, gain, mutual_information, ranking
from firstlang.tagging.tokens import Tokens

# The paper's example, with the paper's tags.
SENTENCE = (
    "You/you/PRP are/be/VBP not/not/RB able/able/JJ to/to/TO see/see/VB things/thing/NNS in/in/IN a/a/DT big/big/JJ "
    "picture/picture/NN ././."
)
SKETCHED_FEATURES = 6


class Information(NamedTuple):
    """In bits."""

    features: pd.DataFrame  # feature, entropy, gain
    shared: Array  # features by features: the mutual information of each pair
    of_l1: float


def example_features() -> pd.DataFrame:
    words = [word.split("/") for word in SENTENCE.split()]
    inventory = "\n".join(f"{form}\t{lemma}\t_\t{tag}\t_" for form, lemma, tag in words)
    tokens, rows = Tokens(inventory, np.arange(len(words)), np.array([len(words)]), np.array([1])), []
    for pattern in CUNI_PATTERNS:
        sentence = Documents("en", annotations={PATTERNS[pattern].source: tokens})
        features = sentence.features(pattern)
        named = zip(sentence.names(pattern, features.keys), features.matrix.toarray()[0].astype(float), strict=True)
        rows += [(pattern, name, value) for name, value in sorted(named, key=lambda own: (own[0].count(" "), own[0]))]
    return pd.DataFrame(rows, columns=["pattern", "feature", "value"])


def feature_counts(design: StudyDesign, patterns: Iterable[tuple[str, Features]], basic: Basic) -> pd.DataFrame:
    rows, found = design.training_rows, []
    for name, features in patterns:
        counts = basic.fit(features.matrix[rows], design.labels[rows]).sizes_
        found.append((name, *(counts if CUNI_PATTERNS[name].filtered else counts[[0, 0, 0]])))
    return pd.DataFrame(found, columns=["pattern", "initial", "after_df", "after_gain"])


def sentence_counts(design: StudyDesign, documents: Documents) -> pd.DataFrame:
    """For each kind of token, the L1s with the fewest and the most per sentence in the train split."""
    features, train = documents.features("c"), np.flatnonzero(design.splits == "train")
    text_sentences = documents.annotations[PATTERNS["c"].source].text_sentences
    sentences = indicators(design.labels[train], len(design.classes)) * text_sentences[train, None]  # texts by L1s
    present = sentences.sum(0) > 0
    means = pd.DataFrame(
        sentences[:, present].T @ features.matrix[train] / sentences[:, present].sum(0)[:, None],
        np.array(design.classes)[present],
        documents.names("c", features.keys),
    )
    extremes = {kind: (own.min(), own.idxmin(), own.max(), own.idxmax()) for kind, own in means.items()}
    rows = [(kind, *extremes.get(kind, [None] * 4)) for kind in TOKEN_KINDS]
    return pd.DataFrame(rows, columns=["count", "lowest", "lowest_l1", "highest", "highest_l1"])


def information(design: StudyDesign, pattern: str, features: Features, shown: Documents) -> Information:
    """Sketch the most informative features that the texts in `shown` can name."""
    matrix, labels = features.matrix[design.training_rows], design.labels[design.training_rows]
    counts, sizes = class_counts(matrix, labels)
    gains, names = gain(counts, sizes), np.array(shown.names(pattern, features.keys), object)
    order = ranking(gains)
    columns = order[names[order] != ""][:SKETCHED_FEATURES]
    texts, dense = counts.sum(0)[columns], matrix[:, columns].toarray().astype(int)
    entropies = entropy(np.stack([texts, len(labels) - texts]))
    shared = mutual_information(dense.T @ dense, texts[:, None], texts, len(labels)).clip(0)
    sketched = pd.DataFrame({"feature": names[columns], "entropy": entropies, "gain": gains[columns]})
    return Information(sketched, shared, float(entropy(sizes)))
