"""What can be learned from one corpus and scored on another."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.component import storable
from firstlang.corpus.corpus import Corpus, folded, writers
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.names import some
from firstlang.errors import UserError
from firstlang.evaluation.intervals import Resampling, Score
from firstlang.evaluation.scores import MAJORITY, score
from firstlang.systems.familiarity import EMPTY, Familiarity
from firstlang.systems.predictions import NO_LABEL, Predictions


@storable("match")
@dataclass(frozen=True)
class Match:
    """Two corpora, each cut to the L1s that both have."""

    training_rows: Array  # of this corpus
    # For each row of the other: its id, its writer, and its label here. That is NO_LABEL if it is not to be scored.
    ids: Array
    authors: Array
    labels: Array
    left_out: int


def match(
    corpus: Corpus,
    design: StudyDesign,
    other: Corpus,
    spellings: Mapping[str, str],
    groups: Mapping[str, Sequence[str]],
) -> Match:
    """The other's labels are respelt, and then grouped as this one's are. A text that both hold is not scored."""
    rows = design.training_rows
    known = {folded(design.classes[label]): int(label) for label in np.unique(design.labels[rows])}
    ours = some((design.classes[label] for label in known.values()), 20)
    known |= {folded(l1): known[folded(group)] for group, own in groups.items() if folded(group) in known for l1 in own}
    for theirs, spelling in spellings.items():
        if folded(spelling) not in known:
            raise UserError(f"Setting transfer: '{theirs}' maps to '{spelling}'; map it to one of {ours}.")
    known |= {folded(theirs): known[folded(spelling)] for theirs, spelling in spellings.items()}
    labels = np.array([known.get(folded(label), NO_LABEL) for label in other.table["l1"]])
    labels[other.table["text"].map(folded).isin(set(map(folded, corpus.table["text"].iloc[rows])))] = NO_LABEL
    shared = np.unique(labels[labels != NO_LABEL])
    if len(shared) < 2:
        raise UserError(
            f"{other.info.path} has new texts for {len(shared)} of this corpus's L1s ({ours}), and two are needed. "
            f"Map its labels ({some(sorted(set(other.table['l1'])), 20)}) under transfer.NAME.labels."
        )
    left_out = int((labels == NO_LABEL).sum()) + len(other.left_out)
    ids, authors = np.array(other.table["id"].tolist()), writers(other.table).factorize()[0]
    return Match(rows[np.isin(design.labels[rows], shared)], ids, authors, labels, left_out)


def refuse_other_language(other: Corpus, familiarity: Familiarity) -> None:
    texts = other.table["text"][:: len(other.table) // 1000 + 1].tolist()
    unlike = np.mean([objection not in ("", EMPTY) for objection in familiarity.objections(texts)])
    if unlike > 0.5:
        raise UserError(
            f"{other.info.path}: {unlike:.0%} of its texts are unlike those of this corpus, and seem to be in another "
            "language. Take it out of transfer, or set tagger.check_language to false to score them all the same."
        )


def transfer_scores(
    matches: Mapping[str, Match], predictions: Mapping[tuple[str, str], Predictions], resampling: Resampling
) -> pd.DataFrame:
    """`predictions` is by system and corpus. The baseline is the commonest L1 among the scored texts."""
    rows = []
    for name, matched in matches.items():
        found = {system: own for (system, corpus), own in predictions.items() if corpus == name}
        truth = Predictions(np.arange(len(matched.labels)), matched.labels, matched.labels)
        found[MAJORITY] = truth.labelled().best_constant()
        for system, own in found.items():
            row = {"other_corpus": name, "system": system, "l1s": len(set(own.labels)), "left_out": matched.left_out}
            rows.append(row | score(own, matched.authors, resampling))
    return pd.DataFrame(rows, columns=["other_corpus", "system", "l1s", "left_out", "texts", *Score._fields])
