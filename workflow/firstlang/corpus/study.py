"""The `study` settings: which texts take part, and under which labels."""

from itertools import chain
from pathlib import Path

import pandas as pd

from firstlang.corpus.balance import outside_balance
from firstlang.corpus.corpus import named_column, writers
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import normalise
from firstlang.corpus.labels import NO_L1, not_l1s, note_doubtful_labels
from firstlang.corpus.limits import MAX_L1S
from firstlang.corpus.names import heading_key, name_key, some
from firstlang.errors import UserError
from firstlang.settings import Study


def apply_study(
    table: pd.DataFrame,
    rows: pd.DataFrame,
    reasons: "pd.Series[str]",
    study: Study,
    seed: int,
    path: Path,
    context: Context,
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the texts that stay, under their old index, and those left out with the first reason that applies.

    `rows` has the source's own columns, and `reasons` the reader's own grounds for leaving a text out.
    """

    def leave_out(which: "pd.Series[bool]", reason: str) -> None:
        reasons[which & (reasons == "")] = reason

    # A shared task wants a prediction for every text of its test split, even an empty one.
    leave_out((table["text"] == "") & (table["split"] != "test"), "an empty text")
    named = [
        *chain(*study.groups.values()),
        *chain(*(own for name, own in study.keep.items() if heading_key(name) == "l1")),
    ]
    unnamed = table["l1"].isin(not_l1s(table["l1"], named))
    leave_out(unnamed & (table["split"] != "test"), NO_L1)
    table = table.assign(l1=table["l1"].mask(unnamed & (table["split"] == "test"), ""))
    table["split"] = table["split"].replace("", "train").where(table["l1"] != "", "test")
    for name, wanted in study.keep.items():
        # The reason stands in the report, which names no writer.
        values = "among those chosen" if names_people(table, wanted) else " or ".join(wanted)
        leave_out(~_kept(table, rows, name, wanted, path), f"{name} is not {values} (study.keep)")
    if study.min_words:
        words = table["text"].map(lambda text: len(text.split(maxsplit=study.min_words)))
        leave_out(words < study.min_words, f"fewer than {study.min_words} words (study.min_words)")
    table["l1"] = _grouped(table["l1"], study.groups, context)
    note_doubtful_labels(table["l1"][reasons == ""].unique(), context)
    rare = _rare_l1s(table[reasons == ""], study.min_writers)
    leave_out(table["l1"].isin(rare), f"an L1 with fewer than {study.min_writers} writers (study.min_writers)")
    if study.balance:
        columns = [named_column(name, table, rows, path, "study.balance") for name in study.balance]
        surplus = outside_balance(table[(reasons == "") & (table["l1"] != "")], columns, study, seed)
        leave_out(
            table.index.to_series().isin(surplus),
            f"not drawn, so that the L1s match on {' and '.join(study.balance)} (study.balance)",
        )
    left_out = table[["id", "l1"]].assign(reason=reasons)[reasons != ""].reset_index(drop=True)
    return table[reasons == ""], left_out


def names_people(table: pd.DataFrame, values: list[str]) -> bool:
    people = map(_key, chain(table["author"].unique(), table["id"]))
    return not {_key(value) for value in values if not value.isdigit()}.isdisjoint(people)


def _key(value: str) -> str:
    return name_key(normalise(value))


def _kept(table: pd.DataFrame, rows: pd.DataFrame, name: str, wanted: list[str], path: Path) -> "pd.Series[bool]":
    role, values = heading_key(name), named_column(name, table, rows, path, "study.keep")
    keys = values.map({value: _key(value) for value in values.unique()})
    if absent := [value for value in wanted if not (keys == _key(value)).any()]:
        present = some(sorted(set(values.unique()) - {""}), 20)
        raise UserError(f"Setting study.keep: no text of {path} has the {name} '{absent[0]}'. Use one of {present}.")
    # Choosing L1s says nothing about the texts whose L1 is to be predicted.
    return keys.isin([_key(value) for value in wanted]) | ((keys == "") & (role == "l1"))


def _grouped(l1s: "pd.Series[str]", groups: dict[str, list[str]], context: Context) -> "pd.Series[str]":
    present = {_key(l1): l1 for l1 in l1s.unique() if l1}
    group_of: dict[str, str] = {}
    for group, members in groups.items():
        absent = [member for member in members if _key(member) not in present]
        if len(absent) == len(members):
            raise UserError(
                f"Setting study.groups: no text has an L1 of '{group}'. Use {some(sorted(present.values()))}."
            )
        if absent:
            context.note(f"No text has these L1s of the group {group}: {some(absent)}.")
        for l1 in (present[_key(member)] for member in members if member not in absent):
            if group_of.setdefault(l1, group) != group:
                raise UserError(f"Setting study.groups: {l1} is in both {group_of[l1]} and {group}. Keep it in one.")
        context.note(f"The label {group} stands for {some([l1 for l1 in group_of if group_of[l1] == group], 20)}.")
    return l1s.map(lambda l1: group_of.get(l1, l1)) if groups else l1s


def _rare_l1s(table: pd.DataFrame, min_writers: int) -> list[str]:
    """An L1 that only the test split has is never learned, so it needs no minimum."""
    counts = writers(table).groupby(table["l1"]).nunique()
    learned = counts.index.isin(table["l1"][table["split"] != "test"].unique())
    return counts.index[learned & (counts < min_writers)].tolist()


def refuse_unusable(table: pd.DataFrame, left_out: pd.DataFrame, path: Path, context: Context) -> None:
    l1s = sorted(table["l1"][table["split"] == "train"].unique())
    if len(l1s) < 2:
        found = f"only one L1, {l1s[0]}," if l1s else "no labelled texts"
        reasons = [f"{count:,} × {reason}" for reason, count in left_out["reason"].value_counts().items()]
        remedy = "Give texts of at least two L1s in the train split, or check l1_column."
        if reasons:
            remedy = f"Left out: {'; '.join(reasons[:3])}. Give enough usable texts of at least two L1s."
        if NO_L1 in left_out["reason"].to_numpy():
            remedy += " To compare with a label such as 'other', name it in study.groups."
        unread = " ".join(map(str, (note for note in context.notes.values() if "were not read" in note.sentence)))
        raise UserError(f"{path} has {found} to train on. {remedy} {unread}".strip())
    if (count := len(set(table["l1"].unique()) - {""})) > MAX_L1S:
        raise UserError(f"{path} has {count:,} L1s, past the limit of {MAX_L1S}. Check l1_column, or use study.groups.")
