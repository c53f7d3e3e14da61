"""Copies of a treebank's sentences as learners might type them, with the same tags and trees.

Web text seldom lacks its apostrophes, or a space after a full stop, so a model that saw only that misreads both.
"""

from collections.abc import Callable, Iterator
from random import Random
from typing import TypeAlias

Line: TypeAlias = list[str]  # the ten columns of CoNLL-U, or a comment alone
Sentence: TypeAlias = list[Line]
ID, FORM, LEMMA, UPOS, XPOS, FEATS, HEAD, DEPREL, DEPS, MISC = range(10)

# Without its apostrophe, each of these is a commoner word.
AMBIGUOUS = {"it's", "we're", "we'll", "i'll", "he'll", "she'll", "we'd", "she'd", "i'd"}


def is_word(line: Line) -> bool:
    return line[ID].isdigit()


def contractions(sentence: Sentence) -> Iterator[tuple[Line, Line, Line]]:
    """Yield each token of two words with an apostrophe, such as "don't", and those words."""
    for token, first, second in zip(sentence, sentence[1:], sentence[2:], strict=False):
        if is_word(second) and token[ID] == f"{first[ID]}-{second[ID]}" and "'" in second[FORM]:
            yield token, first, second


def without_apostrophes(sentence: Sentence, _: Random) -> None:
    for token, _first, second in contractions(sentence):
        if second[XPOS] != "POS" and token[FORM].lower() not in AMBIGUOUS:
            token[FORM], second[FORM] = token[FORM].replace("'", ""), second[FORM].replace("'", "")


def plural_possessives(sentence: Sentence, _: Random) -> None:
    for token, noun, ending in contractions(sentence):
        if (noun[XPOS], ending[XPOS]) == ("NN", "POS") and noun[FORM][-1] not in "shxyn":
            noun[FORM], noun[XPOS], noun[FEATS], ending[FORM] = noun[FORM] + "s", "NNS", "Number=Plur", "'"
            token[FORM] = noun[FORM] + "'"


def in_capitals(sentence: Sentence, _: Random) -> None:
    for line in sentence:
        if len(line) > 1:
            line[FORM] = line[FORM].upper()


def in_lower_case(sentence: Sentence, _: Random) -> None:
    for line in sentence:
        if len(line) > 1:
            line[FORM] = line[FORM].lower()


def run_together(sentence: Sentence, _: Random) -> None:
    """Leave out the space after commas and at the sentence's end."""
    for line in filter(is_word, sentence):
        if line[FORM] in (",", ".", "?", "!"):
            line[MISC] = "SpaceAfter=No"


def misspelt(sentence: Sentence, random: Random) -> None:
    """Drop, double or change a letter inside some long words. Such a word's lemma is not to be learned."""
    in_contractions = [word for _, *words in contractions(sentence) for word in words]
    for line in filter(is_word, sentence):
        form = line[FORM]
        if len(form) > 5 and form.isalpha() and line not in in_contractions and random.random() < 0.3:
            place = random.randrange(1, len(form) - 3)
            slip = random.choice(["", form[place] * 2, random.choice("aeiou")])
            line[FORM], line[LEMMA] = form[:place] + slip + form[place + 1 :], "_"
            for token in sentence:  # Stanza keeps a token's letters only if every one in training is its words joined
                if token[ID].startswith(f"{line[ID]}-"):
                    token[FORM] = token[FORM].replace(form, line[FORM])


# Each habit, with the share of sentences that it is tried on. It changes a sentence in place, if it can.
HABITS: dict[Callable[[Sentence, Random], None], float] = {
    without_apostrophes: 0.4,
    plural_possessives: 1,
    in_capitals: 0.04,
    in_lower_case: 0.04,
    run_together: 0.06,
    misspelt: 0.08,
}


def short_answer(word: str) -> Sentence:
    """A sentence such as "No.", which the treebank has only as the abbreviation of "number"."""
    polarity = "Polarity=Neg" if word == "No" else "Polarity=Pos"
    return [
        ["1", word, word.lower(), "INTJ", "UH", polarity, "0", "root", "_", "SpaceAfter=No"],
        ["2", ".", ".", "PUNCT", ".", "_", "1", "punct", "_", "_"],
    ]


def retyped(sentences: list[Sentence], seed: int = 0) -> Iterator[Sentence]:
    random = Random(seed)
    for habit, share in HABITS.items():
        for sentence in sentences:
            if random.random() < share:
                copy = [list(line) for line in sentence if len(line) > 1]
                before = [list(line) for line in copy]
                habit(copy, random)
                if copy != before:
                    yield [["# newpar"], *copy] if random.random() < 0.2 else copy
                    if copy[-1][FORM] == "?":
                        yield short_answer(random.choice(["Yes", "No", "No"]))
