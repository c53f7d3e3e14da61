"""The FCE corpus: its original release in XML, and that of BEA-2019 in JSON Lines. A script has two answers."""

import json
from collections import Counter
from operator import itemgetter
from pathlib import Path

import pandas as pd

from firstlang.corpus.files import markup
from firstlang.corpus.files.markup import Element
from firstlang.corpus.files.rows import Chunks
from firstlang.corpus.formats.source import SOURCE_FILE, Document, Source
from firstlang.corpus.info import CORRECTED

ORIGINAL = "FCE (original release)"


def from_xml(root: Element) -> Document | None:
    answers = list(root.iter("coded_answer"))
    if root.tag != "learner" or not answers:
        return None
    records = [
        {
            "l1": root.findtext(".//personnel/language", ""),
            "prompt": answer.getparent().findtext("question_number", ""),
            "age": root.findtext(".//personnel/age", ""),
            "score": root.findtext(".//candidate/score", ""),
            "exam_score": answer.getparent().findtext("exam_score", ""),
            "text": markup.words_of(answer),
            CORRECTED: markup.words_of(answer, corrected=True),
        }
        for answer in answers
    ]
    return Document(ORIGINAL, records, {"author": SOURCE_FILE})


def without_outliers(files: list[str]) -> list[str]:
    """Beside dataset/, the release has outliers/: copies of some scripts, scrambled to test marking programs."""
    roots = {name.rpartition("dataset/")[0] for name in files if "dataset/" in name and name.endswith(".xml")}
    return [name for name in files if not name.startswith(tuple(f"{root}outliers/" for root in roots))]


def from_table(chunks: Chunks, headings: list[str], folder: Path) -> Source | None:
    if not {"id", "q", "answer-s", "script-s"} <= set(headings):
        return None
    return Source("FCE", folder, _with_answer_ids(chunks), {"id": "answer", "author": "id", "prompt": "q"})


def _with_answer_ids(chunks: Chunks) -> Chunks:
    answers: Counter[str] = Counter()
    for chunk in chunks:
        ids = []
        for name in (chunk["id"] + "-" + chunk["q"]).tolist():
            answers[name] += 1
            ids.append(name if answers[name] == 1 else f"{name}-{answers[name]}")
        if "edits" in chunk and "text" in chunk:
            chunk[CORRECTED] = list(map(_corrected, chunk["text"], chunk["edits"]))
        yield chunk.assign(answer=pd.Series(ids, dtype=str))


def _corrected(text: str, edits: str) -> str:
    """Apply the first annotator's edits: [[annotator, [[start, end, correction, ...], ...]], ...]."""
    try:
        spans = [(int(start), int(end), new) for start, end, new, *_ in (json.loads(edits or "[]") or [[0, []]])[0][1]]
        for start, end, correction in sorted(spans, key=itemgetter(0, 1))[::-1]:
            if correction is not None:  # or else the error was only marked
                text = (
                    f"{text[:start]} {correction} {text[end:]}"
                    if start == end
                    else text[:start] + correction + text[end:]
                )
    except (ValueError, TypeError, LookupError):
        return ""  # as for any text with no corrected version
    return text
