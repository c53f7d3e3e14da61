"""Replace names, places, nationalities and language names with one placeholder.

Each written form is judged once, from lists, a dictionary and how the corpus uses it. No text's label is consulted.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property

import numpy as np
import regex

from firstlang.annotation.annotator import Annotator, annotate_rows
from firstlang.arrays import Array
from firstlang.evaluation.names.gazetteer import CUES, WORD, demonyms, gazetteer, is_ordinary, lemma, slips, words_of
from firstlang.patterns.cleaning import stop_list
from firstlang.patterns.documents import Documents
from firstlang.patterns.views import LAYERS
from firstlang.tagging.tokens import Tokens, Word

PLACEHOLDER = "Xxx"
CAPITALISES_NOUNS = ("de", "gsw", "lb")
GERMAN_DETERMINER = regex.compile(
    r"d(er|ie|as|e[mns])|[iav]o?m|zu[mr]|beim|([dkms]?ein|ihr|unser|eur|dies|jed|viel|all)(e[mnrs]?)?"
)
COMPASS = regex.compile("^(nord|süd|ost|west|latein|sud|noord|zuid|oost)(?=.{5})")  # as in Südkorea
# In these scripts a name is not set off from its neighbours, or from its endings, by a space.
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")


class Usage:
    """How often a corpus has each written form: in all, in mid-sentence, after a cue and after a determiner."""

    def __init__(self, texts: Sequence[str], language: str) -> None:
        # A text, and each of its lines, starts a sentence.
        layer = LAYERS["cased-words"]([". " + text.replace("\n", " . ") for text in texts])
        self._forms, self._symbols = layer.names, layer.symbols[0]
        cues = CUES.get(language, "").split()
        self.total = self._after([True] * len(self._forms))
        self.mid_sentence = self._after(
            [form == "," or (form.isalpha() and not form.isupper()) for form in self._forms]
        )
        self.after_cue = self._after([form.lower() in cues for form in self._forms])
        self.after_determiner = self._after([bool(GERMAN_DETERMINER.fullmatch(form.lower())) for form in self._forms])

    def _after(self, chosen: list[bool]) -> Counter[str]:
        following = self._symbols[1:][np.array(chosen, bool)[self._symbols[:-1]]]
        counts = np.bincount(following, minlength=len(self._forms)).tolist()
        return Counter({form: count for form, count in zip(self._forms, counts, strict=True) if count})

    def mostly_after_cues(self, form: str, at_least: int) -> bool:
        return self.after_cue[form] >= max(at_least, self.total[form] / 2)


class Masker:
    def __init__(self, texts: Sequence[str], language: str, l1s: Iterable[str] = (), extra: Iterable[str] = ()) -> None:
        self.language = regex.split("[-_]", language)[0]
        self.known, self.usage = gazetteer(self.language), Usage(texts, self.language)
        self.extra = words_of(extra)
        # Short labels are codes, such as BE or HI.
        self.l1s = frozenset(word for word in words_of(l1s) if len(word) > 3)
        self.l1s |= demonyms(self.l1s, self.language)
        self.often = max(5, len(texts) / 50)
        self.hides = cache(self._is_name)

    def documents(self, documents: Documents, annotators: Mapping[str, Annotator] | None = None) -> Documents:
        """Mask tokens where they stand. Given its annotator, any other annotation is made again."""
        texts, annotations = self.texts(documents.texts), dict(documents.annotations)
        changed = np.flatnonzero([masked != text for masked, text in zip(texts, documents.texts, strict=True)])
        for name, annotation in annotations.items():
            if isinstance(annotation, Tokens):
                annotations[name] = self.tokens(annotation)
            elif annotators and len(changed):
                annotations[name] = annotation.copy()
                annotations[name][changed] = annotate_rows(annotators[name], texts, annotations, changed)
        return Documents(documents.language, texts, annotations)

    def texts(self, texts: Sequence[str]) -> list[str]:
        masked = cache(self.text)
        return [" ".join(map(masked, text.split(" "))) for text in texts]

    def text(self, text: str) -> str:
        if not text.isascii() and UNSPACED.search(text):
            text = self._unspaced_names.sub(PLACEHOLDER, text)
        return WORD.sub(lambda word: PLACEHOLDER if self.hides(word[0]) else word[0], text)

    def tokens(self, tokens: Tokens) -> Tokens:
        """Mask forms and lemmas. The tags stay, and those for proper nouns count as evidence."""
        numbers: dict[str, int] = {}
        lines = ["\t".join(self._token(word)) for word in tokens.distinct_words()]
        renumbered: Array = np.array([numbers.setdefault(line, len(numbers)) for line in lines], np.int32)
        return replace(tokens, inventory="\n".join(numbers), words=renumbered[tokens.words])

    def _token(self, word: Word) -> Word:
        form = PLACEHOLDER if self._is_tagged_name(word) else self.text(word.form)
        return word if form == word.form else word._replace(form=form, lemma=form)

    def _is_tagged_name(self, word: Word) -> bool:
        # Taggers also take misspellings and stray capitals for proper nouns, and those are a learner's own habits.
        key = word.form.lower()
        if (word.upos != "PROPN" and not word.xpos.startswith("NNP")) or self._is_grammar(key):
            return False
        if key == word.form and self._uses_capitals:
            return False
        return not self._is_ordinary(key)

    def _is_name(self, form: str) -> bool:
        key = form.lower()
        if key in self.extra:
            return True
        if len(key) < 2 or self._is_grammar(key) or any(map(str.isdigit, key)):
            return False
        entry = self._lemma(form) or self._lemma(key) or self._lemma(key.capitalize())
        keys = {key, (entry or key).lower()}
        if keys & self.extra or {COMPASS.sub("", key) for key in keys} & self.known.peoples:
            return True
        if entry is None and self._dictionary_fits and slips(key) & self.known.misspelt_peoples:
            return True
        if (key in self.l1s or (key in self.known.cities and len(key) > 3)) and not self._is_ordinary(key):
            return True
        if key == form:
            return self._is_name_in_lower_case(key)
        if self.language in CAPITALISES_NOUNS:
            return self._is_name_among_nouns(form, keys)
        return self._is_name_by_capitals(form, keys)

    def _is_name_in_lower_case(self, key: str) -> bool:
        if self._is_ordinary(key):
            return False
        listed, uses, capitalised = self._is_listed({key}), self.usage.total, key.capitalize()
        if (
            uses[capitalised] > uses[key]
            and uses[key] < max(self.often, uses[capitalised] / 10)
            and self.hides(capitalised)
        ):
            return True
        if not self._dictionary_fits or len(key) < 3:
            return False
        if not self._uses_capitals:
            return listed or self.usage.mostly_after_cues(key, 3)
        # Where names have capitals, a word in the lists is more often a misspelling that happens to match.
        return listed and self.usage.mostly_after_cues(key, 1)

    def _is_name_by_capitals(self, form: str, keys: set[str]) -> bool:
        key = form.lower()
        capitals, lower = self.usage.mid_sentence[form], self.usage.total[key]
        if form.isupper() and self._lemma(form):  # such as TV
            return False
        if self._is_ordinary(key):
            return capitals > lower if self._is_listed(keys) else capitals >= 3 and not lower
        if self._is_listed(keys) and self._dictionary_fits:
            return True
        return capitals > lower or (not lower and self.usage.total[form] >= self.often)

    def _is_name_among_nouns(self, form: str, keys: set[str]) -> bool:
        """Judge a capitalised German word. Unlike a name, a common noun tends to follow a determiner."""
        key, usage = form.lower(), self.usage
        if usage.after_determiner[form] > usage.total[form] / 10 or usage.total[key] > usage.total[form]:
            return False
        if self._lemma(form) is None and not self._is_ordinary(key):
            return self._is_listed(keys) or usage.mostly_after_cues(form, 2) or usage.total[form] >= 2 * self.often
        if usage.mostly_after_cues(form, 1) and self._is_listed(keys):
            return True
        return (key in self.known.given_names or key in self.known.towns) and not self._is_ordinary(key)

    def _is_grammar(self, key: str) -> bool:
        return key in stop_list(self.language) or not self.known.calendar.isdisjoint((key, key.removesuffix("s")))

    def _is_listed(self, keys: set[str]) -> bool:
        known = self.known
        return any(
            keys & names for names in (self.l1s, known.cities, known.towns, known.given_names, known.family_names)
        )

    def _is_ordinary(self, key: str) -> bool:
        return is_ordinary(key, self.language)

    def _lemma(self, form: str) -> str | None:
        return lemma(form, self.language)

    @cached_property
    def _dictionary_fits(self) -> bool:
        """Say whether a word's absence from the dictionary means anything. In romanised Hindi it does not."""
        words = [(form, count) for form, count in self.usage.total.most_common(500) if form.isalpha()]
        known = sum(count for form, count in words if self._lemma(form) or self._lemma(form.lower()))
        return known > 0.8 * sum(count for _, count in words)

    @cached_property
    def _uses_capitals(self) -> bool:
        """Say whether the corpus is written with capitals. A transcript may have none, or none but for "I"."""
        capitals = sum(count for form, count in self.usage.total.items() if len(form) > 1 and form[0].isupper())
        return capitals > self.usage.total.total() / 100

    @cached_property
    def _unspaced_names(self) -> regex.Pattern[str]:
        names = {name for name in self.known.peoples | self.known.cities | self.l1s if len(name) > 1} | self.extra
        return regex.compile(r"\L<names>", names=[PLACEHOLDER, *filter(UNSPACED.search, names)])
