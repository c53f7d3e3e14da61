"""Tokens made ready for queries. A test runs once on each distinct value, and is then looked up for every token."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np
import regex

from firstlang.arrays import Array
from firstlang.linguistics.queries.nodes import Agreement, Combined, Condition, Test
from firstlang.tagging.tokens import Tokens, Word

FIELDS = {"word": "form", "lemma": "lemma", "pos": "upos", "tag": "xpos", "feats": "feats"}
# A value of one of these is a list, and a test passes if it fits any item. So is a feature's, with commas.
LISTS = {"feats": "|", "missing": "|"}
PLAIN_CHOICES = regex.compile(r"(?:[\w'’|-]|\\\W)+")
ALPHANUMERIC = regex.compile(r"[\p{L}\p{N}]")


class Column(NamedTuple):
    values: Sequence[str]  # "" is no value
    codes: Array  # for each token, its place among them


def column_of(values: Sequence[str], places: Array) -> Column:
    """Give each token `values[place]`. Equal values get one code."""
    numbers: dict[str, int] = {}
    codes = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)
    return Column(list(numbers), codes.astype(np.uint8 if len(numbers) < 256 else np.int32).take(places))


def without_accents(word: str) -> str:
    return word if word.isascii() else regex.sub(r"\p{Mn}", "", unicodedata.normalize("NFD", word))


class Index:
    """`extras` makes the columns that do not come from the tokens alone, such as spelling."""

    def __init__(self, tokens: Tokens, extras: Mapping[str, Callable[["Index"], Column]] | None = None) -> None:
        self.tokens, self._extras = tokens, extras or {}
        self.column, self._places_of = cache(self._column), cache(self._places_by_value)
        self.holds = lru_cache(32)(self._holds)

    @cached_property
    def words(self) -> list[Word]:
        return self.tokens.distinct_words()

    @cached_property
    def text_of_token(self) -> Array:
        return np.repeat(np.arange(len(self.tokens.text_sentences), dtype=np.int32), self.tokens.text_lengths())

    @cached_property
    def sentence_of_token(self) -> Array:
        return np.repeat(np.arange(len(self.tokens.sentence_lengths), dtype=np.int32), self.tokens.sentence_lengths)

    @cached_property
    def slot_of_token(self) -> Array:
        return np.arange(1, len(self.tokens.words) + 1, dtype=np.int32) + self.sentence_of_token

    @cached_property
    def token_in_slot(self) -> Array:
        tokens = np.full(len(self.tokens.words) + len(self.tokens.sentence_lengths) + 1, -1, np.int32)
        tokens[self.slot_of_token] = np.arange(len(self.tokens.words))
        return tokens

    @cached_property
    def is_word(self) -> Array:
        """A word has a letter or a digit. Rates are per 1,000 of these."""
        return self.where("word", lambda form: ALPHANUMERIC.search(form) is not None)

    @cached_property
    def offsets(self) -> Array:
        assert self.tokens.head_offsets is not None
        return self.tokens.head_offsets

    @cached_property
    def heads(self) -> Array:
        """A root is its own head here."""
        return np.arange(len(self.offsets), dtype=np.int32) + self.offsets

    def where(self, attribute: str, passes: Callable[[str], bool]) -> Array:
        values, codes = self.column(attribute)
        return np.array(list(map(passes, values)), bool).take(codes)

    def per_text(self, tokens: Array, weights: Array | None = None) -> Array:
        """Count some tokens, given by their places or by a mask, in each text."""
        return np.bincount(self.text_of_token[tokens], weights, len(self.tokens.text_sentences))

    def _column(self, attribute: str) -> Column:
        tokens = self.tokens
        if attribute in self._extras:
            return self._extras[attribute](self)
        if attribute == "relation":
            assert tokens.relations is not None
            return column_of(tokens.relation_names, tokens.relations)
        if attribute == "side":
            return Column(["after", "", "before"], (np.sign(self.offsets) + 1).astype(np.uint8))
        if attribute == "word":
            return column_of([word.form.replace("’", "'") for word in self.words], tokens.words)
        if attribute in FIELDS:
            cells = (getattr(word, FIELDS[attribute]) for word in self.words)
            return column_of(["" if cell == "_" else cell for cell in cells], tokens.words)
        feature, (values, codes) = (
            regex.compile(rf"(?i)(?<![^|]){regex.escape(attribute)}=([^|]*)"),
            self.column("feats"),
        )
        return column_of([found[1] if (found := feature.search(feats)) else "" for feats in values], codes)

    def _holds(self, condition: Condition) -> Array:
        """Mark the tokens that meet a condition."""
        match condition:
            case Test():
                return self._passing_values(condition).take(self.column(condition.attribute).codes)
            case Agreement(attribute, is_same):
                codes, has_value = self.column(attribute).codes, self.where(attribute, bool)
                are_comparable = has_value & has_value.take(self.heads) & (self.offsets != 0)
                return are_comparable & ((codes == codes.take(self.heads)) == is_same)
            case Combined("not", (part,)):
                return ~self.holds(part)
            case Combined("head", (part,)):
                return self.holds(part).take(self.heads) & (self.offsets != 0)
            case Combined("has", (part,)):
                found = np.zeros(len(self.heads), bool)
                found[self.heads[self.holds(part) & (self.offsets != 0)]] = True
                return found
        found = np.full(len(self.tokens.words), condition.operator == "all")
        for part in condition.parts:
            (np.logical_and if condition.operator == "all" else np.logical_or)(found, self.holds(part), out=found)
        return found

    def _passing_values(self, test: Test) -> Array:
        places = self._places_of(test.attribute, test.is_cased, test.ignores_accents)
        pattern = (without_accents(test.pattern) if test.ignores_accents else test.pattern).replace("’", "'")
        if PLAIN_CHOICES.fullmatch(pattern) and "\\|" not in pattern:  # looking these up is far quicker than trying all
            choices = regex.sub(r"\\(\W)", r"\1", pattern if test.is_cased else pattern.lower()).split("|")
        else:
            choices = list(filter(regex.compile(pattern, 0 if test.is_cased else regex.IGNORECASE).fullmatch, places))
        passes = np.zeros(len(self.column(test.attribute).values), bool)
        passes[[place for choice in choices for place in places.get(choice, ())]] = True
        return passes

    def _places_by_value(self, attribute: str, is_cased: bool, ignores_accents: bool) -> dict[str, list[int]]:
        separator, places = LISTS.get(attribute, "," * attribute[0].isupper()), dict[str, list[int]]()
        for place, value in enumerate(self.column(attribute).values):
            value = without_accents(value) if ignores_accents else value
            value = value if is_cased else value.lower()
            for item in {value, *value.split(separator)} if separator else (value,):
                places.setdefault(item, []).append(place)
        return places
