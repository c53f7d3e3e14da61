"""A tagged corpus as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.state import storable


class Word(NamedTuple):
    form: str
    lemma: str
    upos: str
    xpos: str
    feats: str


def spans(lengths: Array, chosen: Array) -> Array:
    """Return the positions covered by the chosen ones of consecutive stretches with these lengths."""
    starts, sizes = (np.cumsum(lengths) - lengths)[chosen], lengths[chosen]
    return np.repeat(starts - (np.cumsum(sizes) - sizes), sizes) + np.arange(sizes.sum())


@storable("tokens")
@dataclass
class Tokens:
    inventory: str  # a line for each distinct word, with Word's fields between tabs and "_" for an empty one
    words: Array  # for each token, its line in the inventory
    sentence_lengths: Array  # tokens in each sentence
    text_sentences: Array  # sentences in each text

    def distinct_words(self) -> list[Word]:
        return [Word(*line.split("\t")) for line in self.inventory.split("\n")] if self.inventory else []

    def text_lengths(self) -> Array:
        tokens_before = np.append(0, np.cumsum(self.sentence_lengths))
        return np.diff(tokens_before[np.append(0, np.cumsum(self.text_sentences))])

    def take(self, texts: Array) -> "Tokens":
        """Return the chosen texts, with no trace of the others."""
        sentences = spans(self.text_sentences, texts)
        words = self.words[spans(self.sentence_lengths, sentences)]
        used = np.bincount(words) > 0
        lines = self.inventory.split("\n")
        inventory = "\n".join(lines[number] for number in np.flatnonzero(used).tolist())
        renumbered = (np.cumsum(used, dtype=np.int32) - 1)[words]
        return Tokens(inventory, renumbered, self.sentence_lengths[sentences], self.text_sentences[texts])


def join(parts: Sequence[Tokens]) -> Tokens:
    numbers: dict[str, int] = {}
    none = np.zeros(0, np.int32)
    words = [none]
    for part in parts:
        if part.inventory:
            renumbered = [numbers.setdefault(line, len(numbers)) for line in part.inventory.split("\n")]
            words.append(np.array(renumbered, np.int32)[part.words])
    return Tokens(
        "\n".join(numbers),
        np.concatenate(words),
        np.concatenate([none, *(part.sentence_lengths for part in parts)]),
        np.concatenate([none, *(part.text_sentences for part in parts)]),
    )


def from_table(table: Any, n_texts: int) -> Tokens:
    """Convert the tagger's table, which has a row for each word."""
    import pyarrow.compute as pc

    cells = [pc.if_else(pc.equal(table[field], ""), "_", table[field]) for field in Word._fields]
    lines = pc.binary_join_element_wise(*cells, "\t").combine_chunks().dictionary_encode()
    texts, sentences = table["text"].to_numpy(), table["sentence"].to_numpy()
    starts = np.flatnonzero(run_starts(texts) | run_starts(sentences))
    return Tokens(
        "\n".join(lines.dictionary.to_pylist()),
        np.asarray(lines.indices),
        np.diff(starts, append=len(texts)),
        np.bincount(texts[starts], minlength=n_texts),
    )
