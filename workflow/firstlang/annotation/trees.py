"""Dependency trees over the tags. With no parser for them, the result is the tags alone."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from firstlang.annotation.annotator import Annotator, Texts
from firstlang.annotation.tags import source_of_tags
from firstlang.settings import Settings
from firstlang.tagging import sources
from firstlang.tagging.tokens import Tokens

CACHE = "stanza-parsers"


class Trees(Annotator):
    name, bundle = "trees", "parser"

    @classmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Self:
        folder, language, description = needs["tags"].folder, corpus.language, needs["tags"].description
        if source_of_tags(settings, corpus) == "official":
            folder = sources.download(language, settings.cache_folder() / CACHE, sources.PARSER)
        if folder and not sources.model_files(folder, language, sources.PARSER):
            folder, description = None, "none, as the tagger has no parser"
        return cls(language, folder, description)

    @classmethod
    def download_needed(cls, settings: Settings, corpus: Texts) -> str | None:
        cache = settings.cache_folder()
        if source_of_tags(settings, corpus) != "official" or (cache / CACHE / corpus.language).exists():
            return None
        return f"Stanza's parser for '{corpus.language}', to {cache}. Only the measures need it."

    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Tokens:
        """Tags that came with the texts bring their own trees, if any."""
        return self._parser.parse(needs["tags"]) if self.folder else needs["tags"]

    def model_files(self) -> list[Path]:
        return sources.files_to_copy(self.folder, self.language, sources.PARSER)

    @cached_property
    def _parser(self) -> Any:
        from firstlang.tagging.parser import Parser

        assert self.folder is not None
        return Parser(self.folder, self.language)


ANNOTATOR = Trees
