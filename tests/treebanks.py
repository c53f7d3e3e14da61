"""Gold trees as plain Python objects, for literal loops."""

import gzip
import os
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest

from firstlang.tagging.conllu import tokens_in

TREEBANKS = {"en": "ud-english-ewt/en_ewt-ud-dev.conllu.gz", "de": "ud-german-gsd/de_gsd-ud-dev.conllu.gz"}


@cache
def treebank(language, size=25):
    """Return texts of `size` sentences: as CoNLL-U, and as lists of sentences of words."""
    if "FIRSTLANG_CORPORA" not in os.environ:
        pytest.skip("needs the treebanks")
    content = gzip.decompress((Path(os.environ["FIRSTLANG_CORPORA"]) / TREEBANKS[language]).read_bytes()).decode()
    blocks = ["\n".join(line for line in own.split("\n") if line[0] != "#") for own in content.strip().split("\n\n")]
    texts = [blocks[start : start + size] for start in range(0, len(blocks), size)]
    return tokens_in(["\n\n".join(text) + "\n\n" for text in texts]), [list(map(words_of, text)) for text in texts]


def words_of(block):
    rows = [line.split("\t") for line in block.split("\n") if line.split("\t")[0].isdigit()]
    words = [
        SimpleNamespace(
            place=int(number),
            word=form,
            lemma=lemma,
            pos=pos,
            tag=tag,
            feats=dict(pair.split("=") for pair in feats.split("|") if pair != "_"),
            head=int(head),
            relation=relation,
            is_word=any(map(str.isalnum, form)),
        )
        for number, form, lemma, pos, tag, feats, head, relation, *_ in rows
    ]
    for word in words:
        word.dependents = [other for other in words if other.head == word.place]
    for word in words:
        word.head = words[word.head - 1] if word.head else None
    return words
