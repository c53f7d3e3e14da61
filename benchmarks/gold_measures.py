"""How well measures from the compact model's tags and trees agree with those from a treebank's own.

python benchmarks/gold_measures.py TREEBANK_FILE.conllu.gz ...

A text is a document of the treebank with 50 words or more. It prints each family's correlations over those texts.
"""

import gzip
import re
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from firstlang.annotation.annotator import Texts, annotate_all, prepare_all
from firstlang.linguistics.measures.catalog import catalog
from firstlang.linguistics.measures.counting import Material
from firstlang.settings import load_settings
from firstlang.tagging.conllu import tokens_in


def documents(paths: list[str]) -> list[str]:
    """A sentence's id is its document's, and a number."""
    found = defaultdict(str)
    for path in paths:
        for sentence in gzip.decompress(Path(path).read_bytes()).decode().strip().split("\n\n"):
            found[re.search(r"sent_id = (.*)[-_]\d+", sentence)[1]] += re.sub(r"# new.*\n", "", sentence) + "\n\n"
    return [lines for lines in found.values() if len(re.findall(r"(?m)^\d+\t\w", lines)) >= 50]


gold = documents(sys.argv[1:])
texts = [" ".join(re.findall(r"# text = (.*)", lines)) for lines in gold]
trees = annotate_all(prepare_all(["trees"], load_settings(), Texts("en")), texts)["trees"]
true, ours = Material("en", texts, tokens_in(gold), is_brought=True), Material("en", texts, trees)
rows = []
for measure in catalog("en").values():
    if not true.lacks(measure.needs):
        pair = pd.DataFrame(np.vstack([true.values(measure), ours.values(measure)]).T)
        if (pair[0] > 0).sum() >= 10:
            rows.append((measure.family, measure.name, pair[0].corr(pair[1])))
found = pd.DataFrame(rows, columns=["family", "measure", "r"]).sort_values("r")
print(len(texts), "texts")
print(found.groupby("family").agg(measures=("r", "size"), median=("r", "median"), least=("r", "min")).round(2))
print(found.head(12).round(2).to_string(index=False))
