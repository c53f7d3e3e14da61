"""The measures as a pattern to train on. Only those count that depend on nothing but the text itself."""

from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured

from firstlang.annotation.annotator import Annotator, Texts
from firstlang.arrays import Array
from firstlang.linguistics.measures.catalog import Measure, catalog, own_measures, templated
from firstlang.linguistics.measures.counting import Material, function_words
from firstlang.linguistics.queries.nodes import annotator_for
from firstlang.settings import Settings


class Measures(Annotator):
    """A saved model holds its measures' queries, so a later change to the catalog leaves it as it was."""

    name = bundle = "measures"

    @classmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Self:
        words = filter(None, (templated(f"word:{word}") for word in sorted(function_words(corpus.language))))
        chosen = [
            [measure.name, measure.family, measure.query, measure.whole]
            for measure in (
                *own_measures(settings.measures, corpus.language),
                *catalog(corpus.language).values(),
                *words,
            )
            if not measure.needs & {"dictionary", "corrections"} and (needs or not annotator_for(measure.needs))
        ]
        return cls(corpus.language, None, f"{len(chosen)} measures", {"measures": chosen})

    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Array:
        """Square roots keep one long sentence, or a rate in a very short text, from outweighing the rest."""
        trees, rows = needs.get("trees"), self.options["measures"]
        material, values = Material(self.language, texts, trees, is_brought=True), np.zeros((len(texts), len(rows)))
        for column, (name, family, query, whole) in enumerate(rows):
            measure = Measure(name, family, name, query, whole)
            if "trees" not in measure.needs or (trees and trees.relations is not None):
                values[:, column] = material.values(measure)[0]
        columns = np.dtype([(name, np.float32) for name, *_ in rows])
        return unstructured_to_structured(np.sqrt(np.nan_to_num(values)), columns)


class WordMeasures(Measures):
    """Those that need no tagger."""

    name = bundle = "word-measures"
