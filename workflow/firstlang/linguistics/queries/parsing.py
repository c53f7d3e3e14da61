"""Read a query. The Snakefile reads this module, so it imports nothing heavy.

query      = sequence {"|" sequence}
sequence   = {("[" [condition] "]" | VALUE | "(" query ")" | "<s>" | "</s>") ["?" | "*" | "+" | "{n,m}"]}
condition  = all {"|" all}
all        = simple {"&" simple}
simple     = "!" simple | ["head" | "has"] "(" condition ")" | ATTRIBUTE ("=" | "!=" | "==") (VALUE | "head." ATTRIBUTE)
"""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NoReturn

import regex

from firstlang.errors import UserError
from firstlang.linguistics.queries.nodes import (
    NEEDS,
    Agreement,
    Combined,
    Condition,
    Edge,
    Group,
    Query,
    Repeat,
    Test,
    Token,
    annotator_for,
    needs_of,
)
from firstlang.settings import nearest

ALIASES = {"form": "word", "upos": "pos", "xpos": "tag", "deprel": "relation", "rel": "relation", "dep": "relation"}
ALIASES |= {"feat": "feats", "feature": "feats", "features": "feats"}
VALUE = r""""((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)'|[“„]([^“”]*)[”“]"""  # a word processor curls the quotes
ATTRIBUTE = r"(head[._])?([A-Za-z]\w*(?:\[[a-z]+\])?)"
REPEATS = {"?": (0, 1), "*": (0, None), "+": (1, None)}
LONGEST, DEEPEST, MOST_STEPS = 20_000, 40, 2000


