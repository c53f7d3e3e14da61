"""English as other keyboards type it, with the marks that a model trained on native text knows."""

import re

# An accent or a backtick for an apostrophe, also with a space beside it: don´t, I`m, don' t.
CONTRACTION = re.compile(r"(?<=[a-z])(?: ?[´`＇′‘]|['’´`] | ['’])(?=(?:s|m|t|d|re|ve|ll)\b(?!['’]))", re.IGNORECASE)
OTHER_APOSTROPHE = re.compile(r"(?<=[^\W\d])[´`＇′]")
FULL_WIDTH = str.maketrans(
    {wide: f"{plain} " for wide, plain in zip("，、。．！？；：）", ",,..!?;:)", strict=True)} | {"（": " ("}
)


def closed_up(text: str) -> str:
    """A space before a full stop would keep the model from ending the sentence."""
    return re.sub(r"(?<=\w) (?=[.?!](?:\s|$))", "", text)


def with_plain_marks(text: str, is_tokenized: bool) -> str:
    """In a tokenized text, the spaces stay where they are."""
    text = text if is_tokenized else closed_up(CONTRACTION.sub("'", text))
    return OTHER_APOSTROPHE.sub("'", text).translate(FULL_WIDTH)
