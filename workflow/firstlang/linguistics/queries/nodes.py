"""What a query is made of. A condition says something of one token, and a query is a pattern of tokens."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, TypeAlias

# For each attribute, what the texts must have for it. A feature, such as Case, needs "features".
NEEDS = {
    "word": "words",
    "lemma": "lemmas",
    "pos": "tags",
    "tag": "fine tags",
    "feats": "features",
    "relation": "trees",
    "side": "trees",
    **dict.fromkeys(("spelling", "slip"), "dictionary"),
    **dict.fromkeys(("missing", "unnecessary", "replaced"), "corrections"),
}


@dataclass(frozen=True)
class Test:
    attribute: str
    pattern: str  # a regular expression for the whole value
    is_cased: bool = False
    ignores_accents: bool = False


@dataclass(frozen=True)
class Agreement:
    """The token and its head both have a value for the attribute, and it is the same, or another."""

    attribute: str
    is_same: bool


@dataclass(frozen=True)
class Combined:
    """`all` with no parts holds of any token. `head` asks about the head, and `has` about any dependent."""

    operator: Literal["all", "any", "not", "head", "has"]
    parts: "tuple[Condition, ...]"


Condition: TypeAlias = Test | Agreement | Combined


@dataclass(frozen=True)
class Token:
    condition: Condition


@dataclass(frozen=True)
class Edge:
    is_start: bool  # of a sentence


@dataclass(frozen=True)
class Group:
    operator: Literal["sequence", "choice"]
    parts: "tuple[Query, ...]"


@dataclass(frozen=True)
class Repeat:
    part: "Query"
    least: int
    most: int | None


Query: TypeAlias = Token | Edge | Group | Repeat


def walk(node: Query | Condition) -> Iterator[Query | Condition]:
    yield node
    match node:
        case Token(part) | Repeat(part):
            yield from walk(part)
        case Group(_, parts) | Combined(_, parts):
            for each in parts:
                yield from walk(each)


def needs_of(node: Query | Condition) -> set[str]:
    needs = set()
    for part in walk(node):
        if isinstance(part, Test | Agreement):
            needs.add(NEEDS.get(part.attribute, "features"))
        if isinstance(part, Agreement) or (isinstance(part, Combined) and part.operator in ("head", "has")):
            needs.add("trees")
    return needs - {"words"}


def annotator_for(needs: set[str]) -> str | None:
    """Name the annotator whose tokens meet these needs. With none, the words as they were written do."""
    return "trees" if "trees" in needs else "tags" if needs & {"lemmas", "tags", "fine tags", "features"} else None
