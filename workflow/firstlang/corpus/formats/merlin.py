"""MERLIN: a file for each text, under a header that names the L1."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.essays import MERLIN_HEADER, is_essay_file, whole_file
from firstlang.corpus.files.rows import chunked
from firstlang.corpus.formats.source import Source
from firstlang.corpus.labels import NO_L1
from firstlang.errors import UserError
from firstlang.settings import Study

LANGUAGES = {"German": "de", "Italian": "it", "Czech": "cs"}
COLUMNS = {"author": "Author ID", "l1": "Mother tongue", "prompt": "Task", "proficiency": "Overall CEFR rating"}


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    texts = [name for name in files if name.lower().endswith(".txt") and is_essay_file(name)]
    texts = [name for name in texts if "meta_ltext" in name.split("/")] or texts
    if not any(MERLIN_HEADER.match(whole_file(folder / name, context)) for name in texts[:3]):
        return None
    rows = [{"id": Path(name).stem, "file": name, **_fields(folder / name, context)} for name in texts]
    codes = [LANGUAGES.get(row.get("Test language", ""), "") for row in rows]
    languages = sorted(set(codes) - {""})
    if len(languages) > 1:
        if context.language not in languages:
            choices = " or ".join(f"language={code}" for code in languages)
            raise UserError(f"{folder} holds MERLIN's texts in several languages. Choose one with {choices}.")
        rows = [row for row, code in zip(rows, codes, strict=True) if code == context.language]
        context.note(f"Only MERLIN's texts in the language '{context.language}' were read.")
    return Source("MERLIN", folder, chunked(rows), COLUMNS, _without_l1)


def _fields(path: Path, context: Context) -> dict[str, str]:
    header = MERLIN_HEADER.match(whole_file(path, context))
    if not header:
        raise UserError(f"{path} lacks MERLIN's header, which ends with 'Learner text:'. Mend the file, or move it.")
    pairs = (line.partition(":") for line in header[1].splitlines())
    fields = {key.strip(): value.strip() for key, _, value in pairs if value.strip() not in ("", "EMPTY", "unrated")}
    return {"Mother tongue": ""} | fields


def _without_l1(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    return (rows["Mother tongue"] == "").map({True: NO_L1, False: ""})
