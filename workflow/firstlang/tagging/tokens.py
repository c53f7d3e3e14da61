"""A tagged corpus as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.component import storable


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
    # With trees, for each token: how far ahead its head stands (0 for a root), and its relation to that head.
    head_offsets: Array | None = None
    relations: Array | None = None  # codes into `relation_names`
    relation_names: Sequence[str] = ()

    def places_in_sentence(self) -> Array:
        starts = np.cumsum(self.sentence_lengths) - self.sentence_lengths
        return np.arange(len(self.words)) - np.repeat(starts, self.sentence_lengths)

    def distinct_words(self) -> list[Word]:
        return _words(self.inventory)

    def text_lengths(self) -> Array:
        tokens_before = np.append(0, np.cumsum(self.sentence_lengths))
        return np.diff(tokens_before[np.append(0, np.cumsum(self.text_sentences))])

    def only(self, is_kept: Array) -> "Tokens":
        """Keep some tokens, without their trees. Each unbroken run of them is a sentence."""
        places = np.flatnonzero(is_kept)
        starts = np.flatnonzero((np.diff(places, prepend=-2) > 1) | (self.places_in_sentence()[places] == 0))
        texts = np.searchsorted(np.cumsum(self.text_lengths()), places[starts], "right")
        sentences = np.bincount(texts, minlength=len(self.text_sentences))
        kept = Tokens(self.inventory, self.words[places], np.diff(starts, append=len(places)), sentences)
        return kept.take(np.arange(len(sentences)))

    def take(self, texts: Array) -> "Tokens":
        """Return the chosen texts, with no trace of the others."""
        sentences = spans(self.text_sentences, texts)
        places = spans(self.sentence_lengths, sentences)
        words = self.words[places]
        used = np.bincount(words) > 0
        lines = self.inventory.split("\n")
        inventory = "\n".join(lines[number] for number in np.flatnonzero(used).tolist())
        renumbered = (np.cumsum(used, dtype=np.int32) - 1)[words]
        taken = Tokens(inventory, renumbered, self.sentence_lengths[sentences], self.text_sentences[texts])
        if self.head_offsets is None or self.relations is None:
            return taken
        return replace(
            taken,
            head_offsets=self.head_offsets[places],
            relations=self.relations[places],
            relation_names=self.relation_names,
        )


@lru_cache(4)
def _words(inventory: str) -> list[Word]:
    return [Word(*line.split("\t")) for line in inventory.split("\n")] if inventory else []


def join(parts: Sequence[Tokens]) -> Tokens:
    numbers: dict[str, int] = {}
    none = np.zeros(0, np.int32)
    words = [none]
    for part in parts:
        if part.inventory:
            renumbered = [numbers.setdefault(line, len(numbers)) for line in part.inventory.split("\n")]
            words.append(np.array(renumbered, np.int32)[part.words])
    joined = Tokens(
        "\n".join(numbers),
        np.concatenate(words),
        np.concatenate([none, *(part.sentence_lengths for part in parts)]),
        np.concatenate([none, *(part.text_sentences for part in parts)]),
    )
    trees = [(part.head_offsets, part.relations, part.relation_names) for part in parts if len(part.words)]
    if not trees or any(offsets is None for offsets, _, _ in trees):
        return joined
    names = sorted({name for _, _, own in trees for name in own})
    relations = [np.searchsorted(names, own).astype(np.int16)[codes] for _, codes, own in trees]
    offsets = np.concatenate([np.asarray(offsets) for offsets, _, _ in trees])
    return replace(joined, head_offsets=offsets, relations=np.concatenate(relations), relation_names=names)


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
