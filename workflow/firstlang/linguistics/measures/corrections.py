"""What a corrector changed: each text is aligned, word by word, with its corrected version."""

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np

from firstlang.linguistics.measures.catalog import EDITS
from firstlang.linguistics.queries.index import ALPHANUMERIC, Column, Index, column_of
from firstlang.tagging.splitting import split
from firstlang.tagging.tokens import join


def edits(index: Index, corrected: Sequence[str], language: str, class_of: Callable[[str], str]) -> dict[str, Column]:
    """For each kind of edit, give a token the class of the word concerned. A missing word marks the token after it.

    A text with no corrected version has no edits.
    """
    from rapidfuzz.distance import Levenshtein

    both, n_texts = join([index.tokens, split(corrected, language)]), len(corrected)
    forms, bounds = [word.form for word in both.distinct_words()], np.append(0, np.cumsum(both.text_lengths()))
    # A capital that moves to the next word, as when "The" is added, is no edit of its own.
    words = column_of([form.lower() for form in forms], both.words)
    marks: dict[str, dict[int, list[str]]] = {kind: {} for kind in EDITS}
    for text in range(n_texts):
        written, right = (words.codes[bounds[row] : bounds[row + 1]].tolist() for row in (text, n_texts + text))
        for edit in Levenshtein.editops(written, right) if written and right else ():
            kind = {"insert": "missing", "delete": "unnecessary", "replace": "replaced"}[edit.tag]
            word = written[edit.src_pos] if edit.tag == "delete" else right[edit.dest_pos]
            token = bounds[text] + min(edit.src_pos, len(written) - 1)
            marks[kind].setdefault(token, []).append(class_of(words.values[word]))
    columns = {}
    for kind, classes in marks.items():
        places = np.zeros(len(index.tokens.words), np.int32)
        places[list(classes)] = np.arange(1, len(classes) + 1)
        columns[kind] = column_of(["", *map("|".join, classes.values())], places)
    return columns


def usual_classes(tagged: Index) -> dict[str, str]:
    """Return the commonest word class of each form, in lower case."""
    counts = Counter[tuple[str, str]]()
    for word, count in zip(tagged.words, np.bincount(tagged.tokens.words).tolist(), strict=False):
        counts[word.form.lower(), word.upos] += count
    return {form: upos for (form, upos), _ in reversed(counts.most_common())}


def rough_class(form: str, function_words: frozenset[str]) -> str:
    if not ALPHANUMERIC.search(form):
        return "PUNCT"
    return "function-words" if form in function_words else "other-words"