@lru_cache(1024)
def parse(text: str) -> Query:
    if len(text) > LONGEST:
        raise UserError(f"The query has {len(text):,} characters, past the limit of {LONGEST:,}. Split it.")
    reader = _Reader(unicodedata.normalize("NFC", text))
    query = reader.query()
    reader.take(r"within\s+s\b")  # a match never leaves its sentence anyway
    reader.expect(r";?\s*\Z", 'a token such as [lemma="be"], or the end of the query')
    if _fewest_tokens(query) == 0:
        reader.fail("it can match no word at all. Make one token obligatory", 0)
    if _steps(query) > MOST_STEPS:
        reader.fail(f"its repeats come to over {MOST_STEPS:,} tokens. Use * or smaller numbers", 0)
    if "corrections" in (needs := needs_of(query)) and annotator_for(needs):
        reader.fail('a correction can be combined only with words. Give its class as its value: missing="DET"', 0)
    return query


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.place, self.depth = text, 0, 0

    def take(self, pattern: str) -> re.Match[str] | None:
        """Move past the pattern, if it comes next."""
        self.place = len(self.text) - len(self.text[self.place :].lstrip())
        if found := re.compile(pattern, re.DOTALL).match(self.text, self.place):
            self.place = found.end()
        return found

    def expect(self, pattern: str, wanted: str) -> re.Match[str]:
        return self.take(pattern) or self.fail(f"expected {wanted}", self.place)

    def fail(self, cause: str, place: int) -> NoReturn:
        shown = " ".join(f"{self.text[max(place - 40, 0) : place]}▶{self.text[place : place + 25]}".split())
        raise UserError(f"Query {shown} at character {place + 1}: {cause.rstrip('.')}{'.' * (cause[-1] != '?')}")

    def joined(self, read: Callable[[], Any], sign: str, kind: Any, operator: str) -> Any:
        self.depth += 1
        if self.depth > 2 * DEEPEST:
            self.fail("the brackets are nested too deeply", self.place)
        parts = [read()]
        while self.take(sign):
            parts.append(read())
        self.depth -= 1
        return parts[0] if len(parts) == 1 else kind(operator, tuple(parts))

    def query(self) -> Query:
        return self.joined(self.sequence, r"\|", Group, "choice")

    def sequence(self) -> Query:
        parts = []
        while part := self.element():
            parts.append(self.repeated(part))
        if not parts:
            self.fail('expected a token such as [lemma="be"] or "the"', self.place)
        return parts[0] if len(parts) == 1 else Group("sequence", tuple(parts))

    def element(self) -> Query | None:
        if edge := self.take(r"</?s>"):
            return Edge(edge[0] == "<s>")
        if self.take(r"\[\s*\]"):
            return Token(Combined("all", ()))
        if self.take(r"\["):
            condition = self.condition()
            self.expect(r"\]", "&, | or ]")
            return Token(condition)
        if self.take(r"\("):
            query = self.query()
            self.expect(r"\)", "a token or )")
            return query
        return Token(self.test("word", is_literal=False)) if self.take(r"""(?=["'“„])""") else None

    def repeated(self, part: Query) -> Query:
        if sign := self.take(r"[?*+]"):
            return Repeat(part, *REPEATS[sign[0]])
        if not self.take(r"(?=\{)"):
            return part
        counts = self.expect(r"\{\s*(?=[0-9,])([0-9]{0,4})\s*(,?)\s*([0-9]{0,4})\s*\}", "a repeat such as {2} or {0,3}")
        least = int(counts[1] or 0)
        most = int(counts[3]) if counts[3] else None if counts[2] else least
        if most is not None and most < least:
            self.fail("the smaller number of a repeat comes first", counts.start())
        return Repeat(part, least, most)

    def condition(self) -> Condition:
        return self.joined(lambda: self.joined(self.simple, "&", Combined, "all"), r"\|", Combined, "any")

    def simple(self) -> Condition:
        negations = self.expect(r"[!\s]*", "")[0].count("!")
        if opening := self.take(r"(head|has)?\s*\("):
            condition = self.condition()
            self.expect(r"\)", "&, | or )")
            if opening[1]:
                condition = Combined("head" if opening[1] == "head" else "has", (condition,))
        else:
            condition = self.comparison()
        return Combined("not", (condition,)) if negations % 2 else condition

    def comparison(self) -> Condition:
        is_of_head, attribute = self.attribute()
        sign = self.expect(r"!==?|==?", "= or !=")[0]
        condition: Condition
        if own := self.take(r"(?=head[._])"):
            if self.attribute() != (True, attribute) or is_of_head:
                self.fail(
                    f"an attribute is compared with the head's own, as in {attribute}=head.{attribute}", own.end()
                )
            return Agreement(attribute, sign[0] == "=")
        condition = self.test(attribute, is_literal=sign.endswith("=="))
        condition = Combined("head", (condition,)) if is_of_head else condition
        return Combined("not", (condition,)) if sign[0] == "!" else condition

    def attribute(self) -> tuple[bool, str]:
        found = self.expect(ATTRIBUTE, "an attribute, such as word, lemma or pos")
        name = ALIASES.get(found[2].lower(), found[2].lower())
        if name not in NEEDS and not found[2][0].isupper():
            remedy = f"{nearest(name, NEEDS)} A feature starts with a capital, as Case does"
            self.fail(f"there is no attribute '{found[2]}'; {remedy}", found.start())
        return bool(found[1]), name if name in NEEDS else found[2]

    def test(self, attribute: str, is_literal: bool) -> Test:
        found = self.expect(VALUE, 'a value between two quotes, such as "the"')
        value, flags = found[found.lastindex or 0], self.expect(r"(?:%[cCdl]+)?", "")[0]
        is_cased = "C" in flags or value.startswith("(?-i)")
        pattern = regex.escape(value) if is_literal or "l" in flags else value.removeprefix("(?-i)")
        try:
            if re.search(r"\{\s*\d*,?\d{4,}", pattern):
                raise regex.error("a repeat is too long")
            regex.compile(pattern)
        except (regex.error, RecursionError) as error:
            cause = getattr(error, "msg", "it is nested too deeply")
            self.fail(f"this is no regular expression ({cause}). Put \\ before a sign such as ? or (", found.start())
        return Test(attribute, pattern, is_cased, "d" in flags)


def _fewest_tokens(query: Query) -> int:
    match query:
        case Group(operator, parts):
            return sum(map(_fewest_tokens, parts)) if operator == "sequence" else min(map(_fewest_tokens, parts))
        case Repeat(part, least):
            return least * _fewest_tokens(part)
    return isinstance(query, Token)


def _steps(query: Query) -> int:
    match query:
        case Group(_, parts):
            return sum(map(_steps, parts))
        case Repeat(part, least, most):
            return (least + 10 if most is None else most) * _steps(part)
    return 1
