"""`reading.name_pattern`: fields from the names of files, as in {l1}_{author}_{prompt}.txt."""

import re
from collections.abc import Iterator

import pandas as pd

from firstlang.corpus.names import heading_key
from firstlang.errors import UserError

PIECE = re.compile(r"\{([^{}]*)\}|.", re.DOTALL)
SUFFIX = r"(?:\.[A-Za-z][A-Za-z0-9]{0,5})?"
SEPARATOR = re.compile(r"([_\-. ]+)")
MOST_PARTS = 12


def fields_from(pattern: str, names: "pd.Series[str]") -> pd.DataFrame:
    """Return a column for each field, with NaN where a name does not fit.

    The pattern is laid against the end of each path. * stands for anything within one name, and ? for one character.
    """
    fields: list[str] = []

    def translated(piece: re.Match[str]) -> str:
        if piece[1] is None:
            return {"*": "[^/]*?", "?": "[^/]", "\\": "/"}.get(piece[0], re.escape(piece[0]))
        fields.append(piece[1].strip())
        return "([^/]+?)"

    expression = re.compile(rf"(?:^|/){PIECE.sub(translated, pattern.strip())}{SUFFIX}$", re.IGNORECASE)
    if not fields or not all(fields) or len(set(map(heading_key, fields))) < len(fields):
        raise UserError(
            f"Setting reading.name_pattern: '{pattern}' will not do. Name each field once, in braces, as in "
            "{l1}_{author}_{prompt}.txt."
        )
    found = names.astype(object).str.replace("\\", "/").str.extract(expression)
    return found.set_axis(fields, axis="columns")


def name_parts(names: "pd.Series[str]") -> Iterator[tuple[list[str], int, "pd.Series[str]"]]:
    """Yield each part that the names could be cut into: the pieces of a pattern, the part's place, and its values."""
    stems = names.astype(object).str.rpartition("/")[2].str.replace(rf"(?<=.){SUFFIX}$", "", n=1, regex=True)
    # A letter after a number, as in 017b, tends to tell one writer's texts apart.
    lettered = stems.str.fullmatch(r".*\d[A-Za-z]").mean() > 0.9
    split = [SEPARATOR.split(stem[:-1] if lettered else stem) for stem in stems.tolist()]
    # A stray file, such as notes on the corpus, has no say.
    shortest = sorted(split, key=len)[len(split) // 10]
    is_ragged = any(len(own) > len(shortest) for own in split)
    pieces = ["*" if place % 2 == 0 else piece for place, piece in enumerate(shortest)]
    pieces += ["?"] * bool(lettered)
    for place in range(0, min(len(shortest) - is_ragged, 2 * MOST_PARTS), 2):
        yield (
            pieces,
            place,
            pd.Series([own[place] if len(own) >= len(shortest) else "" for own in split], names.index, dtype=str),
        )


def pattern_of(pieces: list[str], fields: dict[int, str], example: str) -> str:
    """Write a pattern with these fields in their places, and the example's suffix."""
    suffix = re.search(rf"(?<=.){SUFFIX}$", example)
    named = (f"{{{fields[place]}}}" if place in fields else piece for place, piece in enumerate(pieces))
    return "".join(named) + (suffix[0] if suffix else "")
