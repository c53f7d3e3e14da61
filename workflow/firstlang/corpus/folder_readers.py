"""Corpora that come as one file for each text: a folder for each L1, INLI, ICNALE and MERLIN."""

import re
import unicodedata
from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import INLI
from firstlang.corpus.decoding import Context, lines
from firstlang.corpus.essays import MERLIN_HEADER, whole_file
from firstlang.corpus.names import some, split_named_in
from firstlang.corpus.source import Source, listed
from firstlang.errors import UserError
from firstlang.settings import Study

FOLDERS = "a folder for each L1"
TEXT_FILE = re.compile(
    r"(?i)(?:.*/)?(?!(?:readme|licen[cs]e)(?:\.\w+)?$)(?:[^/]*\.(?:txt|text|md|xml|\d+)|[^/.]+)", re.DOTALL
)
INLI_CLASSES = {"BE", "HI", "KA", "MA", "TA", "TE"}
ICNALE_NAME = re.compile(r"(?i)(?:.*/)?(([A-Z]{1,3})_([A-Z]{3})_([A-Z]{3})\d?_(\d+)_([A-Z]\w+))\.txt")
MERLIN_LANGUAGES = {"German": "de", "Italian": "it", "Czech": "cs"}
MERLIN_COLUMNS = {"author": "Author ID", "l1": "Mother tongue", "prompt": "Task", "proficiency": "Overall CEFR rating"}


def is_text_file(name: str) -> bool:
    return bool(TEXT_FILE.fullmatch(name))


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


def _note_unread(files: list[str], read: list[str], why: str, context: Context) -> None:
    if unread := sorted(set(files) - set(read)):
        context.note(f"These files were not read, as they are {why}: {some(unread, 3)}.", topic="unread")


def folder_per_l1(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = [name for name in files if is_text_file(name)]
    if not texts:
        return None
    _note_unread(files, texts, "not plain texts", context)
    rows = [{"id": name, "file": name, **place} for name, place in zip(texts, _places(texts), strict=True)]
    return Source(FOLDERS, folder, listed(rows), leave_out=_loose_files)


def _places(files: list[str]) -> list[dict[str, str]]:
    """Read the split and the L1 from each file's folders. Deeper folders may name writers, so they are a column."""
    paths = [name.split("/")[:-1] for name in files]
    # Unpacking an archive often wraps a corpus in one more folder.
    while all(len(path) > 1 and path[0] == paths[0][0] for path in paths):
        paths = [path[1:] for path in paths]
    splits = {name: split_named_in(name) for name in {name for path in paths for name in path}}
    places = []
    for path in paths:
        others = [name for name in path if not splits[name]]
        split = next((splits[name] for name in path if splits[name]), "")
        places.append({"l1": "".join(others[:1]), "split": split, "folder": "/".join(others) if others[1:] else ""})
    return places


def _loose_files(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    return ((rows["l1"] == "") & (rows["split"] == "")).map({True: "not in an L1's folder", False: ""})


def inli(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = [name for name in files if name.lower().endswith(".xml")]
    if len(texts) * 2 < len(files) or not texts:
        return None
    rows = [{"id": _stem(name), "file": name, **place} for name, place in zip(texts, _places(texts), strict=True)]
    others = [folder / name for name in files if name.lower().endswith((".txt", ".csv", ".tsv")) or "." not in name]
    if truth := _inli_truth(others, {row["id"] for row in rows}, context):
        for row in rows:
            row["l1"] = truth.get(row["id"], row["l1"] if row["l1"].upper() in INLI_CLASSES else "")
    return Source(INLI, folder, listed(rows))


def _inli_truth(paths: list[Path], ids: set[str], context: Context) -> dict[str, str]:
    """Any line that names one text and one class is a label."""
    truth: dict[str, str] = {}
    for path in paths:
        for line in lines(path, context):
            words = set(re.findall(r"[\w-]+", unicodedata.normalize("NFKC", line))) - {"xml"}
            named = words & ids
            labels = {word.upper() for word in words} & INLI_CLASSES or words - named
            if len(named) == len(labels) == 1 and truth.setdefault(min(named), min(labels)) != min(labels):
                raise UserError(f"{path} gives {min(named)}.xml a second L1. Keep only the true labels in the folder.")
    return truth


def icnale(folder: Path, files: list[str], context: Context) -> Source | None:
    # The tagged copies have the same names, but hold tags among their words.
    matches = [found for name in files if (found := ICNALE_NAME.fullmatch(name)) and "tagged" not in name.lower()]
    if not matches:
        return None
    rows: dict[str, dict[str, str]] = {}
    for found in matches:
        name, module, region, topic, writer, level = found.groups()
        row = {"id": name, "file": found[0], "l1": region, "author": f"{region}_{writer}", "module": module}
        rows.setdefault(name, row | {"prompt": topic, "proficiency": level})
    _note_unread(files, [row["file"] for row in rows.values()], "copies, or not single essays", context)
    context.note("ICNALE's labels are regions, which stand in for L1s; ENS marks native speakers of English.")
    return Source("ICNALE", folder, listed([rows[name] for name in sorted(rows)]))


def merlin(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = [name for name in files if name.lower().endswith(".txt") and is_text_file(name)]
    texts = [name for name in texts if "meta_ltext" in name.split("/")] or texts
    if not any(MERLIN_HEADER.match(whole_file(folder / name, context)) for name in texts[:3]):
        return None
    rows = [{"id": _stem(name), "file": name, **_merlin_fields(folder / name, context)} for name in texts]
    codes = [MERLIN_LANGUAGES.get(row.get("Test language", ""), "") for row in rows]
    languages = sorted(set(codes) - {""})
    if len(languages) > 1:
        if context.language not in languages:
            choices = " or ".join(f"language={code}" for code in languages)
            raise UserError(f"{folder} holds MERLIN's texts in several languages. Choose one with {choices}.")
        rows = [row for row, code in zip(rows, codes, strict=True) if code == context.language]
    return Source("MERLIN", folder, listed(rows), MERLIN_COLUMNS, _merlin_without_l1)


def _merlin_fields(path: Path, context: Context) -> dict[str, str]:
    header = MERLIN_HEADER.match(whole_file(path, context))
    if not header:
        raise UserError(f"{path} lacks MERLIN's header, which ends with 'Learner text:'. Mend the file, or move it.")
    pairs = (line.partition(":") for line in header[1].splitlines())
    fields = {key.strip(): value.strip() for key, _, value in pairs if value.strip() not in ("", "EMPTY", "unrated")}
    return {"Mother tongue": ""} | fields


def _merlin_without_l1(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    unnamed = rows["Mother tongue"].str.lower().isin(["", "not reported", "other"])
    return unnamed.map({True: "no L1 is named", False: ""})
