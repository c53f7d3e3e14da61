"""Split texts into sentences and words, and give each word its tags and lemma."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path

import numpy as np
import pyarrow as pa
import torch

from firstlang.tagging import fast_stanza, pipeline
from firstlang.tagging.fast_stanza import FastTagger, FastTokenizer
from firstlang.tagging.pipeline import TOO_LONG, Multiword, Sentence, Tags
from firstlang.tagging.sources import TAGGER

SCHEMA = pa.schema(
    [("text", pa.int32()), ("sentence", pa.int32())]
    + [(name, pa.string()) for name in ("form", "lemma", *Tags._fields)]
)
# These two bound memory. A longer sentence is tagged in pieces, and a longer word as an unknown one.
LONGEST_SENTENCE = 1000
LONGEST_WORD = 200
REMEMBERED_LEMMAS = 500_000
# The control characters that are not white space already, and halves of surrogate pairs, which UTF-8 cannot hold.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0e-\x1b\x7f-\x9f\ud800-\udfff]")


class Tagger:
    """The Stanza models in one folder. Loading them uses no network and runs no code from the folder."""

    def __init__(self, folder: Path, language: str) -> None:
        self._nlp = nlp = fast_stanza.load(folder, language, TAGGER)
        self._tokenize = FastTokenizer(nlp) if FastTokenizer.covers(nlp) else partial(pipeline.tokenize, nlp)
        self._tag = FastTagger(nlp) if FastTagger.covers(nlp) else partial(pipeline.tag, nlp)
        self._lemmas: dict[tuple[str, str], str] = {}

    def tag(self, texts: Sequence[str], pretokenized: bool = False) -> pa.Table:
        """Return one row for each word. Pretokenized texts have a sentence on each line, and spaces between words."""
        cleaned = [CONTROL_CHARACTERS.sub(" ", text) for text in texts]
        with torch.inference_mode():
            split = [split_lines(text) for text in cleaned] if pretokenized else self._split(cleaned)
            sentences = list(chain.from_iterable(split))
            if not sentences:
                return SCHEMA.empty_table()
            pieces = bounded(sentences)
            tags = self._tag(pieces)
            lemmas = self._lemmatize(pieces, tags.upos)
        forms = list(chain.from_iterable(sentences))
        lemmas = [form if len(form) > LONGEST_WORD else lemma for form, lemma in zip(forms, lemmas, strict=True)]
        places = np.array([(text, number) for text, own in enumerate(split) for number in range(len(own))], np.int32)
        text, sentence = np.repeat(places.T, [len(sentence) for sentence in sentences], axis=1)
        return pa.table([text, sentence, forms, lemmas, *tags], schema=SCHEMA)

    def _split(self, texts: list[str]) -> list[list[Sentence]]:
        """Tokenize, and replace each multiword token by its words."""
        split = self._tokenize(texts)
        tokens = chain.from_iterable(chain.from_iterable(split))
        joined = sorted({token for token in tokens if isinstance(token, Multiword) and len(token) <= LONGEST_WORD})
        words: dict[str, list[str]] = dict(zip(joined, pipeline.expand(self._nlp, joined), strict=True))
        for sentence in chain.from_iterable(split):
            for place in reversed([n for n, token in enumerate(sentence) if isinstance(token, Multiword)]):
                sentence[place : place + 1] = words.get(sentence[place], [str(sentence[place])])
        return split

    def _lemmatize(self, sentences: list[Sentence], upos: list[str]) -> list[str]:
        """Lemmatize each distinct word and tag once, unless the model looks at the sentence too."""
        words = list(zip(chain.from_iterable(sentences), upos, strict=True))
        if fast_stanza.lemmas_need_context(self._nlp):
            remaining = iter(words)
            return pipeline.lemmatize(self._nlp, [list(islice(remaining, len(sentence))) for sentence in sentences])
        if len(self._lemmas) > REMEMBERED_LEMMAS:
            self._lemmas.clear()
        new = sorted(set(words).difference(self._lemmas), key=lambda word: (len(word[0]), word))
        self._lemmas.update(zip(new, pipeline.lemmatize(self._nlp, [new]), strict=True))
        return [self._lemmas[word] for word in words]


def split_lines(text: str) -> list[Sentence]:
    return [line.split() for line in text.splitlines() if line.strip()]


def bounded(sentences: list[Sentence]) -> list[Sentence]:
    """Return the same words in pieces that are safe to give to the networks."""
    return [
        [form if len(form) <= LONGEST_WORD else TOO_LONG for form in sentence[start : start + LONGEST_SENTENCE]]
        for sentence in sentences
        for start in range(0, len(sentence), LONGEST_SENTENCE)
    ]
