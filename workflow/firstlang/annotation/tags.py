"""Sentences, words, lemmas and tags, from Stanza or from the user's own CoNLL-U."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

import numpy as np

from firstlang.annotation.annotator import Annotator, Texts, gather
from firstlang.corpus.language import refuse_other_language
from firstlang.errors import UserError
from firstlang.settings import Settings
from firstlang.tagging import sources
from firstlang.tagging.plain_marks import with_plain_marks
from firstlang.tagging.tokens import Tokens, from_table


class Tags(Annotator):
    name, bundle = "tags", "tagger"

    @classmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Self:
        source, language = source_of_tags(settings, corpus), corpus.language
        if source == "brought":
            return cls(language, None, "the CoNLL-U that came with the texts")
        if source == "none":
            raise UserError("A pattern needs tags, but tagger.source is none. Choose a tagger, or give tagged=FILE.")
        if settings.tagger.check_language:
            refuse_other_language(corpus.texts, language)
        if source == "official":
            folder = sources.download(language, settings.cache_folder() / "stanza")
            description = "Stanza's official models"
        elif source == "compact":
            folder, description = sources.COMPACT, "firstlang's compact model for Stanza, trained on UD English EWT"
        else:
            folder, description = Path(source), "the Stanza models in tagger.source"
        return cls(
            language, folder, description, {"pretokenized": corpus.pretokenized, "plain_marks": language == "en"}
        )

    @classmethod
    def download_needed(cls, settings: Settings, corpus: Texts) -> str | None:
        cache = settings.cache_folder()
        if source_of_tags(settings, corpus) != "official" or (cache / "stanza" / corpus.language).exists():
            return None
        return f"Stanza's models for '{corpus.language}', to {cache}. The targets stack, audit and mangalore need none."

    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Tokens:
        """If the training texts came split into words and sentences, a text in that form is tagged as it stands."""
        is_split = np.array([self.options["pretokenized"] and looks_tokenized(text) for text in texts], bool)
        if self.options["plain_marks"]:
            texts = list(map(with_plain_marks, texts, is_split.tolist()))
        parts = []
        for as_it_stands in (False, True):
            rows = np.flatnonzero(is_split == as_it_stands)
            table = self._tagger.tag([texts[row] for row in rows.tolist()], as_it_stands)
            parts.append((rows, from_table(table, len(rows))))
        return gather(parts)

    @property
    def is_brought(self) -> bool:
        return self.folder is None

    def model_files(self) -> list[Path]:
        return sources.files_to_copy(self.folder, self.language, sources.TAGGER)

    @cached_property
    def _tagger(self) -> Any:
        from firstlang.tagging.tagger import Tagger

        assert self.folder is not None
        return Tagger(self.folder, self.language)


def source_of_tags(settings: Settings, corpus: Texts) -> str:
    """Return "brought", "compact", "official", "none" or a folder."""
    source = settings.tagger.source
    if settings.tagged or (corpus.has_tags and source == "auto"):
        return "brought"
    return source if source != "auto" else "compact" if corpus.language == "en" else "official"


def looks_tokenized(text: str) -> bool:
    return len(re.findall(r"\s[.,?!](?!\S)", text)) >= len(re.findall(r"\w[.,?!](?!\S)", text))


ANNOTATOR = Tags
