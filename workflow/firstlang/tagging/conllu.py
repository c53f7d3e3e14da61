"""Read the user's own tags from CoNLL-U. Lines are found and cut with array operations, a block at a time."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from firstlang.arrays import Array, locate, run_starts
from firstlang.corpus.files.conllu import blocks, not_conllu
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.listing import refuse_missing
from firstlang.corpus.info import CONLLU, CorpusInfo
from firstlang.errors import UserError
from firstlang.tagging.tokens import Tokens

NEWDOC = re.compile(r"#\s*newdoc(?:\s+|_)id\s*=\s*(.*?)\s*$", re.IGNORECASE)
TAB, NEWLINE, SPACE = b"\t\n "


class ConlluFile:
    """The documents of one file, by their ids."""

    @classmethod
    def read(cls, path: Path) -> Self:
        refuse_missing(path)
        return cls(blocks(path, Context()), path)

    def __init__(self, blocks: Iterable[str], path: Path | str) -> None:
        self.path = path
        self.ids: list[str] = []
        self._lines_read = 0
        self._newdoc_lines: list[int] = []
        none = np.zeros(0, np.int64)
        no_cells = pa.array([], pa.string()).dictionary_encode()
        scanned = [(no_cells, no_cells, no_cells, none, none), *(self._scan(block.encode()) for block in blocks)]
        *cells, word_lines, blank_lines = zip(*scanned, strict=True)
        ids, words, arcs = (pa.chunked_array(own).unify_dictionaries().combine_chunks() for own in cells)
        self.tokens = _with_trees(self._assemble(words, *map(np.concatenate, (word_lines, blank_lines))), ids, arcs)
        self._numbers = {name: number for number, name in enumerate(self.ids)}
        if len(self._numbers) < len(self.ids):
            repeated = next(name for number, name in enumerate(self.ids) if self._numbers[name] != number)
            raise UserError(f"{path}: '# newdoc id = {repeated}' stands twice. Keep one document for each text.")

    def tokens_of(self, ids: Sequence[str], texts: Sequence[str]) -> Tokens:
        """Return the tags of these texts, after checking that they are theirs."""
        numbers = [self._numbers.get(name, self._numbers.get(f"{name}.txt", -1)) for name in ids]
        missing = [name for name, number in zip(ids, numbers, strict=True) if number < 0]
        if missing:
            raise UserError(
                f"{self.path} has no tags for {len(missing)} of the texts, such as '{missing[0]}'. "
                f"Start each text with a line such as '# newdoc id = {missing[0]}'."
            )
        tokens = self.tokens.take(np.array(numbers, int))
        for name, fits in zip(ids, _fitting(tokens, texts), strict=True):
            if not fits:
                raise UserError(
                    f"{self.path}: the words under '# newdoc id = {name}' are not those of text '{name}'. "
                    "Check the ids, or tag the corpus again."
                )
        return tokens

    def _scan(self, block: bytes) -> tuple[pa.Array, pa.Array, pa.Array, Array, Array]:
        """Return the words' columns 1, 2 to 6, and 7 to 8, their line numbers, and the numbers of the blank lines."""
        data = np.frombuffer(block, np.uint8)
        stops = np.flatnonzero((data == TAB) | (data == NEWLINE))
        last_stop = np.flatnonzero(data[stops] == NEWLINE)
        first_stop = np.append(0, last_stop[:-1] + 1)
        starts = np.append(0, stops[last_stop[:-1]] + 1)
        first_line, self._lines_read = self._lines_read + 1, self._lines_read + len(starts)

        comment, blank = data[starts] == ord("#"), data[starts] <= SPACE
        for line in np.flatnonzero(comment).tolist():
            if found := NEWDOC.match(block[starts[line] : stops[last_stop[line]]].decode()):
                self.ids.append(unicodedata.normalize("NFC", found[1]))
                self._newdoc_lines.append(first_line + line)
        is_word = ~comment & ~blank
        malformed = np.flatnonzero(is_word & (last_stop - first_stop < 6)).tolist()
        indented = np.flatnonzero(blank & (data[starts] != NEWLINE)).tolist()
        malformed += [line for line in indented if block[starts[line] : stops[last_stop[line]]].strip()]
        if malformed:
            raise not_conllu(self.path, first_line + min(malformed))
        for back in (2, 3, 4, 5):  # a range (1-2) or an empty node (1.1) is no word
            sign = data[np.maximum(stops[first_stop] - back, starts)]
            is_word &= (sign != ord("-")) & (sign != ord("."))

        first, last = first_stop[is_word], last_stop[is_word]
        ids = _cut(block, starts[is_word], stops[first])
        words = _cut(block, stops[first] + 1, stops[first + 5])
        arcs = _cut(block, stops[first + 5] + 1, stops[np.minimum(first + 7, last)])
        return ids, words, arcs, first_line + np.flatnonzero(is_word), first_line + np.flatnonzero(blank)

    def _assemble(self, words: pa.Array, word_lines: Array, blank_lines: Array) -> Tokens:
        if len(word_lines) and word_lines[0] < min(self._newdoc_lines, default=np.inf):
            raise UserError(
                f"{self.path}, line {word_lines[0]}: these words belong to no text. "
                "Start each text with '# newdoc id = ID', where ID is its id in the corpus."
            )
        boundaries = np.searchsorted(word_lines, np.sort(np.append(blank_lines, self._newdoc_lines)))
        boundaries = np.append(boundaries, len(word_lines))
        boundaries = boundaries[run_starts(boundaries)]
        first_sentences = np.searchsorted(boundaries, np.searchsorted(word_lines, self._newdoc_lines))
        return Tokens(
            "\n".join(pc.utf8_normalize(words.dictionary, "NFC").to_pylist()),
            np.asarray(words.indices),
            np.diff(boundaries),
            np.diff(first_sentences, append=len(boundaries) - 1),
        )


