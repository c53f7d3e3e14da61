"""Count the copies, near-copies and writers that stand on both sides of a split or a fold."""

import numpy as np
import pandas as pd

from firstlang.arrays import Array, run_starts
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.folds.duplicates import copies, near_copies


def mixed(families: Array, sides: Array) -> Array:
    """Mark each text whose family stands on more than one side."""
    codes = np.unique(sides, return_inverse=True)[1]
    order = np.lexsort((codes, families))
    crossing = ~run_starts(families[order]) & run_starts(codes[order])
    return np.isin(families, families[order][crossing])


def count_overlap(corpus: Corpus, design: StudyDesign) -> pd.DataFrame:
    """Count the texts that have a duplicate, a near-duplicate or their author elsewhere. NA means "cannot tell"."""
    texts = corpus.table["text"].tolist()
    same = copies(texts)
    similar = near_copies(texts, same)
    # Near-duplicates are families of two or more different texts; a text that has only exact copies is not one.
    similar = np.where(mixed(similar, same), similar, len(texts) + np.arange(len(texts)))
    folds = design.folds["cv"]
    has_split, rows = len(np.unique(design.splits)) > 1, []
    for kind, families in (("duplicates", same), ("near-duplicates", similar), ("authors", design.authors)):
        known = kind != "authors" or corpus.info.has_authors
        rows.append(
            {
                "kind": kind,
                "texts": (np.bincount(families)[families] > 1).sum() if known else None,
                "across_split": mixed(families, design.splits).sum() if known and has_split else None,
                "across_folds": mixed(families[folds != ""], folds[folds != ""]).sum() if known else None,
            }
        )
    return pd.DataFrame(rows).astype(dict.fromkeys(("texts", "across_split", "across_folds"), "Int64"))
