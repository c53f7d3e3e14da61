"""The features that set each L1 apart, among texts of the same prompt, level and length."""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd
import regex
from scipy import sparse

from firstlang.arrays import Array, Matrix, indicators
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.folds.duplicates import copies
from firstlang.linguistics.contrasts import Comparison, q_values
from firstlang.patterns.catalog import PATTERNS
from firstlang.patterns.documents import Documents
from firstlang.settings import Markers
from firstlang.tagging.tokens import Tokens

# A feature is tested if one writer in 25 uses it, within these limits. A rarer one could be a quotation, and would
# seldom pass while making the correction harsher for all the others.
FEWEST_WRITERS = (5, 20)
CANDIDATES_PER_PLACE = 10  # for each place in an L1's list, this many features are tested in full
SENTENCE_END = regex.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
TAG = regex.compile(r"<\S+>")
COLUMNS = [
    *("pattern", "l1", "feature", "rate", "rate_elsewhere", "writers", "writers_elsewhere"),
    *("effect", "effect_low", "effect_high", "q", "example"),
]


def find_markers(
    pattern: str, documents: Documents, corpus: Corpus, design: StudyDesign, settings: Markers, shown: Documents
) -> pd.DataFrame:
    """List each L1's strongest markers that pass the false discovery rate. A negative effect is an avoided feature.

    Features are named and quoted from `shown`, the same documents without their personal details.
    """
    rows = np.flatnonzero(design.splits != "test")
    rows = np.sort(rows[np.unique(copies(corpus.table["text"].iloc[rows].tolist()), return_index=True)[1]])
    texts = corpus.table.iloc[rows]
    strata = texts.groupby(["prompt", "proficiency"]).ngroup().to_numpy()
    comparison = Comparison(strata, documents.layer(PATTERNS[pattern]).text_lengths[rows], design.authors[rows])
    values, keys = _shared_features(pattern, documents, rows, comparison)
    tested = list(_test_each_l1(values, design.labels[rows], comparison, CANDIDATES_PER_PLACE * settings.top))
    if not tested:
        return pd.DataFrame(columns=COLUMNS)
    found = pd.concat(tested, ignore_index=True)
    found = found[found["p"] <= settings.false_discovery_rate].sort_values(["label", "p"], kind="stable")
    found["key"] = keys[found["column"].to_numpy()]
    found["feature"] = shown.names(pattern, found["key"].to_numpy())
    # This comes before the correction, or discoveries that nobody sees would let false ones through.
    found = found.loc[[place for _, own in found.groupby("label") for place in _worth_listing(own["feature"])]]
    found["q"] = q_values(found["p"].to_numpy(), len(keys) * len(tested))
    found = found[found["q"] <= settings.false_discovery_rate].groupby("label").head(settings.top).copy()
    found["pattern"], found["l1"] = pattern, [design.classes[label] for label in found["label"]]
    found["example"] = ""
    if settings.examples:
        places = zip(rows[found["first_use"].to_numpy()].tolist(), found["key"].to_numpy(), strict=True)
        found["example"] = [_example(pattern, shown, row, key) for row, key in places]
        found.loc[found["writers"] == 0, "example"] = ""
    return found[COLUMNS].reset_index(drop=True)


def _shared_features(pattern: str, documents: Documents, rows: Array, comparison: Comparison) -> tuple[Matrix, Array]:
    """Return the values in these rows, and the keys, of the features that several writers use."""
    features = documents.features(pattern)
    values = features.matrix[rows]
    fewest = np.clip(comparison.authors.shape[0] // 25, *FEWEST_WRITERS)
    frequent = np.flatnonzero(np.bincount(values.indices, minlength=len(features.keys)) >= fewest)
    values = sparse.csc_array(values[:, frequent], dtype=np.float32)
    shared = np.flatnonzero(((comparison.authors @ values) > 0).sum(0) >= fewest)
    return values[:, shared], features.keys[frequent[shared]]


def _test_each_l1(values: Matrix, labels: Array, comparison: Comparison, candidates: int) -> Iterator[pd.DataFrame]:
    """Screen all the features with one sparse product for each L1, and test the most promising in full."""
    n = len(labels)
    deviations = np.sqrt(np.maximum(values.power(2).sum(0) / n - (values.sum(0) / n) ** 2, 1e-12))
    surprises = comparison.residuals(indicators(labels, labels.max() + 1).astype(float))
    for label, surprise in enumerate(surprises.T):
        # An L1 that shares no prompt and level with another cannot be compared.
        if (surprise**2).sum() < 1e-6 or not values.shape[1]:
            continue
        promise = np.abs(values.T @ surprise.astype(np.float32)) / deviations * (deviations > 1e-5)
        columns = np.argsort(-promise, kind="stable")[:candidates]
        chosen, member = values[:, columns].toarray(order="C"), labels == label
        effect, low, high, p = comparison.contrast(member, chosen)
        own = chosen * member[:, None]
        yield pd.DataFrame(
            {
                "label": label,
                "column": columns,
                "rate": own.sum(0, float) / member.sum(),
                "rate_elsewhere": chosen[~member].mean(0, float),
                "writers": (comparison.authors @ own > 0).sum(0),
                "writers_elsewhere": (comparison.authors @ (chosen - own) > 0).sum(0),
                "first_use": (own > 0).argmax(0),
                "effect": effect,
                "effect_low": low,
                "effect_high": high,
                "p": p,
            }
        )


def _worth_listing(features: "pd.Series[str]") -> list[Hashable]:
    """Leave out names and numbers, which say where and when a text was written, and echoes of a stronger feature."""
    kept: dict[Hashable, str] = {}
    for place, feature in features.items():
        words, spaced = TAG.sub("", feature), f" {feature} "
        echoes = any(spaced in stronger or stronger in spaced for stronger in kept.values())
        if not (not feature or echoes or any(map(str.isdigit, words))):
            kept[place] = spaced
    return list(kept)


def _example(pattern: str, documents: Documents, row: int, key: np.uint64) -> str:
    """Return the first sentence of a text that has the feature, or nothing if it spans two."""
    source = PATTERNS[pattern].source
    if PATTERNS[pattern].is_from_tokens:
        text = documents.annotations[source].take(np.array([row]))
        words = text.distinct_words()
        pieces = np.split(text.words, np.cumsum(text.sentence_lengths)[:-1])
        apart = Tokens(text.inventory, text.words, text.sentence_lengths, np.ones(len(pieces), np.int32))
        sentences = Documents(
            documents.language, [" ".join(words[n].form for n in piece) for piece in pieces], {source: apart}
        )
    else:
        sentences = Documents(documents.language, SENTENCE_END.split(documents.texts[row]))
    holders = sentences.features(pattern).aligned(np.array([key], np.uint64)).nonzero()[0]
    return sentences.texts[holders[0]].strip() if len(holders) else ""
