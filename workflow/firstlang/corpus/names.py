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


def split_named_in(name: str) -> str:
    """Return the split that a file or folder is named for, as in fce.dev.json or Training_Data, or ""."""
    return next((SPLIT_NAMES[word] for word in re.findall(r"[^\W\d_]+", name.lower()) if word in SPLIT_NAMES), "")


def some(names: Iterable[str], most: int = 8) -> str:
    """List a few names on one line."""
    every = [" ".join(name.split())[:60] for name in names]
    return ", ".join(every[:most]) + (f" and {len(every) - most:,} more" if len(every) > most else "")
