"""What the place and name of each file say of its text: the split, the L1, and the fields of `reading.name_pattern`."""

import re
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from firstlang.corpus.language_names import is_language_or_country
from firstlang.corpus.name_pattern import name_parts, pattern_of
from firstlang.corpus.names import SPLIT_NAMES, name_key, some, splits_among, words_in
from firstlang.corpus.writers import writer_in_names
from firstlang.errors import UserError

LEVEL = re.compile(
    r"(?i)(cefr\W?)?[ABC][12]([+\-_. ]+([ABC]?[12])?)*|(level|niveau|stufe|grade|band|hsk|topik)[\W_]*\w{1,2}"
    r"|((pre|upper|lower|high|low)[\W_]*)?(beginners?|beginning|elementary|basic|intermediate|advanced|proficient)"
    r"|low|mid|medium|high"
)
# The words of folders that hold the same texts in several forms.
FILE_TYPES = """txt text texts plain plaintext raw xml tei doc docx word pdf csv json html conll conllu m audio scans
    original originals orig corrected corrections edited annotated annotations tagged untagged parsed tokenized
    tokenised clean cleaned anonymized anonymised files data"""
REWORKED = re.compile(r"(?i)correct|edit|annotat|(?<!un)tagged|parsed|pdf|audio|scans")


def folder_fields(names: "pd.Series[str]") -> tuple[pd.DataFrame, "pd.Series[str]"]:
    """Return each file's other folders, a column for each depth, and the split that its folders are named for."""
    paths = [name.replace("\\", "/").split("/")[:-1] for name in names.tolist()]
    # Unpacking an archive often wraps a corpus in one more folder.
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    on_top = {path[0]: SPLIT_NAMES[key] for path in paths if path and (key := name_key(path[0])) in SPLIT_NAMES}
    splits = splits_among(name for path in paths for name in path) | on_top
    others = pd.DataFrame([dict(enumerate(name for name in path if name not in splits)) for path in paths], names.index)
    split = [next((splits[name] for name in path if name in splits), "") for path in paths]
    return others.fillna("").astype(str), pd.Series(split, names.index, dtype=str)


def refuse_folders_that_are_not_l1s(folders: pd.DataFrame, path: Path) -> None:
    by_depth = [sorted(set(folders[depth].unique()) - {""}) for depth in folders]
    languages = [len(names) > 1 and _mostly(map(is_language_or_country, names)) for names in by_depth]
    for depth, names in enumerate(by_depth):
        are_levels = _mostly(map(LEVEL.fullmatch, names))
        are_types = len(names) > 1 and _mostly(_is_file_type(name) for name in names)
        is_above_languages = not languages[0] and any(languages)
        if not (are_types or (depth == 0 and (are_levels or is_above_languages))):
            continue
        fields = ["*"] * len(by_depth)
        fields[depth] = (
            min(names, key=lambda name: bool(REWORKED.search(name)))
            if are_types
            else "{proficiency}"
            if are_levels
            else "*"
        )
        kind = "kinds of file" if are_types else "levels" if are_levels else "something else"
        remedy = "Give a folder for each L1, or a table with the columns file and l1."
        if (place := languages.index(True) if any(languages) else 0) != depth:
            fields[place] = "{l1}"
            remedy = (
                f"To take the L1 from {some(by_depth[place], 3)}, set reading.name_pattern to '{'/'.join(fields)}/*'."
            )
        compared = "/".join(["{l1}", *["*"] * (len(by_depth) - depth)])
        raise UserError(
            f"{path}: the folders {some(names, 4)} are {kind}, not L1s. {remedy} "
            f"To compare these folders themselves, set reading.name_pattern to '{compared}'."
        )


def are_languages(folders: "pd.Series[str]") -> bool:
    return _mostly(is_language_or_country(name) for name in folders.unique() if name)


def refuse_l1_in_names(names: "pd.Series[str]", path: Path) -> None:
    """Stop, and propose a pattern, if a part of the names looks like an L1."""
    parts = [part for part in name_parts(names) if 1 < part[2].nunique() <= len(names) / 2]
    parts = [part for part in parts if part[2].str.fullmatch(r"[^\W\d]*").all()]
    if not parts:
        return
    pieces, place, l1s = max(parts, key=lambda part: are_languages(part[2]))
    writer = writer_in_names(names, l1s)
    fields = ({writer[1]: "author"} if writer else {}) | {place: "l1"}
    raise UserError(
        f"{path} has no column or folder for the L1, but names such as '{names.iloc[0]}' may hold it "
        f"({some(sorted(set(l1s) - {''}), 4)}). If they do, set reading.name_pattern to "
        f"'{pattern_of(pieces, fields, names.iloc[0])}'; if not, name a column in l1_column."
    )


def _is_file_type(name: str) -> bool:
    words = words_in(name)
    return bool(words) and set(words) <= set(FILE_TYPES.split()) and not re.fullmatch(r"(?i)(te?xt|doc)\W?\d+", name)


def _mostly(findings: Iterable[object]) -> bool:
    every = list(map(bool, findings))
    return sum(every) > len(every) / 2
