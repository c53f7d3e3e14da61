"""The two slow steps that some patterns need first: tagging and encoding. Each treats every text on its own."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np

from firstlang.arrays import Array
from firstlang.patterns.documents import Documents
from firstlang.tagging import tokens
from firstlang.tagging.tokens import Tokens

Annotations: TypeAlias = Tokens | Array  # tags, or the encoder's row for each text
CHARACTERS_AT_ONCE = 400_000


def take(annotations: Any, chosen: Array) -> Any:
    return annotations.take(chosen) if isinstance(annotations, Tokens) else annotations[chosen]


def gather(parts: Sequence[tuple[Array, Any]]) -> Any:
    """Put parts together in order. Each comes with the places of its texts."""
    pieces = [piece for _, piece in parts]
    whole = tokens.join(pieces) if isinstance(pieces[0], Tokens) else np.concatenate(pieces)
    return take(whole, np.argsort(np.concatenate([places for places, _ in parts])))


def batches(texts: Sequence[str]) -> Iterator[Array]:
    """Yield the places of consecutive texts, in amounts that bound memory."""
    ends = np.cumsum([len(text) + 1 for text in texts]) // CHARACTERS_AT_ONCE
    yield from np.split(np.arange(len(texts)), np.flatnonzero(np.diff(ends)) + 1)


def looks_tokenized(text: str) -> bool:
    return len(re.findall(r"\s[.,?!](?!\S)", text)) >= len(re.findall(r"\w[.,?!](?!\S)", text))


@dataclass
class Annotator:
    """Loads each of its models when that is first needed."""

    language: str
    tagger: Path | None = None
    encoder: Path | None = None
    # The training texts came split into words and sentences. A text in that form is then tagged as it stands.
    pretokenized: bool = False

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves the loaded networks out."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def documents(self, texts: Sequence[str], sources: set[str], tags: Tokens | None = None) -> Documents:
        if tags is None and "tags" in sources:
            tags = gather([(rows, self.tag([texts[row] for row in rows])) for rows in batches(texts)])
        return Documents(self.language, texts, tags, self.encode(texts) if "encoder" in sources else None)

    def tag(self, texts: Sequence[str]) -> Tokens:
        split = np.array([self.pretokenized and looks_tokenized(text) for text in texts], bool)
        parts = []
        for as_it_stands in (False, True):
            rows = np.flatnonzero(split == as_it_stands)
            table = self._tagger.tag([texts[row] for row in rows.tolist()], as_it_stands)
            parts.append((rows, tokens.from_table(table, len(rows))))
        return gather(parts)

    def encode(self, texts: Sequence[str]) -> Array:
        return self._encoder.encode(texts)

    @cached_property
    def _tagger(self) -> Any:
        from firstlang.tagging.tagger import Tagger

        assert self.tagger is not None
        return Tagger(self.tagger, self.language)

    @cached_property
    def _encoder(self) -> Any:
        from firstlang.patterns.encoder import Encoder

        assert self.encoder is not None
        return Encoder(self.encoder)
