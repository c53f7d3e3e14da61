"""A synthetic corpus in TOEFL11's layout, with habits planted for each L1.

The habits are caricatures, made up so that there is something known to find. They say nothing about real writers.
"""

import re
from pathlib import Path
from random import Random
from typing import NamedTuple

from firstlang.corpus.demo.grammar import FRAMES, OPENERS, SLOTS, TOPICS
from firstlang.files import write_text

MARKER = "SYNTHETIC"
L1S = ["ARA", "DEU", "FRA", "HIN", "ITA", "JPN", "KOR", "SPA", "TEL", "TUR", "ZHO"]
SPLITS = {"training": 88, "dev": 16, "test": 16}  # texts for each L1
# How often a writer gives way to one of their habits, when a sentence offers the chance.
LEVELS = {"low": 0.75, "medium": 0.6, "high": 0.45}
# How likely a writer is to have a habit of their own L1, and one of another.
OWN, FOREIGN = 0.88, 0.04
TOKENS = (70, 110)


class Habit(NamedTuple):
    l1s: tuple[str, ...]
    pattern: str
    replacement: str


OPENER = rf"\b(?:{'|'.join(OPENERS)}) ,"
HABITS = {
    "dropped articles": Habit(("JPN", "KOR", "TUR", "ZHO"), r"\b(?:[Tt]he|[Aa]) ", ""),
    "the before abstract nouns": Habit(("ARA", "FRA", "ITA"), rf"\b(?:{'|'.join(SLOTS['abstract'])})\b", r"the \g<0>"),
    "in for on": Habit(("ITA", "SPA"), r"\bon\b", "in"),
    "at for in": Habit(("TUR", "DEU"), r"\bin\b(?! fact)", "at"),
    "of for about": Habit(("FRA", "SPA"), r"\babout\b", "of"),
    "comma before that": Habit(("DEU",), r" (that|who|because)\b", r" , \1"),
    "progressive with verbs of thought": Habit(
        ("HIN", "TEL"), r"\bI (think|believ|feel|know|hop|understand)e?\b", r"I am \1ing"
    ),
    "dropped plurals": Habit(("ZHO", "TEL"), r"\b(student|parent|worker|teacher|neighbour|beginner)s\b", r"\1"),
    "dropped third-person s": Habit(
        ("ZHO", "ARA"), r"\b(like|prefer|know|help|depend|need|want|say|think|get|save|take|look|expect)s\b", r"\1"
    ),
    "can not": Habit(("TUR", "JPN"), r"\bcannot\b", "can not"),
    "alot": Habit(("ARA",), r"\ba lot\b", "alot"),
    "peoples": Habit(("HIN",), r"\bpeople\b", "peoples"),
    "single consonants": Habit(("SPA", "TUR"), r"(?<=[aeiou])([cfpst])\1(?=[aeiour])", r"\1"),
    "r for l": Habit(("JPN",), r"(?<=[^o][bfp])l(?=[aeo])", "r"),
    "k for c": Habit(("DEU",), r"\bc(?=om|on|ar|lu)", "k"),
    "Indeed": Habit(("FRA",), OPENER, "Indeed ,"),
    "In fact": Habit(("ITA",), OPENER, "In fact ,"),
    "Hence": Habit(("HIN",), OPENER, "Hence ,"),
    "Besides": Habit(("ZHO",), OPENER, "Besides ,"),
    "However": Habit(("KOR",), OPENER, "However ,"),
    "For example": Habit(("JPN",), OPENER, "For example ,"),
    "no comma after an opener": Habit(("TEL",), rf"({OPENER[:-2]}) ,", r"\1"),
    "short sentences": Habit(("JPN", "KOR"), r"(?<!,) (because|but)\b", r" .\n\1"),
    "long sentences": Habit(("ARA", "SPA", "HIN"), r" \.\n(?!but|because)(?=[a-z]|I )", " , and "),
}


def write_demo(folder: Path, seed: int = 0) -> None:
    random = Random(seed)
    texts = folder / "data/text"
    for kind in ("original", "tokenized"):
        (texts / "responses" / kind).mkdir(parents=True, exist_ok=True)
    total = len(L1S) * sum(SPLITS.values())
    numbers = iter(random.sample(range(10_000, 100_000), total))
    index = []
    for split, size in SPLITS.items():
        rows = sorted((f"{next(numbers)}.txt", *cell) for cell in _cells(size))
        for name, prompt, l1, level in rows:
            essay = _essay(random, l1, prompt, level)
            (texts / "responses/tokenized" / name).write_bytes(f"{essay}\n".encode())
            (texts / "responses/original" / name).write_bytes(f"{_untokenized(essay)}\n".encode())
        index += rows
        # As in the release, the test split's own index leaves out the L1.
        _write_index(texts / f"index-{split}.csv", [row[:2] + row[3:] if split == "test" else row for row in rows])
    write_text(folder / MARKER, "A program wrote these texts. Scores on them say nothing about real writers.\n")
    _write_index(texts / "index.csv", [("Filename", "Prompt", "Language", "Score Level"), *sorted(index)])


def _cells(size: int) -> list[tuple[str, str, str]]:
    """Give every L1 the same prompts and levels, so that neither tells anything about it."""
    prompts, levels = list(TOPICS), list(LEVELS)
    return [(prompts[n % len(prompts)], l1, levels[n % len(levels)]) for l1 in L1S for n in range(size)]


def _write_index(path: Path, rows: list[tuple[str, ...]]) -> None:
    write_text(path, "".join(",".join(row) + "\n" for row in rows))


def _essay(random: Random, l1: str, prompt: str, level: str) -> str:
    """Return one sentence a line, with spaces between tokens."""
    essay = ""
    for frame in random.sample(FRAMES, len(FRAMES)):
        opener = f"{random.choice(OPENERS)} , " if essay and random.random() < 0.4 else ""
        essay += f"{opener}{_filled(random, frame, SLOTS | TOPICS[prompt])} .\n"
    for habit in HABITS.values():
        if random.random() < (OWN if l1 in habit.l1s else FOREIGN):
            essay = _with_habit(random, essay, habit, LEVELS[level])
    sentences = [sentence[0].upper() + sentence[1:] for sentence in essay.splitlines()]
    # The essay is cut after the habits have acted, or its length alone would give the L1 away.
    wanted = random.randint(*TOKENS)
    openings = ("\n".join(sentences[:count]) for count in range(1, len(sentences)))
    return min(openings, key=lambda opening: abs(len(opening.split()) - wanted))


def _filled(random: Random, frame: str, slots: dict[str, list[str]]) -> str:
    return re.sub(r"\{(\w+)\}", lambda slot: _filled(random, random.choice(slots[slot[1]]), slots), frame)


def _with_habit(random: Random, essay: str, habit: Habit, rate: float) -> str:
    return re.sub(
        habit.pattern, lambda found: found.expand(habit.replacement) if random.random() < rate else found[0], essay
    )


def _untokenized(essay: str) -> str:
    return re.sub(r" ([.,])", r"\1", essay).replace("\n", " ")
