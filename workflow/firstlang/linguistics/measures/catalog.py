"""Every measure, as a row of data. The rows stand in the YAML files beside this one."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import regex

from firstlang.errors import UserError
from firstlang.linguistics.queries.nodes import needs_of
from firstlang.linguistics.queries.parsing import parse
from firstlang.settings import read_settings_file

QUERIES = Path(__file__).parent / "queries.yaml"
LABELS = Path(__file__).parent / "labels.yaml"
WORDS = Path(__file__).parent / "words.yaml"
PER_THOUSAND, OWN = "per 1,000 words", "your own"
TEXT_COLUMNS = ("id", "l1", "author", "prompt", "proficiency", "split")  # the first of measures.csv
EDITS = {"missing": "missing {}", "unnecessary": "unnecessary {}", "replaced": "{} that had to be replaced"}


@dataclass(frozen=True)
class Measure:
    name: str
    family: str
    label: str
    query: str = ""  # with none, computed.py has a function of this name
    whole: str = ""  # for a share, the query whose matches it is a share of
    unit: str = PER_THOUSAND
    comparatives: tuple[str, str] | None = None  # for a low and a high value, if not "fewer" and "more"

    @property
    def needs(self) -> set[str]:
        needs = needs_of(parse(self.query)) if self.query else {"trees"} if self.family == "syntax" else set()
        # Another tagger may have trees with names of its own, which only a user's query can know.
        return needs | {"universal trees"} if "trees" in needs and self.family != OWN else needs

    def phrase(self, is_high: bool) -> str:
        """Say what writers with a high or a low value use."""
        return (self.comparatives or (f"fewer {self.label}", f"more {self.label}"))[is_high]


def _computed(name: str, family: str, label: str, unit: str, low: str, high: str) -> Measure:
    return Measure(name, family, label, unit=unit, comparatives=(low, high))


COMPUTED = [
    _computed("sentence-length", "length", "sentence length", "words", "shorter sentences", "longer sentences"),
    _computed("text-length", "length", "text length", "words", "fewer words in all", "more words in all"),
    _computed("word-length", "length", "word length", "letters", "shorter words", "longer words"),
    _computed(
        "lexical-diversity",
        "lexical diversity",
        "lexical diversity",
        "% different among 30 words in a row",
        "a less varied vocabulary",
        "a more varied vocabulary",
    ),
    _computed(
        "word-repetition",
        "lexical diversity",
        "word repetition",
        "% of pairs of words",
        "the same words less often",
        "the same words more often",
    ),
    _computed(
        "tree-depth", "syntax", "depth of embedding", "levels", "flatter sentences", "more deeply nested sentences"
    ),
    _computed(
        "dependency-length",
        "syntax",
        "distance from a word to its head",
        "words",
        "shorter dependencies",
        "longer dependencies",
    ),
]


@cache
def _data(path: Path) -> dict[str, Any]:
    return read_settings_file(path)


def tag_labels(kind: str) -> dict[str, str]:
    """Return the plain names of one kind of tag: pos, feature or relation."""
    return _data(LABELS)[kind]


@cache
def catalog(language: str) -> dict[str, Measure]:
    """Return the measures that are the same in every corpus of a language, the plainest first."""
    language = language.partition("-")[0]
    tags = {kind: [templated(f"{kind}:{tag}") for tag in tag_labels(kind)] for kind in _data(LABELS)}
    found = [
        COMPUTED[0],
        *tags["pos"],
        *_queries(language),
        *_connectives(language),
        *COMPUTED,
        *tags["feature"],
        *tags["relation"],
    ]
    # Punctuation as a whole only repeats what sentence length and commas say.
    return {measure.name: measure for measure in found if measure and measure.name != "pos:PUNCT"}


def _queries(language: str) -> Iterator[Measure]:
    families = dict(_data(QUERIES))
    wholes = families.pop("wholes")
    for family, rows in families.items():
        for name, row in rows.items():
            given = row.get("query") or row["where"]
            if not (text := given if isinstance(given, str) else given.get(language, given.get("other"))):
                continue
            whole = wholes.get(row.get("of"), "")
            query = f"[({whole[1:-1]}) & ({text})]" if "where" in row else text
            yield Measure(name, family, row["label"], query, whole, f"% of {row['of']}" if whole else PER_THOUSAND)


def _connectives(language: str) -> Iterator[Measure]:
    for name, row in _data(WORDS)["connectives"].items():
        if language in row:
            phrases = [list(phrase) if language == "zh" else phrase.split() for phrase in row[language].split(", ")]
            yield Measure(f"connectives:{name}", "connectives", row["label"], any_of(phrases))


def any_of(phrases: Iterable[list[str]]) -> str:
    """Write the query for some phrases, each a list of words."""
    escaped = [[_escaped(word) for word in phrase] for phrase in phrases]
    singles = "|".join(phrase[0] for phrase in escaped if len(phrase) == 1)
    choices = [[singles]] * bool(singles) + [phrase for phrase in escaped if len(phrase) > 1]
    return " | ".join(" ".join(f'"{word}"' for word in choice) for choice in choices)


def _escaped(text: str) -> str:
    return regex.escape(text, literal_spaces=True).replace('"', r"\"")


def listed_function_words(language: str) -> list[str]:
    return str(_data(WORDS)["function words"].get(language, "")).replace(",", " ").split()


def templated(name: str) -> Measure | None:
    """Return a measure such as word:the, pos:DET, feature:Case=Dat, relation:obj, slip:r-for-l or missing:DET."""
    kind, _, value = name.partition(":")
    if not regex.fullmatch(r"\S+", value):
        return None
    quoted = _escaped(value)
    if kind == "word":
        less, more = (f"“{value}” {often} often" for often in ("less", "more"))
        return Measure(name, "function words", f"the word “{value}”", f'"{quoted}"', comparatives=(less, more))
    if kind == "slip":
        written, _, meant = value.partition("-for-")
        return Measure(name, "spelling", f"misspellings with “{written}” for “{meant}”", f'[slip="{quoted}"]')
    if kind in EDITS:
        label = EDITS[kind].format(tag_labels("pos").get(value, value.replace("-", " ")))
        return Measure(name, "corrections", label, f'[{kind}="{quoted}"]')
    family, query = {
        "pos": ("word classes", f'[pos="{quoted}"]'),
        "feature": ("morphology", f'[feats="{quoted}"]'),
        "relation": ("syntax", f'[relation="{quoted}(:.*)?"]'),
    }.get(kind, ("", ""))
    return Measure(name, family, tag_labels(kind).get(value, f"words marked {value}"), query) if query else None


def own_measures(queries: Mapping[str, str], language: str) -> list[Measure]:
    """Check the setting `measures`."""
    for name, query in queries.items():
        if name in (*catalog(language), *TEXT_COLUMNS, "corpus") or not regex.fullmatch(r"\w[\w.-]*", name):
            raise UserError(
                f"Setting measures: '{name}' is taken, or is not made of letters, digits and hyphens. Rename it."
            )
        try:
            parse(query)
        except UserError as error:
            raise UserError(f"Setting measures.{name}: {error}") from None
    return [
        Measure(name, OWN, name, query, comparatives=(f"less {name}", f"more {name}"))
        for name, query in queries.items()
    ]
