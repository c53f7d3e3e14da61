"""What each L1's writers do differently: the measures and the n-grams together, each habit counted once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
import pandas as pd

from firstlang.arrays import Array
from firstlang.linguistics import markers
from firstlang.linguistics.echoes import echoes
from firstlang.linguistics.findings import FINDING, LEAD, ONLY_IGNORING_PROMPT, Measured, compare_l1s
from firstlang.linguistics.measures.catalog import OWN, TEXT_COLUMNS, Measure
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.queries.index import Index
from firstlang.linguistics.queries.matching import Matches
from firstlang.linguistics.sample import Sample
from firstlang.linguistics.search import concordance, spread_over_writers
from firstlang.linguistics.tag_names import tag_names, written_out
from firstlang.patterns.documents import Documents
from firstlang.settings import Markers

RANKS = {FINDING: 0, ONLY_IGNORING_PROMPT: 2, LEAD: 3}  # an n-gram has 1
EXAMPLES = 3  # lines for each finding


class Redaction(Protocol):
    """Keeps personal details out of what is listed or quoted."""

    def documents(self, documents: Documents) -> Documents: ...
    def may_quote(self, text: str) -> bool: ...


@dataclass
class Profiles:
    measures: pd.DataFrame  # a row for each L1 and tested measure
    markers: pd.DataFrame  # a row for each n-gram that passes
    examples: pd.DataFrame  # l1, measure, and a concordance line
    by_text: pd.DataFrame  # a row for each text, and a column for each measure
    absent: dict[str, list[Measure]]  # by what they would need


def profile_l1s(
    table: pd.DataFrame, material: Material, measured: Measured, sample: Sample, settings: Markers, redaction: Redaction
) -> Profiles:
    tested = compare_l1s(measured, sample, settings.false_discovery_rate)
    n_grams = _markers(material, measured, sample, settings, redaction)
    passing = tested[(tested["status"] != "") & (tested["family"] != OWN)]
    columns = pd.Index([measure.name for measure in measured.measures]).get_indexer(pd.Index(passing["measure"]))
    both = [
        passing.assign(name=passing["measure"], column=columns, rank=passing["status"].map(RANKS)),
        n_grams.assign(
            name="word:" + n_grams["feature"].astype(str),
            rank=1,
            column=len(measured.measures) + np.arange(len(n_grams)),
        ),
    ]
    found = pd.concat([part[["l1", "name", "size", "rank", "column"]] for part in both]).astype(
        {"size": float, "column": int}
    )
    values = np.column_stack([measured.own_values[sample.rows], *n_grams["presence"]])
    same_as = echoes(found, values)
    tested.loc[passing.index, "same_as"], n_grams["same_as"] = same_as[: len(passing)], same_as[len(passing) :]
    listed = tested[((tested["status"] != "") & (tested["same_as"] == "")) | (tested["family"] == OWN)]
    examples = _examples(listed if settings.examples else listed[:0], material, measured, sample, redaction)
    names = tag_names(material.analysed.tokens, material.language) if material.analysed else {}
    n_grams = n_grams[markers.COLUMNS].assign(in_words=[written_out(own, names) for own in n_grams["feature"]])
    return Profiles(tested, n_grams, examples, _by_text(table, measured, sample), measured.absent)


def _by_text(table: pd.DataFrame, measured: Measured, sample: Sample) -> pd.DataFrame:
    """Each text's measures. Its writer is a number, since a name must not leave work/."""
    texts = table[list(TEXT_COLUMNS)].assign(author=[f"w{code + 1}" for code in sample.authors])
    return texts.join(pd.DataFrame(measured.values, texts.index, [measure.name for measure in measured.measures]))


def _markers(
    material: Material, measured: Measured, sample: Sample, settings: Markers, redaction: Redaction
) -> pd.DataFrame:
    words, tags = material.index_for(set()), material.analysed
    documents = Documents(material.language, material.texts, {"tags": tags.tokens} if tags else {})
    copied_tags = {"tags": tags.tokens.only(_widened(measured.copied(tags)))} if tags else {}
    copied = Documents(material.language, _passages(words, _widened(measured.copied(words))), copied_tags)
    shown = redaction.documents(documents)
    found = [markers.find_markers(pattern, documents, copied, shown, sample, settings) for pattern in settings.patterns]
    none = pd.DataFrame(columns=[*markers.COLUMNS, "presence"])
    return pd.concat([part for part in found if len(part)] or [none], ignore_index=True)


def _widened(is_copied: Array) -> Array:
    """An n-gram that only reaches into a copied passage owes its frequency to it too."""
    return np.logical_or.reduce([np.roll(is_copied, shift) for shift in range(-2, 3)])


def _passages(index: Index, is_chosen: Array) -> list[str]:
    forms = np.array([word.form for word in index.words], object)[index.tokens.words[is_chosen]]
    return [" ".join(own) for own in np.split(forms, np.cumsum(index.per_text(is_chosen))[:-1])]


def _examples(
    listed: pd.DataFrame, material: Material, measured: Measured, sample: Sample, redaction: Redaction
) -> pd.DataFrame:
    """What an L1 avoids is shown from the others' texts."""
    by_name, parts = {measure.name: measure for measure in measured.measures}, []
    may_quote = np.zeros(len(material.texts), bool)
    may_quote[sample.rows] = [len(listed) and redaction.may_quote(material.texts[row]) for row in sample.rows]
    for l1, name, size in listed[["l1", "measure", "size"]].itertuples(index=False):
        if (measure := by_name[name]).query:
            index, (starts, ends) = material.index_for(measure.needs), material.matches(measure)
            rows = index.text_of_token[starts]
            is_member = sample.labels[rows] == sample.l1_names.index(l1)
            places = np.flatnonzero((is_member != (size < 0)) & may_quote[rows] & ~measured.copied(index)[starts])
            chosen = places[spread_over_writers(sample.authors[rows[places]], EXAMPLES)]
            parts.append(concordance(index, Matches(starts[chosen], ends[chosen])).assign(l1=l1, measure=name))
    if not parts:
        return pd.DataFrame(columns=["l1", "measure", "written_by", "left", "match", "right"])
    lines = pd.concat(parts, ignore_index=True)
    for part in ("left", "match", "right"):
        lines[part] = _redacted(lines[part].tolist(), material.language, redaction)
    return lines.assign(written_by=[sample.l1_names[sample.labels[row]] for row in lines.pop("row")])


def _redacted(texts: list[str], language: str, redaction: Redaction) -> Sequence[str]:
    return redaction.documents(Documents(language, texts)).texts
