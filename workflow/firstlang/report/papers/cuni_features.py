"""CUNI's tables about features: 2, 3 and 12."""

import pandas as pd

from firstlang.corpus.info import CorpusInfo
from firstlang.report.papers import published
from firstlang.report.papers.beside import with_published
from firstlang.report.table import Table, records, whole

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


def example_table(features: pd.DataFrame) -> Table:
    rows = []
    for pattern, description in DESCRIPTIONS.items():
        names = features["feature"][features["pattern"] == pattern].tolist()
        examples = [name for name in published.CUNI_2.get(pattern, []) if name in names]
        examples += [name for name in names[::-4] if name not in examples][: max(3 - len(examples), 0)]
        rows.append([pattern, description, len(names), "; ".join(examples)])
    return Table(
        'CUNI Table 2. The feature family, on the paper\'s sentence "You are not able to see things in a big picture."',
        features,
        ["Pattern", "Description", "Features", "Examples"],
        rows,
        ["Tags stand in angle brackets. The CSV lists every feature."],
    )


def filtering_table(counts: pd.DataFrame, info: CorpusInfo) -> Table:
    table = Table(
        "CUNI Table 3. Each pattern's features before and after basic filtering, in the texts outside the test split.",
        counts,
        ["Pattern", "Initial", "After df", "After IG"],
        [[name, *map(whole, sizes)] for name, *sizes in counts.itertuples(index=False)],
    )
    columns = {"initial": "initial", "after_df": "after df", "after_gain": "after IG"}
    return with_published(table, info, "cuni", published.CUNI_3, columns, percents=False)


def sentences_table(extremes: pd.DataFrame, info: CorpusInfo) -> Table:
    absent = extremes["count"][extremes["lowest"].isna()].tolist()
    ends = ("lowest", "highest")
    table = Table(
        "CUNI Table 12. Counts per sentence in the train split: the L1s with the lowest and the highest.",
        extremes,
        ["Per sentence", "Lowest", "Highest"],
        [
            [row["count"], *("" if row["count"] in absent else f"{row[end]:.2f} ({row[end + '_l1']})" for end in ends)]
            for row in records(extremes)
        ],
        [f"The tags mark no {' and no '.join(absent)}, so that is empty."] if absent else [],
    )
    columns = {"lowest": "lowest", "lowest_l1": "L1", "highest": "highest", "highest_l1": "L1"}
    return with_published(table, info, "cuni", published.CUNI_12, columns, percents=False)
