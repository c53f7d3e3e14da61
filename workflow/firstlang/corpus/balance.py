"""Draw a sample in which every L1 has equally many texts for each value of some columns."""

from collections.abc import Sequence

import pandas as pd

from firstlang.arrays import hash_names
from firstlang.corpus.corpus import writers
from firstlang.corpus.names import name_key
from firstlang.errors import UserError
from firstlang.settings import Study


def outside_balance(table: pd.DataFrame, columns: "Sequence[pd.Series[str]]", study: Study, seed: int) -> pd.Index:
    """Return the rows that are not drawn. Each split is balanced alone, and over as many writers as it can be."""
    keys = [table["split"], *(column[table.index].map(name_key) for column in columns)]
    lots = hash_names([f"{seed} {name}" for name in table["id"]])  # so that the order of the rows plays no part
    texts = table[["l1", "split"]].assign(cell=table.groupby(keys).ngroup(), writer=writers(table), lot=lots)
    texts["turn"] = texts.sort_values("lot").groupby(["cell", "writer"]).cumcount()
    counts = pd.crosstab(texts["cell"], texts["l1"])
    # An L1 that a split lacks altogether sets no limit there.
    in_split = counts.groupby(texts.groupby("cell")["split"].first()).transform("sum") > 0
    places = texts.sort_values(["turn", "lot"]).groupby(["cell", "l1"]).cumcount()
    is_drawn = places[texts.index] < texts["cell"].map(counts.where(in_split).min(axis="columns"))
    learned = texts["split"] != "test"
    drawn = texts["writer"].where(is_drawn)[learned].groupby(texts["l1"]).nunique()
    if (drawn < study.min_writers).any():
        narrowest = (counts > 0).sum().idxmin()
        raise UserError(
            f"Setting study.balance: the L1s share so few values of {' and '.join(study.balance)} that only "
            f"{drawn.min()} writers of {drawn.idxmin()} would be left. Balance on fewer columns, or leave out an L1 "
            f"with few values, such as {narrowest}, with study.keep."
        )
    return texts.index[~is_drawn]
