"""Which column of a source plays which role."""

import re
from collections.abc import Iterable
from pathlib import Path

from firstlang.corpus.info import COLUMNS
from firstlang.corpus.names import heading_key, name_key, some
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings

ROLES = [*COLUMNS, "file"]
EVERYDAY_ROLES = ("text", "l1", "author")
# Unless the user names them, only these are looked for among nested fields: task.id is not a text's id.
NESTED_ROLES = ("text", "l1", "author", "prompt", "proficiency")
NO_COLUMN = "none"


def setting_for(role: str) -> str:
    return f"{role}_column" if role in EVERYDAY_ROLES else f"reading.{role}_column"


def chosen_columns(settings: CorpusSettings) -> dict[str, str]:
    """Return the columns that the user has named, by role."""
    names = {
        role: getattr(settings if role in EVERYDAY_ROLES else settings.reading, f"{role}_column") for role in ROLES
    }
    return {role: name for role, name in names.items() if name}


def matching_columns(name: str, headings: Iterable[str], nested: bool = True) -> list[str]:
    """A nested field, such as meta.l1, also answers to the end of its path, and to meta/l1 or meta@l1."""
    keys = {heading: heading_key(heading) for heading in headings}
    exact = [heading for heading, key in keys.items() if key == heading_key(name)]
    ending = "." + re.sub(r"[/@]+", ".", heading_key(name)).strip(".")
    return exact or [heading for heading, key in keys.items() if nested and f".{key}".endswith(ending)]


def find_column(name: str, headings: Iterable[str], path: Path, nested: bool = True) -> str | None:
    matches = matching_columns(name, headings, nested)
    if len(set(map(heading_key, matches))) > 1:
        raise UserError(f"{path} has several columns called '{name}': {some(matches)}. Name one of them in full.")
    if len(matches) > 1:
        raise UserError(f"{path} has {len(matches)} columns called '{name}'. Rename all but one.")
    return matches[0] if matches else None


def find_columns(
    headings: list[str], usual: dict[str, str], settings: CorpusSettings, path: Path, roles: Iterable[str] = ROLES
) -> dict[str, str]:
    """Return the heading for each of the roles that has one. The text has one, or else the file does."""
    chosen = chosen_columns(settings)
    taken = {heading for name in chosen.values() for heading in matching_columns(name, headings)}
    found, lacking = {}, []
    for role in roles:
        name = chosen.get(role) or usual.get(role, role)
        free = headings if role in (*chosen, "text") else [heading for heading in headings if heading not in taken]
        if name_key(name) == NO_COLUMN:
            continue
        if heading := find_column(name, free, path, nested=role in (*chosen, *NESTED_ROLES)):
            found[role] = heading
        elif role in chosen:
            lacking.append(role)
    if "text" in found and "file" in found:
        del found["text" if "file" in chosen and "text" not in chosen else "file"]
    # With a file for each text, text_column may name an element of XML files.
    for role in (role for role in lacking if role != "text" or "file" not in found):
        raise no_column(path, chosen[role], role, headings)
    if "text" not in found and "file" not in found:
        raise no_column(path, "text", "text", headings)
    return found


def no_column(path: Path, name: str, role: str, headings: Iterable[str]) -> UserError:
    return UserError(
        f"{path} has no column '{name}'; its columns are {some(headings, 30)}. Name one in {setting_for(role)}."
    )


def describe_columns(found: dict[str, str], settings: CorpusSettings, from_table: bool) -> dict[str, str]:
    chosen = chosen_columns(settings)
    origins = {"id": "the row number"} | ({} if "text" in found else {"text": "the files"})
    for role, heading in found.items():
        if role in chosen:
            origins[role] = f"the column '{heading}', as set in {setting_for(role)}"
        elif f"{{{role}}}" in (settings.reading.name_pattern or "").lower():
            origins[role] = "the names, as set in reading.name_pattern"
        elif role != "file":
            origins[role] = f"the column '{heading}'" if from_table or "." in heading else "the corpus's layout"
    return {role: origins[role] for role in ROLES if role in origins}
