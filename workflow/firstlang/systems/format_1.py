"""Open a model of format 1. What it lacks is worked out from what it holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from firstlang.component import Component
from firstlang.corpus.language import is_other_language
from firstlang.learners.stack import Stack
from firstlang.learners.view_weighting import SparseScaling
from firstlang.systems.familiarity import UNLIKE, Familiarity, lack_of_words, least_for, weights_of
from firstlang.systems.specs import SystemSpec, sources_of
from firstlang.systems.system import System, Vote

# The share of a text's words that a model of each pattern must know. Mangalore's has no stop words.
LEAST_KNOWN = {"word-counts": 0.3, "mangalore-words": 0.08}
ENCODER = {"pooling": "peak", "window": 512, "first_skipped": 0, "last_skipped": 1 / 6, "precision": "float32"}
UNSPACED = ("zh", "ja", "th", "lo", "km", "my")


@dataclass
class TaggerLanguage:
    """A model of selected features says little of its training texts, but that they were tagged as this language."""

    language: str | None

    def objections(self, texts: Sequence[str]) -> list[str]:
        return [
            lack_of_words(text) or (UNLIKE if self.language and is_other_language([text], self.language) else "")
            for text in texts
        ]


def upgraded_settings(stored_class: str, settings: dict[str, Any]) -> dict[str, Any]:
    """A step or a learner was a dictionary with its name among its settings."""

    def component(described: dict[str, Any]) -> Component:
        return Component(described["name"], {key: value for key, value in described.items() if key != "name"})

    if stored_class == "selector":
        return {"steps": list(map(component, settings["steps"]))}
    if stored_class == "system":
        parts = {pattern: list(map(component, steps)) for pattern, steps in settings["parts"].items()}
        return {"spec": SystemSpec(dict(parts), component(settings["learner"]))}
    return settings


def upgraded_manifest(stated: dict[str, Any], system: System | Vote) -> dict[str, Any]:
    options = {"tags": {"pretokenized": stated.pop("pretokenized"), "plain_marks": False}, "encoder": ENCODER}
    annotators = {name: {"options": options[name]} for name in options if name in _sources(system)}
    return stated | {"annotators": annotators, "spells_out": False}


def _sources(system: System | Vote) -> set[str]:
    return {source for member in system.systems() for source in sources_of(member.spec)}


def familiarity_of(system: System | Vote, language: str) -> Familiarity | TaggerLanguage:
    for member in system.systems():
        if isinstance(member.learner_, Stack) and "chars-4" in member.spec.parts:
            scaling = member.learner_.scalings_[list(member.spec.parts).index("chars-4")]
            if isinstance(scaling, SparseScaling) and len(scaling.scales_):
                # idf = 1 + ln((1 + n) / (1 + authors)), and the rarest runs have an author or two.
                authors = 2.5 * np.exp(scaling.scales_.max() - scaling.scales_) - 0.5
                if authors[authors < 3].sum() < authors.sum() / 3:  # or else strangers too have mostly unknown runs
                    weights = weights_of(authors)
                    least = least_for(float(authors @ weights / authors.sum()), 0, 4, len(weights))
                    return Familiarity("letters", 4, member.selectors_["chars-4"].keys_, weights, least)
    for pattern, least in LEAST_KNOWN.items():
        for member in system.systems() if not language.startswith(UNSPACED) else ():
            if (
                pattern in member.spec.parts
                and len(member.spec.parts[pattern]) == 1
                and "min_df" not in member.spec.parts[pattern][0].settings
            ):
                keys = member.selectors_[pattern].keys_
                return Familiarity("words", 1, keys, np.ones(len(keys)), least)
    return TaggerLanguage(language if "tags" in _sources(system) else None)
