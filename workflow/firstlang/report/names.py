"""L1s as people and file systems know them."""

import re
from collections import Counter
from collections.abc import Iterable

from firstlang.corpus.language_names import english_name


def l1_names(labels: Iterable[str]) -> dict[str, str]:
    """Write out a code such as JPN, unless another label would get the same name."""
    names = {label: (re.fullmatch("[A-Za-z]{2,3}", label) and english_name(label)) or label for label in labels}
    uses = Counter(names.values())
    return {label: name if uses[name] == 1 else label for label, name in names.items()}


def file_names(labels: Iterable[str]) -> dict[str, str]:
    """Give each label a name that is safe for a file, and its own even where case is ignored."""
    stems: dict[str, str] = {}
    for number, label in enumerate(labels, 1):
        stem = re.sub(r"\W+", "-", label).strip("-")[:50] or "l1"
        stems[label] = f"{stem}--{number}" if stem.casefold() in map(str.casefold, stems.values()) else stem
    return stems
