"""TOEFL11, in its three releases. The layouts are known from public descriptions, so the readers are tolerant."""

import re
from pathlib import Path

import pandas as pd

from firstlang.corpus.demo.generator import MARKER
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.delimited import delimited_rows
from firstlang.corpus.files.tables import read_table
from firstlang.corpus.folds.given import official_folds
from firstlang.corpus.formats.source import Source
from firstlang.corpus.info import LDC, NLI_2013, NLI_2017
from firstlang.corpus.names import heading_key, split_named_in
from firstlang.errors import UserError

LDC_TEXT = re.compile(r"(.*/|)responses/(tokenized|original)/[^/]+\.txt")
TEXT_2013 = re.compile(r"((?:.*/)?NLI_2013_[A-Za-z]+_Data/|)(tokenized|original)/[^/]+\.txt")
TEXT_2017 = re.compile(r"(.*/|)essays/(train|dev|test)/(tokenized|original)/([^/]+)\.txt")
LDC_HEADINGS = {"filename": "name", "prompt": "prompt", "language": "l1", "scorelevel": "proficiency"}
INDEX_CELL = re.compile(
    r"(?i)(?P<id>.+(?=\.txt)|\d+)(?:\.txt)?|(?P<prompt>P\d+)|(?P<proficiency>low|medium|high)|(?P<l1>[^\W\d]+)\.?"
)
HIDDEN_LABEL = "X"


def _one_copy(pattern: re.Pattern[str], files: list[str]) -> list[re.Match[str]]:
    """Match the texts' names. The releases hold each text twice, and the papers read the tokenised one."""
    matches = [found for found in map(pattern.fullmatch, files) if found]
    tokenized = {found[0].rpartition("tokenized/")[0] for found in matches if "tokenized" in found.groups()}
    return [
        found
        for found in matches
        if "tokenized" in found.groups() or found[0].rpartition("original/")[0] not in tokenized
    ]


def ldc(folder: Path, files: list[str], context: Context) -> Source | None:
    found = next(iter(_one_copy(LDC_TEXT, files)), None)
    if not found or f"{found[1]}index.csv" not in files:
        return None
    prefix, kind = found.groups()
    rows = _headed(folder / prefix / "index.csv", LDC_HEADINGS, context).assign(split="")
    rows["id"] = rows.pop("name").str.strip().str.removesuffix(".txt")
    for name in ("training", "dev", "test"):
        if (index := f"{prefix}index-{name}.csv") in files:
            listed = {row["id"] for row in _index(folder / index, context)}
            if missing := listed - set(rows["id"].tolist()):
                raise UserError(f"{folder / index} lists {min(missing)}.txt, but index.csv does not. Mend one of them.")
            rows.loc[rows["id"].isin(listed), "split"] = split_named_in(name)
    if 0 < (unlisted := (rows["split"] == "").sum()) < len(rows):
        context.note(f"Texts that no split's index lists ({unlisted:,}) count as training texts.")
    rows["file"] = f"{prefix}responses/{kind}/" + rows["id"] + ".txt"
    synthetic = any((place / MARKER).is_file() for place in _roots(folder / prefix))
    rows = _with_folds(rows, folder, files, context)
    return Source(LDC, folder, iter([rows]), pretokenized=kind == "tokenized", synthetic=synthetic)


def _roots(index_folder: Path) -> list[Path]:
    """The user may have named the release's root, or data/ or data/text/ within it."""
    return list(index_folder.resolve().parents[:2])


