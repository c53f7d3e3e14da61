"""The baseline for CUNI: its five systems in plain scikit-learn, from the training rows to the test split.

python benchmarks/plain_cuni.py TABLE.csv TAGGED.conllu OUT.csv
"""

import itertools
import statistics
import sys
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
from scipy import stats
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.svm import SVC

CLASSES = {"NN": "N", "VB": "V", "JJ": "J", "CD": "CD"}


def sentences_by_text(path):
    texts, name = defaultdict(list), None
    with open(path, encoding="utf-8") as file:  # noqa: PTH123
        for line in file:
            if line.startswith("# newdoc"):
                name = line.partition("=")[2].strip()
            elif line[0].isdigit():
                number, form, lemma, _, tag, _ = line.split("\t", 5)
                if number == "1":
                    texts[name].append([])
                if number.isdigit():
                    texts[name][-1].append((form.lower(), lemma.lower(), tag))
    return texts


SYMBOLS = {
    "l": lambda form, lemma, tag: (lemma,),
    "p": lambda form, lemma, tag: ("#" + tag,) if tag[:2] in CLASSES else ("#" + tag, form),
    "sp": lambda form, lemma, tag: ("#" + CLASSES[tag[:2]],) if tag[:2] in CLASSES else ("#" + tag, form),
}


def binary_matrix(texts, symbols):
    def grams(text):
        found = []
        for sentence in text:
            options = list(itertools.starmap(symbols, sentence))
            found += itertools.chain.from_iterable(options)
            for run in (*itertools.pairwise(options), *zip(options, options[1:], options[2:], strict=False)):
                found += map(" ".join, itertools.product(*run))
        return found

    return CountVectorizer(analyzer=grams, binary=True).fit_transform(texts)


def frequency_matrix(texts):
    counts = [Counter(s for sentence in text for word in sentence for s in SYMBOLS["p"](*word)) for text in texts]
    return DictVectorizer().fit_transform(counts).multiply([[1 / sum(map(len, text))] for text in texts]).tocsr()


def passes_mdl(matrix, labels):
    """Return which columns have an information gain that Fayyad and Irani's test accepts."""
    having = np.vstack([matrix[labels == label].sum(0).A for label in np.unique(labels)])
    everyone = np.unique(labels, return_counts=True)[1][:, None]
    sides = (everyone, having, everyone - having)
    entropies = [np.nan_to_num(stats.entropy(side, base=2)) for side in sides]
    weighted = [side.sum(0) * entropy for side, entropy in zip(sides, entropies, strict=True)]
    costs = [np.count_nonzero(side, axis=0) * entropy for side, entropy in zip(sides, entropies, strict=True)]
    penalty = np.log2(len(labels) - 1) + np.log2(3.0 ** len(everyone) - 2) - costs[0] + costs[1] + costs[2]
    return weighted[0] - weighted[1] - weighted[2] > penalty


def main(table_path, tagged_path, out):
    table, tagged = pd.read_csv(table_path, dtype=str, keep_default_na=False), sentences_by_text(tagged_path)
    texts, train = [tagged[name] for name in table["id"]], (table["split"] != "test").to_numpy()
    labels, kept = table["l1"].to_numpy(str)[train], {}
    for pattern, symbols in SYMBOLS.items():
        matrix = binary_matrix(texts, symbols)
        matrix = matrix[:, matrix[train].getnnz(0) >= 4]
        kept[pattern] = matrix[:, passes_mdl(matrix[train], labels)]
    matrix = frequency_matrix(texts)
    kept["a"] = matrix[:, (matrix[train] >= 0.02 - 1e-15).getnnz(0) >= 4]
    print({pattern: matrix.shape[1] for pattern, matrix in kept.items()})
    predictions = {}
    for system in ("l+a", "l+p", "l+sp", "l+sp+a"):
        columns = np.hstack([kept[pattern].toarray() for pattern in system.split("+")])
        columns = columns[:, np.ptp(columns[train], axis=0) > 0]
        scores = (columns - columns[train].mean(0)) / columns[train].std(0, ddof=1)
        predictions[system] = (
            SVC(kernel="poly", degree=1, gamma=0.0004).fit(scores[train], labels).predict(scores[~train])
        )
    predictions["vote"] = list(map(statistics.mode, zip(*predictions.values(), strict=True)))
    table.loc[~train, ["id"]].assign(**predictions).to_csv(out, index=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
