"""How a corpus was understood: small tables for the report, and their plain-text form for `firstlang check`."""

import math
import re

import pandas as pd

from firstlang.corpus.corpus import SPLITS, Corpus, writers
from firstlang.corpus.language import guess_language
from firstlang.corpus.names import some

UNKNOWN = "(not given)"
TOTAL = "Total"
MOST_COLUMNS = 12


def texts_by_l1(corpus: Corpus, with_total: bool = False) -> pd.DataFrame:
    """Count each L1's texts and writers, with its median length and, if there are splits, its texts in each."""
    table = corpus.table
    words = [len(text.split()) for text in table["text"].tolist()]
    rows = table.assign(l1=table["l1"].replace("", UNKNOWN), writer=writers(table), words=words)
    if with_total:
        order = [*sorted(set(rows["l1"])), TOTAL]
        rows = pd.concat([rows, rows.assign(l1=TOTAL)], ignore_index=True)
    counts = rows.groupby("l1").agg(
        texts=("id", "size"), writers=("writer", "nunique"), median_words=("words", "median")
    )
    if not corpus.info.has_authors:
        counts["writers"] = "unknown"
    counts["median_words"] = counts["median_words"].round().astype(int)
    splits = pd.crosstab(rows["l1"], rows["split"])
    if len(splits.columns) > 1:
        counts = counts.join(splits[[split for split in SPLITS if split in splits]])
    return (counts.loc[order] if with_total else counts).rename_axis(index="l1", columns=None).reset_index()


def l1_by(corpus: Corpus, column: str) -> pd.DataFrame:
    """Count each L1's texts by "prompt" or "proficiency", with the rarest values together. Empty if there is none."""
    values = corpus.table[column]
    if (values == "").all():
        return pd.DataFrame()
    values = values.replace("", UNKNOWN)
    ranked = values.value_counts().sort_index().sort_values(ascending=False, kind="stable").index
    shown = sorted(ranked if len(ranked) <= MOST_COLUMNS else ranked[: MOST_COLUMNS - 1], key=natural_order)
    others = f"({len(ranked) - len(shown):,} others)"
    counts = pd.crosstab(corpus.table["l1"].replace("", UNKNOWN), values.where(values.isin(shown), others))
    counts = counts[[name for name in (*shown, others) if name in counts]]
    return counts.rename_axis(index="l1", columns=None).reset_index(allow_duplicates=True)


def natural_order(value: str) -> tuple[float, str]:
    levels = {"low": 0, "medium": 1, "high": 2}
    return float(value) if re.fullmatch(r"-?\d+(\.\d+)?", value) else levels.get(value.lower(), math.inf), value


def left_out_by_reason(corpus: Corpus) -> pd.DataFrame:
    rows = [
        (reason, len(group), some(sorted(set(group["l1"]) - {""})), some(group["id"].tolist(), 3))
        for reason, group in corpus.left_out.groupby("reason")
    ]
    return pd.DataFrame(rows, columns=["reason", "texts", "l1s", "ids"])


def writer_count(corpus: Corpus) -> str:
    authors = corpus.table["author"]
    if not corpus.info.has_authors:
        return "writers unknown"
    unknown = (authors == "").sum()
    return f"{authors[authors != ''].nunique():,} writers" + (f" (unknown for {unknown:,} texts)" if unknown else "")


def describe(corpus: Corpus) -> str:
    info, table = corpus.info, corpus.table
    guess = guess_language(table["text"].tolist())
    language = info.language + (f", but the texts look like '{guess}'" if guess not in (None, info.language) else "")
    overview = [
        f"Corpus: {info.path}",
        f"Format: {info.format}" + (", synthetic" if info.synthetic else ""),
        f"Language: {language}",
        f"Size: {len(table):,} texts, {writer_count(corpus)}, {len(set(table['l1']) - {''}):,} L1s",
    ]
    left_out = [
        f"{texts:,} × {reason}" + (f" (L1s: {l1s})" if l1s else "") + f". Ids: {ids}"
        for reason, texts, l1s, ids in left_out_by_reason(corpus).itertuples(index=False)
    ]
    sections = {
        "Columns": [f"{role}: {found}" for role, found in info.columns.items()],
        "Texts and writers": _grid(texts_by_l1(corpus)),
        "L1 by prompt": _grid(l1_by(corpus, "prompt")),
        "L1 by level": _grid(l1_by(corpus, "proficiency")),
        "Left out": left_out or ["nothing"],
        "Notes": list(map(str, info.notes)),
    }
    blocks = ["\n  ".join([title, *lines]) for title, lines in sections.items() if lines]
    return "\n\n".join(["\n".join(overview), *blocks])


def _grid(counts: pd.DataFrame) -> list[str]:
    """Lay out a table, with a key below it for headings that are too wide for a terminal."""
    if counts.empty:
        return []
    keys = {name: f"[{n}]" for n, name in enumerate((name for name in counts.columns if len(name) > 14), 1)}
    grid = counts.rename(columns=keys).to_string(index=False).splitlines()
    return grid + [f"{key} {name}" for name, key in keys.items()]
