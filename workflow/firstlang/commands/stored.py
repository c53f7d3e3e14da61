"""A corpus and its annotations outside the workflow: a run's if they still match, or else made now."""

import sys
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from typing import Any

from firstlang.annotation import cache
from firstlang.annotation.annotator import Annotator, Texts, annotate_texts, prepare_all
from firstlang.annotation.registry import ANNOTATORS, are_available
from firstlang.commands.freshness import holds, signature
from firstlang.commands.plan import Plan
from firstlang.corpus.corpus import Corpus
from firstlang.errors import UserError
from firstlang.jobs.records import Record, job_name
from firstlang.linguistics.measures.catalog import Measure
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.queries.nodes import annotator_for
from firstlang.linguistics.search import Search
from firstlang.results import OWN_CORPUS


class Stored:
    """It changes none of a run's results. It only adds to their cache, for the next search or run."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.results = plan, plan.results
        params = {"path": plan.path(OWN_CORPUS), "settings": plan.reading(OWN_CORPUS)}
        self._is_read = self._has_run("read_corpus", "corpus.read", {"corpus": OWN_CORPUS}, params)

    @cached_property
    def corpus(self) -> Corpus:
        if self._is_read:
            return Corpus.load(self.results.corpus())
        from firstlang.corpus.read import read_corpus

        if not self.plan.corpus.exists():
            raise UserError(f"{self.plan.settings.corpus} is not there yet. Get it with firstlang run markers.")
        return read_corpus(self.plan.corpus, self.plan.reading(OWN_CORPUS))

    def annotations(self, names: Collection[str]) -> tuple[dict[str, Annotator], dict[str, Any]]:
        """Return these annotators with those that they build on, and the annotations of these."""
        texts, info = self.corpus.table["text"].tolist(), self.corpus.info
        # Given no texts, an annotator does not check their language, which takes a second.
        annotators = prepare_all(names, self.plan.settings, Texts(info.language, (), info.pretokenized, info.has_tags))
        return annotators, {name: self._annotation(name, annotators, texts) for name in names if name in annotators}

    def material(self, annotator: str | None) -> Material:
        """Return what measures are counted in. With no annotator, or no tagger, that is the words alone."""
        settings, corpus, analysed = self.plan.settings, self.corpus, None
        if annotator and are_available([annotator], settings):
            analysed = self.annotations([annotator])[1][annotator]
        return Material(settings.language, corpus.table["text"].tolist(), analysed, self._is_tagged, corpus.corrected)

    def search(self, measure: Measure) -> Search:
        needs_tags = self._is_tagged or "corrections" in measure.needs
        return Search(
            self.corpus.table, self.material(annotator_for(measure.needs) or ("tags" if needs_tags else None)), measure
        )

    @property
    def _is_tagged(self) -> bool:
        settings = self.plan.settings
        return bool(settings.tagged) or (self.corpus.info.has_tags and settings.tagger.source == "auto")

    def _annotation(self, name: str, annotators: dict[str, Annotator], texts: list[str]) -> Any:
        def needs() -> dict[str, Any]:
            return {needed: self._annotation(needed, annotators, texts) for needed in ANNOTATORS[name].needs}

        annotator, folder = annotators[name], self.results.cache(OWN_CORPUS) / name
        if annotator.is_brought:
            # Tags that came with the texts hold their own trees.
            params = {"cache": folder.with_name("tags"), "tagged": self.plan.tagged("tags", OWN_CORPUS)}
            wildcards = {"corpus": OWN_CORPUS, "annotator": "tags"}
            if self._is_read and self._has_run("annotate", "annotation.annotate", wildcards, params):
                return cache.load(self.results.annotations("tags"))
            from firstlang.tagging.conllu import brought_tokens

            tagged, rows = self.plan.settings.tagged, self.corpus.table.join(self.corpus.other_columns)
            return brought_tokens(Path(tagged) if tagged else None, self.corpus.info, lambda own: rows[own].tolist())
        if not annotator.revision:
            return annotate_texts(annotator, texts, needs())
        store = cache.Cache(folder, annotator)
        if store.has(texts):
            return store.read(texts, {})
        built_on = needs()
        if not built_on:
            prepare_all([name], self.plan.settings, Texts(annotator.language, texts))
        print(f"{ANNOTATORS[name].doing}, once. The result is kept in {self.results.work}.", file=sys.stderr)
        return store.read(texts, built_on)

    def _has_run(self, rule: str, job: str, wildcards: dict[str, str], params: dict[str, Any]) -> bool:
        record = Record.load(self.results.records / job_name(rule, wildcards))
        if record is None or not all((self.results.root / output).exists() for output in record.outputs):
            return False
        return holds(record, signature(job, params, self.results), self.results)
