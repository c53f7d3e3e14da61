"""The layers of symbols that CUNI's patterns are made of. Each rule is applied once to each distinct word."""

import re
from collections.abc import Callable

import numpy as np

from firstlang.patterns.ngrams import ABSENT, Layer
from firstlang.tagging.tokens import Tokens, Word

CONTENT_CLASSES = {"NOUN": "N", "PROPN": "N", "VERB": "V", "ADJ": "J", "NUM": "NUM"}
PENN_CLASSES = {"NN": "N", "VB": "V", "JJ": "J", "CD": "CD"}
PENN_TAG = re.compile(
    r"CC|CD|DT|EX|FW|IN|JJ[RS]?|LS|MD|NNP?S?|PDT|POS|PRP\$?|RB[RS]?|RP|SYM|TO|UH|VB[DGNPZ]?|WDT|WP\$?|WRB"
    r"|ADD|AFX|GW|HYPH|NFP|XX|_SP|-[LR][RSC]B-|[^\w\s]+"
)


class TagSet:
    """Tells content words from function words, by Penn's tags or by the universal ones."""

    def __init__(self, language: str) -> None:
        self.english = language == "en"

    def is_penn(self, word: Word) -> bool:
        # Other tag sets share some of Penn's names, so those are trusted in English, or where there is nothing else.
        return (self.english or word.upos == "_") and PENN_TAG.fullmatch(word.xpos) is not None

    def content_class(self, word: Word) -> str | None:
        return PENN_CLASSES.get(word.xpos[:2]) if self.is_penn(word) else CONTENT_CLASSES.get(word.upos)

    def kind(self, word: Word) -> str | None:
        """Return what a token counts as in the per-sentence counts."""
        form = word.form.lower()
        if word.upos == "PUNCT" or (word.upos == "_" and not any(map(str.isalnum, form))):
            return "punctuation"
        if word.form[:1].isupper() and (word.xpos in ("NN", "NNS") if self.is_penn(word) else word.upos == "NOUN"):
            return "capitalised nouns"
        if self.english:
            definiteness = {"the": "Def", "a": "Ind", "an": "Ind"}.get(form, "")
        else:
            marked = re.search(r"Definite=(\w+)", word.feats) if word.upos == "DET" else None
            definiteness = marked[1] if marked else ""
        return {"Def": "definite articles", "Ind": "indefinite articles"}.get(definiteness)


TOKEN_KINDS = ("tokens", "punctuation", "capitalised nouns", "definite articles", "indefinite articles")


def form(word: Word, _: TagSet) -> str:
    # A form in angle brackets must not pass for a tag.
    return re.sub("^<(?=.)", r"\\<", word.form.lower()) if word.form[:1] == "<" else word.form.lower()


def lemma(word: Word, _: TagSet) -> str:
    return (word.form if word.lemma == "_" else word.lemma).lower()


def tag(word: Word, _: TagSet) -> str:
    if word.xpos != "_":
        return f"<{word.xpos}>"
    return f"<{word.upos}>" if word.feats == "_" else f"<{word.upos}|{word.feats}>"


def short_tag(word: Word, tags: TagSet) -> str:
    content = tags.content_class(word)
    return f"<{content}>" if content else tag(word, tags)


def function_word(word: Word, tags: TagSet) -> str | None:
    return None if tags.content_class(word) else form(word, tags)


# Each token has the first rule's symbol, and the second's too where that gives one.
TAG_LAYERS: dict[str, list[Callable[[Word, TagSet], str | None]]] = {
    "lemmas": [lemma],
    "forms": [form],
    "tags": [tag],
    "tags-and-function-words": [tag, function_word],
    "short-tags-and-function-words": [short_tag, function_word],
    "token-kinds": [lambda word, tags: "tokens", lambda word, tags: tags.kind(word)],
}


def tag_layer(name: str, tokens: Tokens, language: str) -> Layer:
    words, tags = tokens.distinct_words(), TagSet(language)
    codes: dict[str, int] = {}
    symbols = []
    for rule in TAG_LAYERS[name]:
        found = (rule(word, tags) for word in words)
        numbered = [ABSENT if symbol is None else codes.setdefault(symbol, len(codes)) for symbol in found]
        symbols.append(np.array(numbered, np.int32)[tokens.words])
    return Layer(list(codes), symbols, tokens.text_lengths(), tokens.sentence_lengths)
