"""ICNALE, whose file names say everything, as in WE_CHN_PTJ0_001_B1_1.txt: module, region, topic, writer and level."""

import re
from pathlib import Path

import pandas as pd

from firstlang.corpus.files.context import Context
from firstlang.corpus.files.rows import Record, chunked
from firstlang.corpus.formats.source import Source
from firstlang.corpus.names import heading_key
from firstlang.settings import Study

NAME = re.compile(
    r"(?i)(?:.*/)?(?P<id>(?P<module>W|WEP?|EE|S[MD]?)_(?P<l1>[A-Z]{3})_(?P<prompt>[A-Z]{3})\d?_(?P<writer>\d+)"
    r"_(?P<proficiency>[ABCX][12X](?:_\d)?)(?:_(?P<version>\w+?)\+?)?)\.txt"
)
# One of these is read: the first that the folder has.
KINDS = ("written essay", "original of an edited essay", "monologue", "dialogue", "editor's version")


def recognise(folder: Path, files: list[str], context: Context) -> Source | None:
    # The tagged copies have the same names, but hold tags among their words.
    matches = [found for name in files if (found := NAME.fullmatch(name)) and "tagged" not in name.lower()]
    if not matches:
        return None
    rows: dict[str, Record] = {}
    for found in matches:
        fields = {name: found[name] for name in ("id", "l1", "prompt", "proficiency", "module")}
        own = {"file": found[0], "author": f"{found['l1']}_{found['writer']}", "kind": _kind(found)}
        rows.setdefault(found["id"], fields | own)
    context.pass_over(set(files) - {row["file"] for row in rows.values()}, "copies, or not single essays,")
    context.note("ICNALE's labels are regions, which stand in for L1s; ENS marks native speakers of English.")
    return Source("ICNALE", folder, chunked(rows[name] for name in sorted(rows)), leave_out=_other_modules)


def _kind(name: re.Match[str]) -> str:
    module, version = name["module"].upper(), (name["version"] or "").upper()
    if version.startswith(("ORIG", "EDIT")):
        return KINDS[1] if version.startswith("ORIG") else KINDS[4]
    return {"S": KINDS[2], "SM": KINDS[2], "SD": KINDS[3]}.get(module, KINDS[0])


def _other_modules(rows: pd.DataFrame, study: Study) -> "pd.Series[str]":
    """Speech differs from writing, and an editor's text is not a learner's, so they are never pooled by default."""
    if {"module", "kind"} & set(map(heading_key, study.keep)):
        read = rows["kind"] != KINDS[4]
    else:
        read = rows["kind"] == min(rows["kind"].unique(), key=KINDS.index)
    return ("another part of ICNALE: " + rows["kind"]).where(~read, "")
