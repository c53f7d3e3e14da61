"""A query's rates by L1, and its concordance lines."""

from difflib import get_close_matches

import numpy as np
import pandas as pd
import regex
from scipy import special

from firstlang.arrays import Array
from firstlang.corpus.corpus import writers
from firstlang.corpus.names import some
from firstlang.errors import UserError
from firstlang.linguistics.measures.catalog import OWN, Measure, any_of, catalog, own_measures, templated
from firstlang.linguistics.measures.counting import Material
from firstlang.linguistics.queries.index import Index
from firstlang.linguistics.queries.matching import Matches
from firstlang.linguistics.queries.nodes import Test, walk
from firstlang.linguistics.queries.parsing import parse
from firstlang.settings import Settings
from firstlang.tagging.splitting import split

CONTEXT = 8  # tokens on each side
QUERY_SIGNS = regex.compile(r"""[\[\]"“„<>{}|()*=]|^'""")


def measure_for(text: str, settings: Settings) -> Measure:
    """Take what a user typed for a measure's name, for a query, or else for plain words."""
    text, language = text.strip(), settings.language
    named = catalog(language) | {measure.name: measure for measure in own_measures(settings.measures, language)}
    if found := named.get(text) or named.get(text.lower()) or templated(text):
        return found
    query = text
    if not QUERY_SIGNS.search(text):
        if regex.fullmatch(r"\w+(?:[-:]\S+)+", text) and (close := get_close_matches(text, named, 1, 0.8)):
            raise UserError(f"There is no measure '{text}'; did you mean '{close[0]}'? For the word, put it in quotes.")
        tokens = split([text], language)
        forms = [word.form for word in tokens.distinct_words()]
        query = any_of([[forms[word] for word in tokens.words]]) if forms else ""
    parse(query)
    return Measure(text, OWN, text, query)


class Search:
    def __init__(self, table: pd.DataFrame, material: Material, measure: Measure) -> None:
        if lacking := material.lacks(measure.needs):
            raise UserError(f"{measure.name} needs {lacking}, which this corpus lacks. {_remedy(measure.needs)}")
        self.table, self.material, self.measure = table, material, measure
        self.index, none = material.index_for(measure.needs), np.zeros(0, int)
        self.matches = material.matches(measure) if measure.query else Matches(none, none)
        self.rows = self.index.text_of_token[self.matches.starts]

    def rates(self) -> pd.DataFrame:
        return rates_by_l1(self.table, self.material.values(self.measure)[0], self.index.per_text(self.matches.starts))

    def lines(self, chosen: Array, context: int = CONTEXT) -> pd.DataFrame:
        lines = concordance(self.index, Matches(*(places[chosen] for places in self.matches)), context)
        return self.table[["id", "l1"]].iloc[lines.pop("row")].reset_index(drop=True).join(lines)

    def hint(self) -> str | None:
        """With no match, name a test of a tag that nothing passes. Its value may belong to another tag set."""
        nodes = walk(parse(self.measure.query)) if self.measure.query and not len(self.rows) else ()
        for test in (node for node in nodes if isinstance(node, Test) and node.attribute not in ("word", "lemma")):
            if not self.index.holds(test).any():
                values = some(sorted(filter(None, self.index.column(test.attribute).values)), 20) or "none"
                return f'No word has {test.attribute}="{test.pattern}". The values in this corpus are: {values}.'
        return None


def _remedy(needs: set[str]) -> str:
    if "corrections" in needs:
        return "Name their column in reading.corrected_column."
    return (
        "Check the setting language."
        if "dictionary" in needs
        else "Choose a tagger.source or tagged=FILE that has them."
    )


def rates_by_l1(table: pd.DataFrame, values: Array, matches: Array) -> pd.DataFrame:
    """The mean over each L1's texts, with a 95% interval that takes the writer as its unit.

    With r the sum of a writer's departures from the mean, over n texts by w writers, its variance is
    w / (w − 1) × Σ r² / n².
    """
    texts = table[["l1"]].assign(writer=writers(table), value=values, matches=matches, has_match=matches > 0)
    texts["departure"] = texts["value"] - texts.groupby("l1")["value"].transform("mean")
    by_writer = texts.groupby(["l1", "writer"]).agg(
        texts=("value", "count"), departure=("departure", "sum"), has_match=("has_match", "any")
    )
    sums = by_writer.assign(squares=by_writer["departure"] ** 2, weights=by_writer["texts"] ** 2).groupby("l1").sum()
    rates = texts.groupby("l1").agg(
        texts=("value", "size"), writers=("writer", "nunique"), matches=("matches", "sum"), mean=("value", "mean")
    )
    effective = sums["texts"] ** 2 / sums["weights"]  # writers who wrote unequal amounts count as fewer
    margin = (
        special.stdtrit(effective - 1, 0.975) * np.sqrt(sums["squares"] * effective / (effective - 1)) / sums["texts"]
    )
    rates.insert(3, "writers_with_match", sums["has_match"])
    return rates.assign(low=(rates["mean"] - margin).clip(lower=0), high=rates["mean"] + margin).reset_index()


def concordance(index: Index, matches: Matches, context: int = CONTEXT) -> pd.DataFrame:
    """Return each match's row in the corpus, with the tokens to its left and right in the same text."""
    forms = np.array([word.form for word in index.words], object)
    rows, bounds = index.text_of_token[matches.starts], np.append(0, np.cumsum(index.tokens.text_lengths()))
    cuts = (
        np.maximum(matches.starts - context, bounds[rows]),
        *matches,
        np.minimum(matches.ends + context, bounds[rows + 1]),
    )
    words = index.tokens.words
    columns = {
        name: [" ".join(forms[words[start:end]]) for start, end in zip(*cuts[n : n + 2], strict=True)]
        for n, name in enumerate(("left", "match", "right"))
    }
    return pd.DataFrame(columns, dtype=str).assign(row=rows)


def spread_over_writers(authors: Array, most: int) -> Array:
    """Choose among matches, given each one's writer, so that no writer has two before every writer has one."""
    order = np.random.default_rng(0).permutation(len(authors))
    turns = pd.Series(authors[order]).groupby(authors[order]).cumcount().to_numpy()
    return np.sort(order[np.argsort(turns, kind="stable")[:most]])
