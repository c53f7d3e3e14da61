"""Which column of a source plays which role."""

from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import COLUMNS, folded
from firstlang.corpus.names import heading_key, name_key, some
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings

ROLES = [*COLUMNS, "file"]
EVERYDAY_ROLES = ("text", "l1", "author")
NO_COLUMN = "none"


def setting_for(role: str) -> str:
    return f"{role}_column" if role in EVERYDAY_ROLES else f"reading.{role}_column"


def chosen_columns(settings: CorpusSettings) -> dict[str, str]:
    """Return the columns that the user has named, by role."""
    names = {
        role: getattr(settings if role in EVERYDAY_ROLES else settings.reading, f"{role}_column") for role in ROLES
    }
    return {role: name for role, name in names.items() if name}


def find_column(name: str, headings: Iterable[str], path: Path) -> str | None:
    matches = [heading for heading in headings if heading_key(heading) == heading_key(name)]
    if len(matches) > 1:
        raise UserError(f"{path} has {len(matches)} columns called '{name}'. Rename all but one.")
    return matches[0] if matches else None


def find_columns(
    headings: list[str], usual: dict[str, str], settings: CorpusSettings, path: Path, labelled: bool
) -> dict[str, str]:
    """Return the heading for each role that has one. Texts to be predicted are not `labelled`."""
    chosen = chosen_columns(settings)
    taken = {heading_key(name) for name in chosen.values()}
    found = {}
    for role in ROLES if labelled else ("id", "text", "file"):
        name = chosen.get(role) or usual.get(role, role)
        if name_key(name) == NO_COLUMN or (role not in (*chosen, "text") and heading_key(name) in taken):
            continue
        if heading := find_column(name, headings, path):
            found[role] = heading
        elif role in chosen:
            raise _no_column(path, name, role, headings)
    if "text" in found and "file" in found:
        del found["text" if "file" in chosen and "text" not in chosen else "file"]
    if "text" not in found and "file" not in found:
        raise _no_column(path, "text", "text", headings)
    if labelled and "l1" not in found:
        raise _no_column(path, "l1", "l1", headings)
    return found


def _no_column(path: Path, name: str, role: str, headings: list[str]) -> UserError:
    return UserError(
        f"{path} has no column '{name}'; its columns are {some(headings, 20)}. Name one in {setting_for(role)}."
    )


def describe_columns(found: dict[str, str], settings: CorpusSettings, from_table: bool) -> dict[str, str]:
    chosen = chosen_columns(settings)
    origins = {"id": "the row number"} | ({} if "text" in found else {"text": "the files"})
    for role, heading in found.items():
        if role in chosen:
            origins[role] = f"the column '{heading}', as set in {setting_for(role)}"
        else:
            origins[role] = f"the column '{heading}'" if from_table else "the corpus's layout"
    return {role: origins[role] for role in ROLES if role in origins}


def refuse_hidden_authors(unused: pd.DataFrame, table: pd.DataFrame, path: Path) -> None:
    """Stop if a column behaves like the writer's name: ignoring it would put a writer on both sides of a fold."""
    if unused.empty:
        return
    # Copies of a text agree on everything, whoever wrote them.
    rows = (table["l1"] != "") & ~table["text"].map(folded).duplicated()
    for heading in unused:
        if _names_writers(unused[heading][rows].str.strip(), table["l1"][rows]):
            raise UserError(
                f"{path}: the column '{heading}' looks as if it names the writers: its many values repeat, each with "
                f"one L1. If it does, set author_column='{heading}'; if not, set author_column=none."
            )


def _names_writers(values: "pd.Series[str]", l1s: "pd.Series[str]") -> bool:
    values, l1s = values[values != ""], l1s[values != ""]
    repeats = values.duplicated()
    if not repeats.any() or values.nunique() < 3 * l1s.nunique():
        return False
    agreeing = (l1s == l1s.groupby(values).transform("first"))[repeats]
    # Where one L1 has most of the texts, the rows of any value agree by chance.
    chance = (l1s.value_counts(normalize=True) ** 2).sum()
    return bool(1 - agreeing.mean() <= 0.25 * (1 - chance) and chance ** agreeing.sum() < 0.01)
