"""A corpus made ready for measuring: what it has, which measures suit it, and their values."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial

import numpy as np
import stop_words

from firstlang.arrays import Array, ratio
from firstlang.linguistics.measures import corrections
from firstlang.linguistics.measures.catalog import EDITS, Measure, listed_function_words, tag_labels
from firstlang.linguistics.measures.computed import FUNCTIONS
from firstlang.linguistics.queries.index import Column, Index
from firstlang.linguistics.queries.matching import Matches, find
from firstlang.linguistics.queries.nodes import NEEDS, annotator_for
from firstlang.linguistics.queries.parsing import parse
from firstlang.tagging.splitting import split
from firstlang.tagging.tokens import Tokens

LACKING = {
    "tags": "tags for word classes",
    "fine tags": "tags of the language's own set (XPOS)",
    "lemmas": "lemmas",
    "features": "morphological features",
    "trees": "dependency trees",
    "universal trees": "trees with Universal Dependencies' relations",
    "dictionary": "a dictionary that fits the texts",
    "corrections": "corrected versions of the texts",
}
OTHER_RELATIONS = "root det case cc punct flat dep clf list orphan goeswith reparandum"
LEAST_UNIVERSAL = 0.97  # of the tokens; spaCy's English and UD's first version share many names with UD, but not all


class Material:
    """`analysed` has the tags, with any trees. Words are counted as written, unless the corpus brought its own."""

    def __init__(
        self,
        language: str,
        texts: Sequence[str],
        analysed: Tokens | None = None,
        is_brought: bool = False,
        corrected: Sequence[str] = (),
    ) -> None:
        self.language, self.texts, self.corrected, self._is_brought = language, texts, corrected, is_brought
        self._spelling_of, self.has = cache(self._spelling), cache(self._has)
        self._extras: dict[str, Callable[[Index], Column]] = {
            "spelling": lambda index: self._spelling_of(index)("kind"),
            "slip": lambda index: self._spelling_of(index)("letters"),
            **{kind: partial(self._edit_column, kind) for kind in EDITS},
        }
        self.analysed = Index(analysed, self._extras) if analysed is not None else None

    @cached_property
    def written(self) -> Index:
        return Index(split(self.texts, self.language), self._extras)

    def index_for(self, needs: set[str]) -> Index:
        is_analysed = annotator_for(needs) or (self._is_brought and "corrections" not in needs)
        return self.analysed if self.analysed and is_analysed else self.written

    def lacks(self, needs: Iterable[str]) -> str | None:
        """Name the first of these needs that the corpus does not meet."""
        return next((lacking for need, lacking in LACKING.items() if need in needs and not self.has(need)), None)

    def matches(self, measure: Measure) -> Matches:
        return find(parse(measure.query), self.index_for(measure.needs))

    def values(self, measure: Measure, left_out: Sequence[Callable[[Index], Array] | None] = (None,)) -> Array:
        """Return a row of values, one for each text, for each way of marking tokens that do not count.

        A value is NaN where a text has nothing that the measure could apply to.
        """
        index, rows = self.index_for(measure.needs), []
        parts = [find(parse(query), index).starts for query in (measure.query, measure.whole) if query]
        for marking in left_out:
            if not parts:
                rows.append(FUNCTIONS[measure.name](index, _words(index, marking)))
                continue
            counts = [index.per_text(own[~marking(index)[own]] if marking else own) for own in parts]
            rows.append(100 * ratio(*counts) if measure.whole else 1000 * ratio(counts[0], self._sizes(index, marking)))
        if "corrections" in measure.needs:
            return np.where([bool(text.strip()) for text in self.corrected], rows, np.nan)
        return np.array(rows)

    @cached_property
    def _sizes(self) -> Callable[[Index, Callable[[Index], Array] | None], Array]:
        return cache(lambda index, marking: index.per_text(_words(index, marking)))

    def _has(self, need: str) -> bool:
        if need == "corrections":
            return any(self.corrected)
        if need == "dictionary":
            from firstlang.linguistics.measures.spelling import Spelling

            return Spelling.can_judge(self.index_for(set()), self.language)
        if self.analysed is None or ("trees" in need and self.analysed.tokens.relations is None):
            return False
        if need == "universal trees":
            known = {*tag_labels("relation"), *OTHER_RELATIONS.split()}
            return (
                self.analysed.where("relation", lambda name: name.partition(":")[0] in known).mean() > LEAST_UNIVERSAL
            )
        return any(self.analysed.column(next(attribute for attribute in NEEDS if NEEDS[attribute] == need)).values)

    def _spelling(self, index: Index) -> Callable[[str], Column]:
        from firstlang.linguistics.measures.spelling import Spelling  # its dictionaries are slow to import

        return Spelling(index, self.language).column

    def _edit_column(self, kind: str, _: Index) -> Column:
        return self._edits[kind]

    @cached_property
    def _edits(self) -> Mapping[str, Column]:
        classes = corrections.usual_classes(self.analysed) if self.analysed else {}

        def class_of(form: str) -> str:
            found = classes.get(form, "_")
            return (
                found
                if found != "_"
                else corrections.rough_class(form, frozenset() if classes else function_words(self.language))
            )

        return corrections.edits(self.written, self.corrected, self.language, class_of)


@cache
def function_words(language: str) -> frozenset[str]:
    code = {"cs": "cz", "no": "nb"}.get(language, language)
    listed = stop_words.get_stop_words(code) if code in stop_words.LANGUAGE_MAPPING else []
    return frozenset([*listed, *listed_function_words(language)])


def _words(index: Index, marking: Callable[[Index], Array] | None) -> Array:
    return index.is_word & ~marking(index) if marking else index.is_word
