"""What can be learned from one corpus and scored on another."""

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.corpus.corpus import Corpus, folded
from firstlang.corpus.folds.design import Design
from firstlang.errors import UserError


def shared_rows(corpus: Corpus, design: Design, other: Corpus, spellings: dict[str, str]) -> tuple[Array, pd.DataFrame]:
    """Return this corpus's training rows, and the other's table, each cut to the L1s that both have.

    The other's labels are respelt as this one's. A text that both corpora hold is not scored.
    """
    rows, path = design.partitions("all")[0].train, other.info.path
    known = {folded(design.classes[label]): design.classes[label] for label in np.unique(design.labels[rows])}
    for theirs, ours in spellings.items():
        if folded(ours) not in known:
            raise UserError(
                f"Setting transfer: '{theirs}' maps to '{ours}'; map it to one of {', '.join(known.values())}."
            )
    respelt = known | {folded(theirs): known[folded(ours)] for theirs, ours in spellings.items()}
    table = other.table.assign(l1=[respelt.get(folded(label), "") for label in other.table["l1"]])
    trained_on = set(map(folded, corpus.table["text"].iloc[rows]))
    table = table[(table["l1"] != "") & ~table["text"].map(folded).isin(trained_on)]
    shared = sorted(set(table["l1"]))
    if len(shared) < 2:
        raise UserError(
            f"{path} has new texts for {len(shared)} of this corpus's L1s ({', '.join(known.values())}), and two are "
            f"needed. Map its labels ({', '.join(sorted(set(other.table['l1']))[:20])}) under transfer.NAME.labels."
        )
    return rows[np.isin(design.labels[rows], [design.classes.index(label) for label in shared])], table
