"""Comparing and quoting the names that people type: of columns, labels, splits and folds."""

import re
import unicodedata
from collections.abc import Iterable

SPLIT_NAMES = {
    **dict.fromkeys(["train", "training"], "train"),
    **dict.fromkeys(["dev", "development", "devtest", "val", "valid", "validation"], "dev"),
    **dict.fromkeys(["test", "testing", "evaltest"], "test"),
}


def name_key(name: str) -> str:
    """Return the form in which names that differ only in case, spacing and width of letters are equal."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def heading_key(heading: str) -> str:
    return re.sub(r"[\s_-]", "", name_key(heading))


def words_in(name: str) -> list[str]:
    """Split a name such as studentID, Training_Data or kor01 into its words, in lower case and without digits."""
    return re.findall(r"[^\W\d_]+", name_key(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)))


def split_named_in(name: str) -> str:
    """Return the split that a file or folder may be named for, as in fce.dev.json or Training_Data, or ""."""
    return next((SPLIT_NAMES[word] for word in words_in(name) if word in SPLIT_NAMES), "")


def splits_among(names: Iterable[str]) -> dict[str, str]:
    """Return the split of each name that has one. "Placement test" is no split unless another is for training."""
    splits = {name: split for name in set(names) if (split := split_named_in(name))}
    return splits if "train" in splits.values() and len(set(splits.values())) > 1 else {}


def printable(name: str) -> str:
    """A file's name may hold bytes that are no text at all."""
    return name.encode(errors="surrogateescape").decode(errors="backslashreplace")


def some(names: Iterable[str], most: int = 8) -> str:
    """List a few names on one line."""
    every = [" ".join(name.split())[:60] for name in names]
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")


def listed(names: Iterable[str]) -> str:
    """Join names as a sentence would: a, b and c."""
    *first, last = list(names) or [""]
    return " and ".join(filter(None, [", ".join(first), last]))
