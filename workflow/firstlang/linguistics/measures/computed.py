"""The measures that no query can express. Each takes the tokens that count, and gives a value for each text."""

from collections.abc import Callable

import numpy as np

from firstlang.arrays import Array, ratio, run_starts
from firstlang.linguistics.queries.index import Index, column_of

WINDOW = 30  # words; most learners' texts are longer


def text_length(index: Index, counted: Array) -> Array:
    return index.per_text(counted).astype(float)


def sentence_length(index: Index, counted: Array) -> Array:
    """A sentence with no word, or with none that counts, is no sentence."""
    places = np.flatnonzero(counted)
    return ratio(index.per_text(places), index.per_text(places[run_starts(index.sentence_of_token[places])]))


def word_length(index: Index, counted: Array) -> Array:
    forms, codes = index.column("word")
    return _mean(index, counted, np.array(list(map(len, forms)), np.int32).take(codes))


def lexical_diversity(index: Index, counted: Array) -> Array:
    """The moving-average type-token ratio: the mean, over every WINDOW words in a row, of the share that differ.

    The word at place i of n is the first of its kind in the windows that start after its previous use at j, which are
    those from max(j + 1, i − WINDOW + 1) to min(i, n − WINDOW).
    """
    texts, places, is_first = _by_word(index, counted)
    sizes = index.per_text(counted)
    previous = np.where(is_first, -1, np.roll(places, 1))
    windows = np.minimum(places, sizes[texts] - WINDOW) - np.maximum(previous + 1, places - WINDOW + 1) + 1
    types = np.bincount(texts, np.maximum(windows, 0), len(sizes))
    return 100 * ratio(types, WINDOW * np.maximum(sizes - WINDOW + 1, 0))


def word_repetition(index: Index, counted: Array) -> Array:
    """Simpson's index: the chance that two of a text's n words are the same, Σ f (f − 1) / (n (n − 1))."""
    texts, _, is_first = _by_word(index, counted)
    frequencies, sizes = np.diff(np.flatnonzero(is_first), append=len(texts)), index.per_text(counted)
    return 100 * ratio(np.bincount(texts[is_first], frequencies * (frequencies - 1), len(sizes)), sizes * (sizes - 1))


def tree_depth(index: Index, counted: Array) -> Array:
    """How many heads stand above a word, on average. Each round doubles the steps that have been counted."""
    depths, ancestors = (index.offsets != 0).astype(np.int32), index.heads
    for _ in range(int(index.tokens.sentence_lengths.max(initial=0)).bit_length()):
        depths, ancestors = depths + depths.take(ancestors), ancestors.take(ancestors)
    return _mean(index, counted, depths)


def dependency_length(index: Index, counted: Array) -> Array:
    return _mean(index, counted & (index.offsets != 0), np.abs(index.offsets))


def _mean(index: Index, counted: Array, values: Array) -> Array:
    return ratio(index.per_text(counted, values[counted]), index.per_text(counted))


def _by_word(index: Index, counted: Array) -> tuple[Array, Array, Array]:
    """Order the words by their form in lower case. Return each one's text, its place there, and if it is new there."""
    forms, codes = index.column("word")
    words = column_of([form.lower() for form in forms], codes[counted]).codes
    ordered = np.sort(words.astype(np.int64) << 32 | np.arange(len(words)))
    numbers, sizes = ordered & 0xFFFFFFFF, index.per_text(counted)
    texts = index.text_of_token[counted][numbers]
    return texts, numbers - (np.cumsum(sizes) - sizes)[texts], run_starts(ordered >> 32) | run_starts(texts)


FUNCTIONS: dict[str, Callable[[Index, Array], Array]] = {
    function.__name__.replace("_", "-"): function
    for function in (
        text_length,
        sentence_length,
        word_length,
        lexical_diversity,
        word_repetition,
        tree_depth,
        dependency_length,
    )
}
