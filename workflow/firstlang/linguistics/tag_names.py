"""Tags, written out."""

import re
from collections import Counter, defaultdict

import numpy as np

from firstlang.patterns.tag_layers import TagSet, short_tag, tag
from firstlang.tagging.tokens import Tokens

TAG = re.compile(r"(?<!\\)<(\S+)>")
CLASSES = {
    **{"N": "noun", "V": "verb", "J": "adjective", "CD": "number", "NUM": "number"},
    **{"NOUN": "noun", "PROPN": "proper noun", "VERB": "verb", "AUX": "auxiliary", "ADJ": "adjective"},
    **{"ADV": "adverb", "DET": "determiner", "PRON": "pronoun", "ADP": "preposition", "PART": "particle"},
    **{
        "CCONJ": "coordinator",
        "SCONJ": "subordinator",
        "INTJ": "interjection",
        "PUNCT": "punctuation",
        "SYM": "symbol",
    },
}
PENN = {
    **{"NN": "singular noun", "NNS": "plural noun", "NNP": "proper noun", "NNPS": "plural proper noun"},
    **{"VB": "base verb", "VBD": "past verb", "VBG": "-ing form", "VBN": "past participle", "VBP": "present verb"},
    **{"VBZ": "verb in -s", "MD": "modal", "TO": "infinitive to", "EX": "existential there", "POS": "possessive 's"},
    **{"JJR": "comparative", "JJS": "superlative", "RBR": "comparative adverb", "RBS": "superlative adverb"},
    **{"IN": "preposition or subordinator", "PRP$": "possessive", "PDT": "predeterminer", "RP": "verb particle"},
    **{"WDT": "wh-determiner", "WP": "wh-pronoun", "WRB": "wh-adverb", ",": "comma", ".": "end of sentence"},
}


def tag_names(tokens: Tokens, language: str) -> dict[str, str]:
    """Name each tag that a pattern may hold. One that is not Penn's is named for most of its words' class."""
    tags, classes = TagSet(language), defaultdict[str, Counter[str]](Counter)
    for word, count in zip(tokens.distinct_words(), np.bincount(tokens.words).tolist(), strict=False):
        own, short = tag(word, tags)[1:-1], short_tag(word, tags)[1:-1]
        general = CLASSES.get(word.upos, "word")
        if tags.is_penn(word):
            classes[own][PENN.get(own, general)] += count
        else:
            classes[own][general if own == word.upos else f"{general} {own.removeprefix(word.upos + '|')}"] += count
        if short != own:
            classes[short][CLASSES[short]] += count
    return {name: counts.most_common(1)[0][0] for name, counts in classes.items()}


def written_out(feature: str, names: dict[str, str]) -> str:
    """Turn "the <NNS>" into "the [plural noun]"."""
    return TAG.sub(lambda found: f"[{names[found[1]]}]" if found[1] in names else found[0], feature)
