"""CUNI's tables about features: 2, 3 and 12."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from firstlang.arrays import indicators
from firstlang.evaluation.run import Run
from firstlang.patterns.catalog import CUNI_PATTERNS
from firstlang.patterns.documents import Documents
from firstlang.patterns.features import Features
from firstlang.patterns.tag_layers import TOKEN_KINDS
from firstlang.report.papers import published
from firstlang.report.papers.common import with_published
from firstlang.report.table import Table, records, whole
from firstlang.selection.basic import Basic
from firstlang.tagging.tokens import Tokens

# The paper's example, with the paper's tags.
SENTENCE = (
    "You/you/PRP are/be/VBP not/not/RB able/able/JJ to/to/TO see/see/VB things/thing/NNS in/in/IN a/a/DT big/big/JJ "
    "picture/picture/NN ././."
)
DESCRIPTIONS = {
    "l": "1- to 3-grams of lemmas",
    "n": "1- to 3-grams of words",
    "p": "1- to 3-grams of function words and tags",
    "s1": "skipgrams within four words",
    "s2": "skipgrams within five words",
    "sp": "as p, with noun, verb and adjective tags cut short",
    "a": "relative frequency of tags and function words",
    "r": "relative frequency of tags",
}


def example_features() -> Table:
    words = [word.split("/") for word in SENTENCE.split()]
    inventory = "\n".join(f"{form}\t{lemma}\t_\t{tag}\t_" for form, lemma, tag in words)
    sentence = Documents("en", tokens=Tokens(inventory, np.arange(len(words)), np.array([len(words)]), np.array([1])))
    found, rows = [], []
    for pattern in CUNI_PATTERNS:
        features = sentence.features(pattern)
        values = dict(
            zip(sentence.names(pattern, features.keys), features.matrix.toarray()[0].astype(float), strict=True)
        )
        names = sorted(values, key=lambda name: (name.count(" "), name))
        found += [(pattern, name, values[name]) for name in names]
        examples = [name for name in published.CUNI_2.get(pattern, []) if name in values]
        examples += [name for name in names[::-4] if name not in examples][: max(3 - len(examples), 0)]
        rows.append([pattern, DESCRIPTIONS[pattern], len(names), "; ".join(examples)])
    return Table(
        'CUNI Table 2. The feature family, on the paper\'s sentence "You are not able to see things in a big picture."',
        pd.DataFrame(found, columns=["pattern", "feature", "value"]),
        ["Pattern", "Description", "Features", "Examples"],
        rows,
        ["Tags stand in angle brackets. The CSV lists every feature."],
    )


def feature_counts(run: Run, patterns: Iterable[tuple[str, Features]], basic: Basic) -> Table:
    rows, sizes = run.design.partitions("all")[0].train, {}
    for name, features in patterns:
        counts = basic.fit(features.matrix[rows], run.design.labels[rows]).sizes_
        sizes[name] = counts if CUNI_PATTERNS[name].filtered else counts[[0, 0, 0]]
    columns = {"initial": "initial", "after_df": "after df", "after_gain": "after IG"}
    table = Table(
        "CUNI Table 3. Each pattern's features before and after basic filtering, in the texts outside the test split.",
        pd.DataFrame([(name, *counts) for name, counts in sizes.items()], columns=["pattern", *columns]),
        ["Pattern", "Initial", "After df", "After IG"],
        [[name, *map(whole, counts)] for name, counts in sizes.items()],
    )
    return with_published(table, run, "cuni", published.CUNI_3, columns, percents=False)


def sentence_counts(run: Run, documents: Documents) -> Table:
    assert documents.tokens is not None
    design, features = run.design, documents.features("c")
    train = np.flatnonzero(design.splits == "train")
    sentences = indicators(design.labels[train], len(design.classes)) * documents.tokens.text_sentences[train, None]
    present = sentences.sum(0) > 0
    means = pd.DataFrame(
        sentences[:, present].T @ features.matrix[train] / sentences[:, present].sum(0)[:, None],
        np.array(design.classes)[present],
        documents.names("c", features.keys),
    )
    columns = {"lowest": "lowest", "lowest_l1": "L1", "highest": "highest", "highest_l1": "L1"}
    extremes = {kind: (own.min(), own.idxmin(), own.max(), own.idxmax()) for kind, own in means.items()}
    data = pd.DataFrame([(kind, *extremes.get(kind, [None] * 4)) for kind in TOKEN_KINDS], columns=["count", *columns])
    absent = [kind for kind in TOKEN_KINDS if kind not in extremes]
    table = Table(
        "CUNI Table 12. Counts per sentence in the train split: the L1s with the lowest and the highest.",
        data,
        ["Per sentence", "Lowest", "Highest"],
        [
            [
                row["count"],
                *(
                    "" if row["count"] in absent else f"{row[end]:.2f} ({row[end + '_l1']})"
                    for end in ("lowest", "highest")
                ),
            ]
            for row in records(data)
        ],
        [f"The tags mark no {' and no '.join(absent)}, so that is empty."] if absent else [],
    )
    return with_published(table, run, "cuni", published.CUNI_12, columns, percents=False)
