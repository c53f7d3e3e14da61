"""From the cells that people typed to the values of the corpus's table, with a note for whatever was not plain."""

from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import pandas as pd

from firstlang.corpus.columns import setting_for
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import normalise
from firstlang.corpus.folds.given import fold_names
from firstlang.corpus.labels import ERROR_CELL, is_missing
from firstlang.corpus.limits import MAX_NAME_CHARACTERS
from firstlang.corpus.names import SPLIT_NAMES, name_key, some
from firstlang.corpus.writers import filled_down, told_apart
from firstlang.errors import UserError

NAMED = {"l1": "L1", "author": "author", "prompt": "prompt", "proficiency": "level"}


def tidied(table: pd.DataFrame, path: Path, context: Context) -> pd.DataFrame:
    """A row's split stays "" here if the source gives none."""
    _refuse_long_names(table, path)
    _refuse_repeated_ids(table["id"], path)
    table = table.assign(**{column: _one_spelling(table[column], kind, context) for column, kind in NAMED.items()})
    table = filled_down(table.assign(split=_splits(table, path)), context)
    # NA may be a writer's initials, and taking all such texts for one writer's can do no harm.
    table["author"] = _emptied(table["author"], ERROR_CELL.fullmatch)
    return table.assign(
        author=told_apart(table, context),
        prompt=_emptied(table["prompt"], is_missing),
        proficiency=_emptied(table["proficiency"], is_missing),
        fold=fold_names(table["fold"].where(table["split"] != "test", ""), path),
    )


def writers_of(texts: pd.DataFrame, context: Context) -> "pd.Series[str]":
    """Read new texts' authors as those of a corpus are read. A text with no author has a writer of its own."""
    table = texts.reindex(columns=[*NAMED, "fold", "split"], fill_value="")
    table = table.assign(
        **{column: _one_spelling(table[column], NAMED[column], context) for column in ("author", "l1")}
    )
    authors = _emptied(told_apart(filled_down(table, context), context), ERROR_CELL.fullmatch)
    return authors.where(authors != "", "(the writer of " + texts["id"] + ")")


def _emptied(values: "pd.Series[str]", is_nothing: Callable[[str], object]) -> "pd.Series[str]":
    return values.mask(values.isin(list(filter(is_nothing, values.unique()))), "")


def _refuse_long_names(table: pd.DataFrame, path: Path) -> None:
    # A prompt may be given in full.
    for column in ("id", "l1", "author", "fold"):
        long = table[column][table[column].str.len() > MAX_NAME_CHARACTERS]
        if len(long):
            raise UserError(
                f"{path}: the {column} '{some(long[:1])}...' is past the limit of {MAX_NAME_CHARACTERS} characters. "
                f"Shorten it, or check {setting_for(column)}."
            )


def _refuse_repeated_ids(ids: "pd.Series[str]", path: Path) -> None:
    repeated = ids[ids.duplicated()].unique()
    if len(repeated):
        raise UserError(
            f"{path}: ids are repeated: {some(repeated, 3)}. Give each text its own. If they name writers, give their "
            "column as author_column; reading.id_column=none numbers the rows instead."
        )


def _one_spelling(values: "pd.Series[str]", kind: str, context: Context) -> "pd.Series[str]":
    """Of spellings that differ only in case, spacing or a full stop, keep the commonest."""
    counts = values.value_counts()
    plain = {value: " ".join(normalise(value).split()) for value in counts.index.tolist()}
    uses: dict[str, dict[str, int]] = defaultdict(lambda: defaultdict(int))
    for name, count in zip(plain.values(), counts.tolist(), strict=True):
        uses[name if name == "NaN" else name_key(name.rstrip(".") or name)][name] += count  # "nan" is a language
    kept: dict[str, str] = {}
    for spellings in uses.values():
        best = min(spellings, key=lambda name: (-spellings[name], not name.istitle(), name))
        kept |= dict.fromkeys(spellings, best)
    merged = sorted(f"'{name}' as '{best}'" for name, best in kept.items() if name != best)
    if merged and kind == "author":
        context.note("Spellings of one author were merged.", merged)
    elif merged:
        context.note(f"Spellings of one {kind} were merged, reading {some(merged)}.")
    return values.map({value: kept[name] for value, name in plain.items()}).astype(str)


def _splits(table: pd.DataFrame, path: Path) -> "pd.Series[str]":
    known = {"": "", **SPLIT_NAMES}
    splits = table["split"].map({value: known.get(name_key(value).rstrip(".")) for value in table["split"].unique()})
    if splits.isna().any():
        row = table[splits.isna()].iloc[0]
        raise UserError(
            f"{path}: the text '{row['id']}' is in the split '{some([row['split']])}'. "
            "Write train, dev or test, or set reading.split_column to another column or to none."
        )
    return splits.astype(str)


def note_oddities(table: pd.DataFrame, context: Context) -> None:
    """Note what is allowed, but bears on how the scores should be read."""
    labelled = table[table["l1"] != ""]
    if unlabelled := len(table) - len(labelled):
        context.note(f"Texts with no L1 ({unlabelled:,}) are in the test split, to be predicted but not scored.")
    if unseen := set(labelled["l1"].unique()) - set(table["l1"][table["split"] != "test"].unique()):
        context.note(f"No system can predict the L1s that only the test split has: {some(sorted(unseen))}.")
    by_author = labelled[labelled["author"] != ""].groupby("author")
    in_folds = labelled[(labelled["author"] != "") & (labelled["fold"] != "")].groupby("author")
    for spread, sentence in (
        (by_author["l1"].nunique(), "give more than one L1; each text keeps its own, and they stay in one fold"),
        (by_author["split"].nunique(), "are in more than one of the given splits, which flatters the scores"),
        (in_folds["fold"].nunique(), "are in more than one of the given folds, which flatters the scores"),
    ):
        if authors := spread.index[spread > 1].tolist():
            context.note(f"{len(authors):,} of the authors {sentence}.", authors)
