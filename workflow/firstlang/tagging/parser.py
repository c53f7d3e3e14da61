"""Give tagged words their dependency trees."""

from dataclasses import replace
from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch

from firstlang.tagging import fast_stanza, pipeline
from firstlang.tagging.fast_stanza import FastParser
from firstlang.tagging.sources import PARSER
from firstlang.tagging.tokens import Tokens

# Time grows with the square of a sentence's length, so a longer one is parsed in pieces, each with a root.
LONGEST_TREE = 150
LONGEST_FORM = 200


class Parser:
    def __init__(self, folder: Path, language: str) -> None:
        nlp = fast_stanza.load(folder, language, PARSER)
        self._parse = FastParser(nlp) if FastParser.covers(nlp) else partial(pipeline.parse, nlp)

    def parse(self, tokens: Tokens) -> Tokens:
        if not len(tokens.words):
            return tokens
        distinct = [word._replace(form=word.form[:LONGEST_FORM]) for word in tokens.distinct_words()]
        words = [distinct[number] for number in tokens.words.tolist()]
        places = tokens.places_in_sentence() % LONGEST_TREE
        bounds = [*np.flatnonzero(places == 0).tolist(), len(words)]
        with torch.inference_mode():
            heads, relations = map(np.asarray, self._parse([words[start:end] for start, end in pairwise(bounds)]))
        names, codes = np.unique(relations.astype(str), return_inverse=True)
        offsets = np.where(heads == 0, 0, heads - 1 - places).astype(np.int16)
        return replace(tokens, head_offsets=offsets, relations=codes.astype(np.int16), relation_names=names.tolist())
