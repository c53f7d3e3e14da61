"""From texts to the features of any pattern."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.lib.recfunctions import structured_to_unstructured

from firstlang.arrays import Array
from firstlang.patterns import ngrams
from firstlang.patterns.catalog import PATTERNS, Pattern
from firstlang.patterns.features import Features
from firstlang.patterns.tag_layers import tag_layer


@dataclass
class Documents:
    """Some texts, in those forms that the patterns in use are made from."""

    language: str
    texts: Sequence[str] = ()
    annotations: Mapping[str, Any] = field(default_factory=dict)  # by annotator
    spells_out: bool = True  # Hangul's syllables; the models of format 1 were trained without
    _layers: dict[str, ngrams.Layer] = field(default_factory=dict, init=False, repr=False)

    def features(self, name: str) -> Features:
        pattern = PATTERNS[name]
        if pattern.value == "dense":
            rows = self.annotations[pattern.source]
            rows = structured_to_unstructured(rows) if rows.dtype.names else rows
            return Features(rows, np.arange(rows.shape[1], dtype=np.uint64))
        layer = self.layer(pattern)
        features = ngrams.extract(layer, pattern.shapes, count=pattern.value != "presence")
        if pattern.value in ("per-token", "per-sentence"):
            units = (
                layer.text_lengths if pattern.value == "per-token" else self.annotations[pattern.source].text_sentences
            )
            features.matrix.data = features.matrix.data / np.repeat(units, np.diff(features.matrix.indptr))
        return features

    def names(self, name: str, keys: Array) -> list[str]:
        """Spell out features that occur in these texts. Any other gets an empty name."""
        pattern = PATTERNS[name]
        if pattern.value == "dense":
            fields = self.annotations[pattern.source].dtype.names
            return [fields[key] if fields else f"dimension {key}" for key in keys.tolist()]
        found = ngrams.describe(self.layer(pattern), pattern.shapes, keys)
        return [found.get(key, "") for key in keys.tolist()]

    def layer(self, pattern: Pattern) -> ngrams.Layer:
        if pattern.layer not in self._layers:
            self._layers[pattern.layer] = self._build_layer(pattern)
        return self._layers[pattern.layer]

    def keep_layers_of(self, names: Sequence[str]) -> None:
        """Free the memory of the layers that these patterns do not need."""
        needed = {PATTERNS[name].layer for name in names}
        self._layers = {name: layer for name, layer in self._layers.items() if name in needed}

    def _build_layer(self, pattern: Pattern) -> ngrams.Layer:
        if pattern.is_from_tokens:
            return tag_layer(pattern.layer, self.annotations[pattern.source], self.language)
        # Imported here to keep the jobs that read tags quick to start.
        from firstlang.patterns import cleaning, scripts, views

        if pattern.layer == "cleaned-words":
            return views.layer_of(cleaning.clean(text, self.language) for text in self.texts)
        spells_out = self.spells_out and pattern.layer in views.SPELLED_OUT
        return views.LAYERS[pattern.layer](list(map(scripts.in_letters, self.texts)) if spells_out else self.texts)