def nli_2013(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = _one_copy(TEXT_2013, files)
    parts = {found[1] for found in texts}
    indexes = [name for name in files if re.fullmatch(r"(?i)(.*/)?index[^/]*\.csv", name)]
    if not texts or not indexes:
        return None
    # A later index of the same texts, with their L1s, fills in what an earlier one leaves out.
    known: dict[str, dict[str, str]] = {}
    for name in indexes:
        for row in _index(folder / name, context):
            known.setdefault(row["id"], {}).update(row)
    splits = {part: split_named_in((folder / part).resolve().name) for part in parts}
    rows = {Path(found[0]).stem: {"file": found[0], "split": splits[found[1]]} for found in texts}
    if missing := known.keys() - rows.keys():
        raise UserError(f"{folder}: an index lists {min(missing)}.txt, but there is no such text. Unpack it again.")
    table = pd.DataFrame(
        [{"id": name, "l1": "", **row, **known.get(name, {})} for name, row in rows.items()], dtype=str
    )
    table = _with_folds(table.fillna(""), folder, files, context)
    return Source(NLI_2013, folder, iter([table]), pretokenized=all(found[2] == "tokenized" for found in texts))


def nli_2017(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = _one_copy(TEXT_2017, files)
    if not texts:
        return None
    rows = pd.DataFrame([(found[4], found[0], found[2]) for found in texts], columns=["id", "file", "split"], dtype=str)
    labels = [_labels_2017(folder, files, f"{texts[0][1]}labels/{split}/", context) for split in rows["split"].unique()]
    known = pd.concat(labels).set_index("id")
    # A spreadsheet strips the zeros from the ids.
    known.index = known.index.str.strip().str.lstrip("0")
    numbers = rows["id"].str.lstrip("0")
    if missing := set(known.index) - set(numbers.tolist()):
        raise UserError(f"{folder}: the labels list the essay {min(missing)}, but it is missing. Unpack it again.")
    if known.index.has_duplicates:
        raise UserError(
            f"{folder}: the labels list the essay {known.index[known.index.duplicated()][0]} twice. Keep one."
        )
    rows = rows.join(known.reindex(numbers).reset_index(drop=True).fillna(""))
    rows["l1"] = rows["l1"].str.strip().replace(HIDDEN_LABEL, "")
    return Source(NLI_2017, folder, iter([rows]), pretokenized=all(found[3] == "tokenized" for found in texts))


def _labels_2017(folder: Path, files: list[str], prefix: str, context: Context) -> pd.DataFrame:
    headings = {"testtakerid": "id", "essayprompt": "prompt", "l1": "l1"}
    split = Path(prefix).name
    for name in (f"{prefix}essay.labels.{split}.csv", f"{prefix}labels.{split}.csv"):
        if name in files:
            return _headed(folder / name, headings, context)
    if split != "test":
        raise UserError(f"{folder / prefix} lacks labels.{split}.csv. Give the folder that holds essays/ and labels/.")
    return pd.DataFrame(columns=list(headings.values()), dtype=str)


def _headed(path: Path, headings: dict[str, str], context: Context) -> pd.DataFrame:
    """Read an index that has a header, under the names that `headings` gives its columns."""
    table = pd.concat(read_table(path, context.expecting(*headings)), ignore_index=True).rename(columns=heading_key)
    if not headings.keys() <= set(table.columns) or table.columns.has_duplicates:
        raise UserError(f"{path} should have the columns {', '.join(headings)}, once each. Restore the release's file.")
    return table[list(headings)].rename(columns=headings)


def _index(path: Path, context: Context) -> list[dict[str, str]]:
    """Read an index with no header. Which columns it has depends on the split, so cells are known by their form."""
    rows = []
    for _, cells in delimited_rows(path, context):
        matches = filter(None, (INDEX_CELL.fullmatch(cell.strip()) for cell in reversed(cells)))
        row = {found.lastgroup: found[found.lastgroup] for found in matches if found.lastgroup}
        if "id" in row:
            rows.append(row)
    return rows


def _with_folds(rows: pd.DataFrame, folder: Path, files: list[str], context: Context) -> pd.DataFrame:
    name = next((name for name in files if name.endswith("folds_ids_public.csv")), None)
    if name is None:
        return rows
    needed = rows["id"][rows["split"] != "test"].tolist()
    if folds := official_folds(folder / name, needed, context):
        return rows.assign(fold=[folds.get(each, "") for each in rows["id"].tolist()])
    context.note(
        "folds_ids_public.csv was not used, as it does not give each training text one fold. Give folds=FILE to use it."
    )
    return rows
