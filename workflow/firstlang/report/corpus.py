"""The tables that describe the corpus."""

import pandas as pd

from firstlang.corpus import summary
from firstlang.corpus.corpus import Corpus
from firstlang.report.names import l1_names
from firstlang.report.table import Table

HEADINGS = {"l1": "L1", "l1s": "L1s", "median_words": "Median words"}
HEADINGS |= {name: name.capitalize() for name in ("texts", "writers", "reason", "train", "dev", "test")}


def corpus_tables(corpus: Corpus) -> dict[str, Table]:
    left_out = summary.left_out_by_reason(corpus).drop(columns="ids")
    return {
        "corpus": _table(summary.texts_by_l1(corpus, with_total=True), "Texts and writers for each L1.", ""),
        "corpus-left-out": _table(left_out, "Texts that were left out.", "No text was left out."),
        **{
            f"corpus-{by}": _table(summary.l1_by(corpus, by), f"Texts by L1 and {by}.", f"The corpus records no {by}.")
            for by in ("proficiency", "prompt")
        },
    }


def _table(frame: pd.DataFrame, caption: str, if_empty: str) -> Table:
    frame = frame if len(frame.columns) else pd.DataFrame(columns=["l1"])
    names = l1_names(frame.iloc[:, 0])
    rows = [
        [names[first], *(f"{cell:,}" if isinstance(cell, int) else cell for cell in cells)]
        for first, *cells in frame.itertuples(index=False)
    ]
    return Table(caption, frame, [HEADINGS.get(name, name) for name in frame.columns], rows, [] if rows else [if_empty])
