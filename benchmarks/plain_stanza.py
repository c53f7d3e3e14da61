"""The baseline for tagging: Stanza's public pipeline, with the compact model, called on each text of a table.

python benchmarks/plain_stanza.py TABLE.csv [WORDS.tsv]
"""

import argparse
import csv
import os
import time
from pathlib import Path

import stanza

from firstlang.tagging.sources import COMPACT


def main() -> None:
    parser = argparse.ArgumentParser(description="Tag the `text` column of a CSV file, one text at a time.")
    parser.add_argument("table", type=Path)
    parser.add_argument("out", type=Path, nargs="?", default=Path(os.devnull), help="where to write a row a word")
    arguments = parser.parse_args()
    csv.field_size_limit(2**31 - 1)
    steps = "tokenize,mwt,pos,lemma"  # with no parser, as in our own tagging
    nlp = stanza.Pipeline("en", dir=str(COMPACT), processors=steps, download_method=None, logging_level="ERROR")
    words, start = 0, time.process_time()
    with arguments.table.open(encoding="utf-8", newline="") as table, arguments.out.open("w", encoding="utf-8") as out:
        for text, row in enumerate(csv.DictReader(table)):
            for number, sentence in enumerate(nlp(row["text"]).sentences):
                words += len(sentence.words)
                for word in sentence.words:
                    print(text, number, word.text, word.lemma, word.upos, word.xpos, sep="\t", file=out)
    print(f"{words} words, {words / (time.process_time() - start):.0f} per CPU second after start-up")


if __name__ == "__main__":
    main()
