"""The features that set each L1 apart, among texts of the same prompt, level and length."""

from collections.abc import Hashable, Iterator

import numpy as np
import pandas as pd
import regex
from scipy import sparse

from firstlang.arrays import Array, Matrix
from firstlang.linguistics.contrasts import Comparison, consistency, q_values
from firstlang.linguistics.sample import Sample
from firstlang.patterns.catalog import PATTERNS
from firstlang.patterns.documents import Documents
from firstlang.selection.basic import document_frequency
from firstlang.settings import Markers
from firstlang.tagging.tokens import Tokens

MOSTLY_COPIED = 0.25  # a feature is not tested if this share of its texts have it in a copied passage
CANDIDATES_PER_PLACE = 10  # for each place in an L1's list, this many features are tested in full
SENTENCE_END = regex.compile(r"(?<=[.!?])\s+|(?<=[。！？])|\n")
TAG = regex.compile(r"<\S+>")
COLUMNS = [
    *("pattern", "l1", "feature", "rate", "rate_elsewhere", "writers", "writers_elsewhere"),
    *("effect", "effect_low", "effect_high", "size", "q", "across_prompts", "same_as", "example"),
]


def find_markers(
    pattern: str, documents: Documents, copied: Documents, shown: Documents, sample: Sample, settings: Markers
) -> pd.DataFrame:
    """List each L1's strongest markers that pass the false discovery rate. A negative effect is an avoided feature.

    `copied` has each text's passages from a task sheet. Features are named and quoted from `shown`, the documents
    without their personal details. The last column has each feature's presence in the sample's texts.
    """
    rows, rate = sample.rows, settings.false_discovery_rate
    for own in (documents, copied, shown):
        own.keep_layers_of([pattern])
    comparison = sample.comparison(rows, documents.layer(PATTERNS[pattern]).text_lengths)
    values, keys = _shared_features(pattern, documents, copied, sample, comparison)
    tested = list(_test_each_l1(values, sample, comparison, CANDIDATES_PER_PLACE * settings.top))
    if not tested:
        return pd.DataFrame(columns=[*COLUMNS, "presence"])
    found = pd.concat(tested, ignore_index=True)
    found = found[found["p"] <= rate].sort_values(["label", "p"], kind="stable")
    found["key"] = keys[found["column"].to_numpy()]
    found["feature"] = shown.names(pattern, found["key"].to_numpy())
    # This comes before the correction, or discoveries that nobody sees would let false ones through.
    found = found.loc[[place for _, own in found.groupby("label") for place in _worth_listing(own["feature"])]]
    found["q"] = q_values(found["p"].to_numpy(), len(keys) * len(tested))
    found = found[found["q"] <= rate].groupby("label").head(settings.top).copy()
    found["pattern"], found["l1"] = pattern, [sample.l1_names[label] for label in found["label"]]
    found["example"] = found["same_as"] = ""
    found["presence"] = list(values[:, found["column"].to_numpy()].toarray().T)
    if settings.examples:
        places = zip(rows[found["first_use"].to_numpy()].tolist(), found["key"].to_numpy(), strict=True)
        found["example"] = [_example(pattern, shown, row, key) for row, key in places]
        found.loc[found["writers"] == 0, "example"] = ""
    return found[[*COLUMNS, "presence"]].reset_index(drop=True)


def _shared_features(
    pattern: str, documents: Documents, copied: Documents, sample: Sample, comparison: Comparison
) -> tuple[Matrix, Array]:
    """Return the values in the sample's rows, and the keys, of the features that several writers use of themselves."""
    features, fewest = documents.features(pattern), sample.fewest_writers
    features.matrix = features.matrix[sample.rows]
    features = features.columns(np.flatnonzero(document_frequency(features.matrix) >= fewest))
    in_copies = document_frequency(copied.features(pattern).aligned(features.keys)[sample.rows])
    is_own = in_copies < MOSTLY_COPIED * document_frequency(features.matrix)
    writers = document_frequency(sparse.csr_array(comparison.authors, dtype=bool) @ features.matrix)
    features = features.columns(np.flatnonzero((writers >= fewest) & is_own))
    features.matrix = features.matrix.tocsc()  # while it is binary, and so smallest
    return sparse.csc_array(features.matrix, dtype=np.float32), features.keys


def _test_each_l1(values: Matrix, sample: Sample, comparison: Comparison, candidates: int) -> Iterator[pd.DataFrame]:
    """Screen all the features with one sparse product for each L1, and test the most promising in full."""
    labels, prompts = sample.labels[sample.rows], sample.prompts[sample.rows]
    rates = values.sum(0) / len(labels)
    deviations = np.sqrt(np.maximum(rates * (1 - rates), 1e-12))
    for label in np.unique(labels) if values.shape[1] else ():
        member = labels == label
        if (surprise := comparison.surprise(member)) is None:
            continue
        promise = np.abs(values.T @ surprise[:, 0].astype(np.float32)) / deviations * (deviations > 1e-5)
        columns = np.argsort(-promise, kind="stable")[:candidates]
        chosen = values[:, columns].toarray(order="C")
        effect, low, high, p, _ = comparison.contrast(member, residuals := comparison.residuals(chosen))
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
                "size": effect / deviations[columns],
                "p": p,
                "across_prompts": consistency(surprise, residuals, prompts, sample.prompt_names),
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
