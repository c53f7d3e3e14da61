"""Find what writers copied from a task sheet: runs of words that many of them share."""

import numpy as np

from firstlang.arrays import Array, run_starts
from firstlang.linguistics.queries.index import Index, column_of
from firstlang.patterns.ngrams import MIXER

FEWEST_WRITERS = 5
LONG_RUN = 8  # words and marks of one sentence; one this long is copied if enough writers share it
LEAST_SHARE = 0.002  # of all writers, since in a large corpus a few will share a long run by chance
SHORT_RUN = 5  # one this short must also be typical of one prompt:
SHARE_OF_PROMPT, SHARE_ON_PROMPT = 0.1, 0.9  # of that prompt's writers, and of the run's own


def copied_tokens(index: Index, authors: Array, prompts: Array) -> Array:
    """Mark the tokens in such runs. `authors` and `prompts` have a code for each text."""
    forms, codes = index.column("word")
    words = column_of([form.lower() for form in forms], codes).codes.astype(np.uint64)
    sentences, is_copied = index.sentence_of_token, np.zeros(len(words), bool)
    writers_of_prompt = np.bincount(np.unique(np.column_stack([prompts, authors]), axis=0)[:, 0])
    starts, keys, hashed = np.arange(len(words)), np.zeros(len(words), np.uint64), 0
    for length in (SHORT_RUN, LONG_RUN):  # a shared long run starts with a shared short one
        fits = starts + length <= len(words)
        fits[fits] = sentences[starts[fits]] == sentences[starts[fits] + length - 1]
        starts, keys = starts[fits], keys[fits]
        for offset in range(hashed, length):
            keys = (keys ^ keys >> np.uint64(29)) * MIXER + words[starts + offset]
        starts, keys, runs = _repeated(starts, keys)
        texts, hashed = index.text_of_token[starts], length
        users = _distinct(runs, authors[texts])
        if length == LONG_RUN:
            is_shared = users >= max(FEWEST_WRITERS, LEAST_SHARE * (authors.max() + 1))
        else:
            here = _distinct(np.unique(runs * len(prompts) + prompts[texts], return_inverse=True)[1], authors[texts])
            least = np.maximum(SHARE_OF_PROMPT * writers_of_prompt[prompts[texts]], SHARE_ON_PROMPT * users)
            is_shared = (here >= np.maximum(least, FEWEST_WRITERS)) & (len(writers_of_prompt) > 1)
        is_copied[starts[is_shared, None] + np.arange(length)] = True
    return is_copied


def _repeated(starts: Array, keys: Array) -> tuple[Array, Array, Array]:
    """Keep the runs that occur often enough, and number them."""
    order = np.argsort(keys)
    runs = np.cumsum(run_starts(keys[order])) - 1
    is_frequent = np.bincount(runs)[runs] >= FEWEST_WRITERS
    return starts[order[is_frequent]], keys[order[is_frequent]], runs[is_frequent]


def _distinct(groups: Array, members: Array) -> Array:
    """For each item, count the different members of its group."""
    pairs = np.sort(groups << 32 | members)
    return np.bincount(pairs[run_starts(pairs)] >> 32)[groups]