def _cut(block: bytes, starts: Array, ends: Array) -> pa.Array:
    """Every other string of this view is wanted; those between hold the rest of the file."""
    offsets = np.append(np.column_stack([starts, ends]), len(block)).astype(np.int32)
    strings = pa.StringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(block))
    return strings.take(np.arange(0, len(strings), 2)).dictionary_encode()


def _with_trees(tokens: Tokens, ids: pa.Array, arcs: pa.Array) -> Tokens:
    """Heads are found by their ids, since spaCy's whitespace leaves gaps. A word whose head is missing is a root."""

    def numbers(cells: Iterable[str], codes: pa.Array) -> Array:
        return np.array([int(cell) if re.fullmatch(r"[0-9]{1,6}", cell) else 0 for cell in cells], int)[codes]

    pairs = [arc.partition("\t")[::2] for arc in arcs.dictionary.to_pylist()]
    own, heads = numbers(ids.dictionary.to_pylist(), ids.indices), numbers((head for head, _ in pairs), arcs.indices)
    if np.count_nonzero(heads) <= (len(heads) - len(tokens.sentence_lengths)) / 2:
        return tokens
    sentences = np.repeat(np.arange(len(tokens.sentence_lengths)) << 20, tokens.sentence_lengths)
    found, places = locate(sentences + heads, sentences + own)
    offsets = np.zeros(len(heads), np.int32)
    offsets[found] = places - np.flatnonzero(found)
    names, codes = np.unique([relation.lower() for _, relation in pairs], return_inverse=True)
    relations = codes.astype(np.int16)[arcs.indices]
    return replace(tokens, head_offsets=offsets * (heads > 0), relations=relations, relation_names=names.tolist())


def brought_tokens(tagged: Path | None, info: CorpusInfo, column: Callable[[str], list[str]]) -> Tokens:
    """Return a corpus's tags from the file that is named, or else from the corpus itself."""
    if tagged:
        return ConlluFile.read(tagged).tokens_of(column("id"), column("text"))
    if not info.has_tags:
        raise UserError(f"{info.path} needs tags from the same tagger as the training corpus. Give them in its tagged.")
    return tokens_in(column(CONLLU))


def tokens_in(documents: Sequence[str]) -> Tokens:
    """Return the tags of a corpus that was read from CoNLL-U, given each text's lines."""
    numbered = [f"# newdoc id = {number}\n{lines}" for number, lines in enumerate(documents)]
    return ConlluFile(
        ("".join(numbered[start : start + 500]) for start in range(0, len(numbered), 500)), "The corpus"
    ).tokens


def _fitting(tokens: Tokens, texts: Sequence[str]) -> Iterator[bool]:
    """Say whether each text's tags are plausibly its own. Taggers split and respell words, so the test is loose."""
    forms = [line.partition("\t")[0].lower() for line in tokens.inventory.split("\n")]
    lengths = tokens.text_lengths().tolist()
    start = 0
    for text, length in zip(texts, lengths, strict=True):
        opening = [forms[word] for word in tokens.words[start : start + min(length, 40)].tolist()]
        long_words = [form for form in opening if len(form) > 3 and form.isalpha()]
        lowered = text.lower()
        found = sum(form in lowered for form in long_words)
        yield found >= len(long_words) / 2 - 1 and (length > 0 or not any(map(str.isalpha, text)))
        start += length
