"""Replace names, places, nationalities and language names with one placeholder.

A text's words are judged from lists, a dictionary and that text alone, so no scored text can shape a training text.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import regex

from firstlang.annotation.annotator import Annotator, annotate_rows
from firstlang.arrays import Array
from firstlang.evaluation.names.gazetteer import WORD, demonyms, gazetteer, is_ordinary, slips, words_of
from firstlang.evaluation.names.usage import Usage, usages
from firstlang.linguistics.dictionary import CAPITALISES_NOUNS, lemma
from firstlang.patterns.cleaning import stop_list
from firstlang.patterns.documents import Documents
from firstlang.tagging.tokens import Tokens, Word

PLACEHOLDER = "Xxx"
COMPASS = regex.compile("^(nord|süd|ost|west|latein|sud|noord|zuid|oost)(?=.{5})")  # as in Südkorea
# In these scripts a name is not set off from its neighbours, or from its endings, by a space.
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


class Masker:
    fewest_cues = 1  # how often an unknown word must follow one, such as "from", to count as a name

    def __init__(self, language: str, l1s: Iterable[str] = (), extra: Iterable[str] = ()) -> None:
        self.language = regex.split("[-_]", language)[0]
        self.known, self.extra = gazetteer(self.language), words_of(extra)
        # Short labels are codes, such as BE or HI.
        self.l1s = frozenset(word for word in words_of(l1s) if len(word) > 3)
        self.l1s |= demonyms(self.l1s, self.language)
        self._is_always_name = cache(self._is_listed_name)

    def documents(self, documents: Documents, annotators: Mapping[str, Annotator] | None = None) -> Documents:
        """Mask tokens where they stand. Given its annotator, any other annotation is made again."""
        names = self.names_in(documents.texts)
        texts, annotations = self._texts(documents.texts, names), dict(documents.annotations)
        changed = np.flatnonzero([masked != text for masked, text in zip(texts, documents.texts, strict=True)])
        annotations |= {name: self._tokens(own, names) for name, own in annotations.items() if isinstance(own, Tokens)}
        for name, annotation in annotations.items():
            if not isinstance(annotation, Tokens) and annotators and len(changed):
                annotations[name] = annotation.copy()
                annotations[name][changed] = annotate_rows(annotators[name], texts, annotations, changed)
        return Documents(documents.language, texts, annotations)

    def names_in(self, texts: Sequence[str]) -> list[set[str]]:
        """Return the written forms to hide in each text."""
        scopes, names, is_name = self._scopes(len(texts)), defaultdict(set), cache(self._is_name)
        for scope, form, usage in usages(texts, scopes, self.language, self._may_be_name):
            if is_name(form, usage):
                names[scope].add(form)
        return [names[scope] for scope in scopes.tolist()]

    def _scopes(self, n_texts: int) -> Array:
        return np.arange(n_texts)

    def _texts(self, texts: Sequence[str], names: list[set[str]]) -> list[str]:
        every = _union(names)
        is_plain = cache(lambda stretch: self._masked(stretch, every) == stretch)
        return [
            " ".join([stretch if is_plain(stretch) else self._masked(stretch, own) for stretch in text.split(" ")])
            for text, own in zip(texts, names, strict=True)
        ]

    def _masked(self, text: str, names: set[str]) -> str:
        if not text.isascii() and UNSPACED.search(text):
            text = self._unspaced_names.sub(PLACEHOLDER, text)
        return WORD.sub(lambda word: PLACEHOLDER if word[0] in names else word[0], text)

    def _tokens(self, tokens: Tokens, names: list[set[str]]) -> Tokens:
        """Mask forms and lemmas. The tags stay, and those for proper nouns count as evidence."""
        words, every = tokens.distinct_words(), _union(names)
        is_tagged = [self._is_tagged_name(word) for word in words]
        may_change = np.array([self._masked(word.form, every) != word.form for word in words], bool) | is_tagged
        places = np.flatnonzero(may_change.take(tokens.words))
        texts = np.searchsorted(np.cumsum(tokens.text_lengths()), places, "right")
        numbers, masked = {word: number for number, word in enumerate(words)}, tokens.words.copy()
        for place, text, own in zip(places.tolist(), texts.tolist(), masked[places].tolist(), strict=True):
            form = PLACEHOLDER if is_tagged[own] else self._masked(words[own].form, names[text])
            if form != words[own].form:
                masked[place] = numbers.setdefault(words[own]._replace(form=form, lemma=form), len(numbers))
        whole = replace(tokens, inventory="\n".join(map("\t".join, numbers)), words=masked)
        return whole.take(np.arange(len(names)))  # which drops the names from the inventory

    def _is_tagged_name(self, word: Word) -> bool:
        # Taggers also take misspellings and stray capitals for proper nouns, and those are a learner's own habits.
        key, is_proper = word.form.lower(), word.upos == "PROPN" or word.xpos.startswith("NNP")
        is_plainly_lower = word.form.islower()
        return is_proper and not (is_plainly_lower or self._is_grammar(key) or self._is_ordinary(key))

    def _may_be_name(self, form: str) -> bool:
        key = form.lower()
        if self._is_always_name(form):
            return True
        return (
            form.isalpha()
            and len(key) > 1
            and not self._is_grammar(key)
            and (key != form or not self._is_ordinary(key))
        )

    def _is_listed_name(self, form: str) -> bool:
        key = form.lower()
        if key in self.extra:
            return True
        if len(key) < 2 or self._is_grammar(key) or any(map(str.isdigit, key)):
            return False
        keys = self._keys(form)
        if keys & self.extra or {COMPASS.sub("", key) for key in keys} & self.known.peoples:
            return True
        return (key in self.l1s or (key in self.known.cities and len(key) > 3)) and not self._is_ordinary(key)

    def _is_name(self, form: str, usage: Usage) -> bool:
        key = form.lower()
        if self._is_always_name(form):
            return True
        if usage.fits_dictionary and self._entry(form) is None and slips(key) & self.known.misspelt_peoples:
            return True
        if key == form:
            return self._is_name_in_lower_case(key, usage)
        if self.language in CAPITALISES_NOUNS:
            return self._is_name_among_nouns(form, usage)
        return self._is_name_by_capitals(form, usage)

    def _is_name_in_lower_case(self, key: str, usage: Usage) -> bool:
        if self._is_ordinary(key):
            return False
        is_listed = self._is_listed({key})
        if usage.capitalised_mid_sentence > usage.total and (is_listed or self.language not in CAPITALISES_NOUNS):
            return True
        if not usage.fits_dictionary or len(key) < 3:
            return False
        if not usage.has_capitals:
            return is_listed or usage.is_mostly_after_cues(self.fewest_cues)
        # Where names have capitals, a word in the lists is more often a misspelling that happens to match.
        return is_listed and usage.is_mostly_after_cues(1)

    def _is_name_by_capitals(self, form: str, usage: Usage) -> bool:
        capitals, lower, is_listed = usage.mid_sentence, usage.in_lower_case, self._is_listed(self._keys(form))
        if form.isupper() and lemma(form, self.language):  # such as TV
            return False
        if self._is_ordinary(form.lower()):
            return capitals > lower if is_listed else capitals >= 3 and not lower
        return (is_listed and usage.fits_dictionary) or capitals > lower or (not lower and usage.total >= 3)

    def _is_name_among_nouns(self, form: str, usage: Usage) -> bool:
        """Judge a capitalised German word. Unlike a name, a common noun tends to follow a determiner."""
        key, is_listed = form.lower(), self._is_listed(self._keys(form))
        if usage.after_determiner > usage.total / 10 or usage.in_lower_case > usage.total:
            return False
        if lemma(form, self.language) is None and not self._is_ordinary(key):
            return is_listed or usage.is_mostly_after_cues(self.fewest_cues)
        if usage.is_mostly_after_cues(1) and is_listed:
            return True
        return (key in self.known.given_names or key in self.known.towns) and not self._is_ordinary(key)

    def _entry(self, form: str) -> str | None:
        written = (form, form.lower(), form.capitalize())
        return next(filter(None, (lemma(each, self.language) for each in written)), None)

    def _keys(self, form: str) -> set[str]:
        return {form.lower(), (self._entry(form) or form).lower()}

    def _is_grammar(self, key: str) -> bool:
        return key in stop_list(self.language) or not self.known.calendar.isdisjoint((key, key.removesuffix("s")))

    def _is_listed(self, keys: set[str]) -> bool:
        known = self.known
        return any(
            keys & names for names in (self.l1s, known.cities, known.towns, known.given_names, known.family_names)
        )

    def _is_ordinary(self, key: str) -> bool:
        return is_ordinary(key, self.language)

    @cached_property
    def _unspaced_names(self) -> regex.Pattern[str]:
        names = {name for name in self.known.peoples | self.known.cities | self.l1s if len(name) > 1} | self.extra
        return regex.compile(r"\L<names>", names=[PLACEHOLDER, *filter(UNSPACED.search, names)])


def _union(names: list[set[str]]) -> set[str]:
    """Texts with one scope share one set."""
    return set().union(*{id(own): own for own in names}.values())
