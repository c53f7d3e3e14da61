"""Every annotator, as a row of data. The Snakefile reads this module, so it imports nothing heavy."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from firstlang.settings import Settings

MEASURES = "firstlang.linguistics.measures.annotator"
TEXT = "text"  # what a pattern reads if it needs no annotator


@dataclass(frozen=True)
class Entry:
    module: str
    doing: str  # its stage, as the terminal names it
    settings: tuple[str, ...] = ()  # the sections that it is prepared from
    needs: tuple[str, ...] = ()  # the annotators that it builds on
    # Whether the settings turn it off, and whether they name a file that has its annotations already.
    is_off: Callable[[Settings], bool] = lambda settings: False
    is_brought: Callable[[Settings], bool] = lambda settings: False
    seconds: float = 10  # of CPU for a megabyte of text
    megabytes: float = 600  # of memory, for its model
    kind: str = "ANNOTATOR"  # its class in that module

    def load(self) -> Any:
        return getattr(import_module(self.module), self.kind)


ANNOTATORS = {
    "tags": Entry(
        "firstlang.annotation.tags",
        "Tagging the texts",
        settings=("tagger", "cache"),
        is_off=lambda settings: settings.tagger.source == "none" and not settings.tagged,
        is_brought=lambda settings: bool(settings.tagged),
    ),
    "trees": Entry(
        "firstlang.annotation.trees",
        "Parsing the sentences",
        settings=("tagger", "cache"),
        needs=("tags",),
        is_brought=lambda settings: bool(settings.tagged),
    ),
    "measures": Entry(MEASURES, "Measuring the texts", settings=("measures",), needs=("trees",), kind="Measures"),
    "word-measures": Entry(MEASURES, "Measuring the texts", settings=("measures",), kind="WordMeasures"),
    "encoder": Entry(
        "firstlang.annotation.encoder", "Encoding the texts", settings=("encoder", "cache"), seconds=150, megabytes=2200
    ),
}


def with_their_needs(names: Iterable[str]) -> list[str]:
    """Return the annotators among these names, each after those that it builds on."""
    own = [name for name in sorted(names) if name != TEXT]
    return list(dict.fromkeys(found for name in own for found in (*with_their_needs(ANNOTATORS[name].needs), name)))


def are_available(names: Iterable[str], settings: Settings) -> bool:
    return not any(ANNOTATORS[name].is_off(settings) for name in with_their_needs(names))
