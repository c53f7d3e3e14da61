"""M2, the format of error correction: a sentence on each S line, and its edits on the A lines below."""

import re

from firstlang.corpus.files.rows import Record

SENTENCE = re.compile(r"^S(?:[^\S\n]|$)", re.MULTILINE)
EDIT = re.compile(r"A\s(-?\d+)\s(-?\d+)\|\|\|([^|]*)\|\|\|(.*?)\|\|\|.*\|\|\|(\d+)\s*")
OPENING_CHARACTERS = 4000
NO_CORRECTION = ("noop", "UNK", "Um")  # kinds of edit that only point at something


def is_m2(opening: str) -> bool:
    """The last line of a file's opening may be cut short."""
    lines = [line for line in opening.splitlines() if line.strip()]
    return bool(SENTENCE.match(opening.lstrip())) and all(
        SENTENCE.match(line) or EDIT.fullmatch(line)
        for line in lines[: -1 if len(opening) >= OPENING_CHARACTERS else None]
    )


def read_m2(content: str) -> Record:
    """Return the sentences as written, and as their first annotator corrected them."""
    written, corrected = [], []
    for block in SENTENCE.split(content)[1:]:
        sentence, *below = block.split("\n")
        tokens = sentence.split()
        written.append(" ".join(tokens))
        edits = [edit for edit in map(EDIT.fullmatch, below) if edit]
        first = [edit for edit in edits if edit[5] == edits[0][5] and edit[3] not in NO_CORRECTION]
        for edit in sorted(first, key=lambda edit: (int(edit[1]), int(edit[2])))[::-1]:
            tokens[int(edit[1]) : int(edit[2])] = edit[4].split("||")[0].replace("-NONE-", "").split()
        corrected.append(" ".join(tokens))
    return {"text": "\n".join(written), "corrected": "\n".join(corrected)}
