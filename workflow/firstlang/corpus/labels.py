"""What in a column of L1s is not an L1, and what would give the L1 away."""

import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path

import pandas as pd

from firstlang.corpus.files.context import Context
from firstlang.corpus.language_names import english_name, language_of
from firstlang.corpus.names import name_key, some
from firstlang.errors import UserError

NO_L1 = "no L1 is named"
ERROR_CELL = re.compile(r"#(N/A|NV|NAME\?|NOM\?|REF!|BEZUG!|VALUE!|WERT!|DIV/0!|NULL!|NUM!|SPILL!|CALC!)|Err:\d+")
# "no" is Norwegian and "nan" is Min Nan, whereas "NaN" is a program's mark.
MISSING = re.compile(
    r"NaN|(?i:[\W_]+|<?n[./ ]?a\.?>?|null|nil|none|empty|blank|missing|undefined|k\. ?a\.?|n/?d|tb[cd]"
    r"|unknown|unspecified|unreported|not (known|given|reported|specified|stated|available|applicable)|no (answer|data)"
    r"|unbekannt|keine angabe|inconnue?|desconocid[oa]|sconosciut[oa])"
)
OTHER = re.compile(r"(?i)others?( languages?)?( ?[(:].*)?|misc\.?|andere|sonstiges?|autres?|otr[oa]s?|altr[oaie]")
NUMBER = re.compile(r"[-+<>]?\d[\d.,]*(\W.*)?")
BETWEEN_LANGUAGES = re.compile(r"\s*(?:[,;/+&|]|\s(?:and|und|et|y|e|or)\s)\s*|[\s-]+")
NEARLY_EVERY, SAMPLED_TEXTS = 0.9, 2000


def is_missing(value: str) -> bool:
    return bool(MISSING.fullmatch(value) or ERROR_CELL.fullmatch(value))


def not_l1s(l1s: "pd.Series[str]", wanted: Iterable[str]) -> set[str]:
    """Return the values that say only that there is no L1 to give, unless the study names them as `wanted`."""
    counts = l1s[l1s != ""].value_counts()
    values = counts.index.tolist()
    marks = {value for value in values if is_missing(value) or OTHER.fullmatch(value)}
    numbers = [value for value in values if NUMBER.fullmatch(value)]
    names = counts.drop(list({*marks, *numbers}))
    # Where most labels are numbers, they are codes. Among names, they come from columns that have slipped.
    if len(names) > 1 and names.sum() > counts[numbers].sum():
        marks.update(numbers)
    kept = set(map(name_key, wanted))
    return {value for value in marks if name_key(value) not in kept}


def note_doubtful_labels(l1s: Iterable[str], context: Context) -> None:
    """These are left to the user, who may mean Mandarin and Chinese, or bilinguals, to stand apart."""
    by_language, double = defaultdict(list), []
    for label in sorted(set(l1s) - {""}):
        if code := language_of(label):
            by_language[code].append(label)
        elif len({language_of(part) for part in BETWEEN_LANGUAGES.split(label) if part} - {None}) > 1:
            double.append(label)
    for labels in (labels for labels in by_language.values() if len(labels) > 1):
        context.note(
            f"The labels {some(labels)} seem to name one language, but count as different L1s. To merge them, set "
            f"study.groups to {{{english_name(labels[0])}: [{', '.join(labels)}]}}."
        )
    if double:
        context.note(
            f"Some labels name two languages, and each counts as an L1 of its own: {'; '.join(double[:5])}. "
            "Merge them into one L1 with study.groups, or choose the L1s with study.keep."
        )


def refuse_labels_in_texts(table: pd.DataFrame, path: Path) -> None:
    """Stop if nearly every text holds its own label and few hold another's, as when a header was read as text."""
    sample = table[table["l1"] != ""]
    sample = sample[:: len(sample) // SAMPLED_TEXTS + 1]
    # A header or a footer is near one end.
    ends = sample["text"].map(lambda text: f"{text[:1500]} {text[-1500:]}".casefold())
    own = 0
    for label in sample["l1"].unique():
        spellings = {label.casefold(), (english_name(label) or label).casefold()}
        word = re.compile(rf"(?<![^\W_])({'|'.join(map(re.escape, spellings))})(?![^\W_])")
        is_own = sample["l1"] == label
        holding = ends[is_own].map(word.search).notna().sum()
        if holding > is_own.sum() / 2 and ends[~is_own].map(word.search).notna().mean() < 0.5:
            own += holding
    if own >= NEARLY_EVERY * len(sample) > 0:
        raise UserError(
            f"{path}: nearly every text holds its own label, such as '{some([sample['l1'].iloc[0]])}', so any score "
            "would be false. Remove the header or line that names it, or check text_column. If the writers "
            "themselves wrote it, set reading.check_labels to false."
        )
