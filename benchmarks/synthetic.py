"""A tagged corpus of TOEFL11's shape, at any size, for timing. Its accuracy means nothing.

python benchmarks/synthetic.py FOLDER [--texts 12100] [--seed 0]

It writes table.csv, tagged.conllu, and the same texts in the LDC layout under ldc/. Words are invented. Each follows
from the word before or from its tag, by Zipf's law and a little by the L1, so that n-grams have a long tail.
"""

import argparse
import csv
from pathlib import Path

import numpy as np

L1S = ["ARA", "DEU", "FRA", "HIN", "ITA", "JPN", "KOR", "SPA", "TEL", "TUR", "ZHO"]
# For each tag: its universal tag, its share of the tokens in percent, its number of words, and their ending.
TAGS = {
    **{"NN": ("NOUN", 14, 20000, ""), "NNS": ("NOUN", 5, 8000, "s"), "NNP": ("PROPN", 5, 15000, "o")},
    **{"VB": ("VERB", 5, 3000, ""), "VBD": ("VERB", 3, 2000, "ed"), "VBG": ("VERB", 2, 2000, "ing")},
    **{"VBN": ("VERB", 2, 2000, "en"), "VBP": ("VERB", 3, 800, "e"), "VBZ": ("VERB", 3, 800, "es")},
    **{"JJ": ("ADJ", 6, 6000, "y"), "JJR": ("ADJ", 0.4, 100, "er"), "CD": ("NUM", 2, 500, "t")},
    **{"RB": ("ADV", 5, 900, "ly"), "IN": ("ADP", 10, 80, ""), "DT": ("DET", 8, 15, ""), "PRP": ("PRON", 6, 20, "")},
    **{
        "PRP$": ("PRON", 1.5, 7, "r"),
        "CC": ("CCONJ", 3, 6, ""),
        "MD": ("AUX", 1.6, 10, "l"),
        "TO": ("PART", 1.6, 1, ""),
    },
    **{"WDT": ("PRON", 0.5, 4, "h"), "WRB": ("ADV", 0.5, 6, "n"), "RP": ("ADP", 0.4, 10, "p")},
    **{",": ("PUNCT", 4, 1, ""), ".": ("PUNCT", 6, 1, "")},
}
SYLLABLES = [first + vowel for first in "bcdfghklmnprstvw" for vowel in "aeiou"]
FOLLOWERS = 30  # that each word has of its own
# With these two, the CUNI systems keep thousands of features and miss a quarter of the texts, as on TOEFL11.
SKEW = 1.3  # of each L1's liking for a word, and for a tag after a tag, on a logarithmic scale
ATYPICAL = 0.25  # of the texts are written in the manner of any L1


def vocabulary() -> list[tuple[str, str, str, str, float]]:
    """Return each word's form, lemma, two tags and frequency."""
    random, words = np.random.default_rng(0), []
    for tag, (universal, share, count, ending) in TAGS.items():
        ranks = 1 / np.arange(1, count + 1) ** 1.1
        for rank, frequency in enumerate(ranks * share / ranks.sum()):
            lemma = "".join(random.choice(SYLLABLES, 1 + (rank > 20) + (rank > 300)))
            form, lemma = (tag, tag) if universal == "PUNCT" else (lemma + ending, lemma)
            words.append((form, lemma, universal, tag, frequency))
    return words


def draw_texts(words: list, labels: np.ndarray, length: int, random: np.random.Generator) -> np.ndarray:
    """Return texts by positions. All the texts are written together, one position at a time."""
    tags = np.array([list(TAGS).index(word[3]) for word in words])
    frequency = np.array([word[4] for word in words])
    after_tag = frequency * np.exp(random.normal(0, 1.3, (len(TAGS), len(TAGS))))[:, tags]
    pools = np.array([random.choice(len(words), 200_000, p=row / row.sum()) for row in after_tag])
    followers = pools[tags[:, None], random.integers(200_000, size=(len(words), FOLLOWERS))]
    liking = random.normal(0, SKEW, (labels.max() + 1, len(words)))
    grammar = random.normal(0, SKEW, (labels.max() + 1, len(TAGS), len(TAGS)))
    manner = np.where(random.random(len(labels)) < ATYPICAL, random.permutation(labels), labels)[:, None]
    texts, n = np.empty((length + 1, len(labels)), np.int32), len(labels)
    texts[0] = len(words) - 1
    for position in range(length):
        before = texts[position][:, None]
        own = followers[before, (FOLLOWERS * random.random((n, 2)) ** 2).astype(int)]
        options = np.where(random.random((n, 2)) < 0.6, own, pools[tags[before], random.integers(200_000, size=(n, 2))])
        appeal = liking[manner, options] + grammar[manner, tags[before], tags[options]]
        chosen = (appeal + random.gumbel(size=(n, 2))).argmax(1)
        texts[position + 1] = options[np.arange(n), chosen]
    return texts[1:].T


def write(folder: Path, n: int, seed: int, length: int = 348, l1s: int = len(L1S)) -> None:
    random, words = np.random.default_rng(seed), vocabulary()
    labels, lengths = np.arange(n) % l1s, random.integers(198, 499, n) * length // 348
    names = [*L1S, *(f"L{number}" for number in range(len(L1S), l1s))]
    cells, stop = ["\t".join(word[:4]) for word in words], len(words) - 1
    responses = folder / "ldc/data/text/responses/tokenized"
    responses.mkdir(parents=True, exist_ok=True)
    (folder / "ldc/SYNTHETIC").touch()
    rows = []
    with (folder / "tagged.conllu").open("w") as tagged:
        for number, text in enumerate(draw_texts(words, labels, lengths.max(), random)):
            tokens = np.append(text[: lengths[number]], stop)
            sentences = [
                part.tolist() for part in np.split(tokens, np.flatnonzero(tokens == stop) + 1) if len(part) > 1
            ]
            tagged.write(f"# newdoc id = {number}\n")
            for sentence in sentences:
                tagged.write("".join(f"{n}\t{cells[w]}\t_\t_\t_\t_\t_\n" for n, w in enumerate(sentence, 1)) + "\n")
            essay = "\n".join(" ".join(words[word][0] for word in sentence) for sentence in sentences)
            (responses / f"{number}.txt").write_text(essay)
            split = {0: "test", 1: "dev"}.get(number // l1s % 11, "train")
            level = random.choice(["low", "medium", "high"])
            rows.append((number, essay, names[labels[number]], f"P{random.integers(1, 9)}", level, split))
    write_rows(folder / "table.csv", [("id", "text", "l1", "prompt", "proficiency", "split"), *rows])
    index = [(f"{number}.txt", prompt, l1, level, split) for number, _, l1, prompt, level, split in rows]
    header = ("Filename", "Prompt", "Language", "Score Level")
    write_rows(folder / "ldc/data/text/index.csv", [header, *(row[:4] for row in index)])
    for name, split in (("training", "train"), ("dev", "dev"), ("test", "test")):
        kept = [(*row[:2], row[3]) if split == "test" else row[:4] for row in index if row[4] == split]
        write_rows(folder / f"ldc/data/text/index-{name}.csv", kept)


def write_rows(path: Path, rows: list) -> None:
    with path.open("w", newline="") as file:
        csv.writer(file).writerows(rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--texts", type=int, default=12_100)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    write(options.folder, options.texts, options.seed)
