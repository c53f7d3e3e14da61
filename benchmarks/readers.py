"""Time every reader: PYTHONPATH=tests python benchmarks/readers.py TEXTS. Each text is four of the demo's essays."""

import random
import sys
import tempfile
import time
from pathlib import Path

import corpus_layouts as layouts

from firstlang.corpus.demo.generator import write_demo
from firstlang.corpus.folds.making import make_design

BUILDERS = {
    **{
        suffix: lambda root, rows, suffix=suffix: layouts.table(root / f"t{suffix}", rows)
        for suffix in layouts.TABLE_SUFFIXES
    },
    "file column": lambda root, rows: layouts.listing_table(root / "t.csv", rows),
    "pelic": lambda root, rows: layouts.pelic(root / "t.csv", rows),
    **{
        name: getattr(layouts, name)
        for name in ("fce", "folder_per_l1", "ldc", "nli_2013", "nli_2017", "inli", "icnale", "merlin")
    },
}


def long_essays(count):
    with tempfile.TemporaryDirectory() as folder:
        write_demo(Path(folder))
        demo = layouts.read(Path(folder)).table
    texts, draw = demo["text"].tolist(), random.Random(0)
    rows = layouts.essays(demo["l1"].unique(), count // demo["l1"].nunique())
    return [row | {"text": "\n".join(draw.sample(texts, 4))} for row in rows]


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


if __name__ == "__main__":
    rows = long_essays(int(sys.argv[1]))
    print("layout, texts, and CPU seconds to read and to draw folds")
    for name in sys.argv[2:] or BUILDERS:
        with tempfile.TemporaryDirectory() as folder:
            path = BUILDERS[name](Path(folder), rows)
            corpus, reading = timed(layouts.read, path)
            folding = timed(make_design, corpus, 10, 1, 0, None)[1]
        print(f"{name:14} {len(corpus.table):7} {reading:6.2f} {folding:6.2f}", flush=True)
