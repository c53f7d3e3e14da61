"""The baselines that need no tags, in plain scikit-learn.

python benchmarks/plain_sklearn.py word-char-svm|mangalore TABLE.csv

TABLE has text, l1, split and fold. The first does the folds; the second does the folds and then the test split, as the
Mangalore paper's tables need.
"""

import sys

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import f1_score
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import FeatureUnion, Pipeline
from sklearn.preprocessing import normalize
from sklearn.svm import LinearSVC

from firstlang.patterns.cleaning import clean


def word_char_svm(train, test):
    shared = {"lowercase": False, "min_df": 2, "sublinear_tf": True}
    words = TfidfVectorizer(token_pattern=r"\w+|[^\w\s]", ngram_range=(1, 2), **shared)
    characters = TfidfVectorizer(analyzer="char", ngram_range=(2, 5), **shared)
    features = FeatureUnion([("words", words), ("characters", characters)])
    model = Pipeline([("features", features), ("svm", LinearSVC(class_weight="balanced"))])
    return model.fit(train["text"], train["l1"]).predict(test["text"])


def mangalore(train, test):
    counter = CountVectorizer(analyzer=lambda text: clean(text, "en"))
    counts = counter.fit_transform(train["text"])
    idf = np.log((len(train) + 1) / (counts.getnnz(0) + 1))
    known, new = (normalize(matrix.multiply(idf).tocsr()) for matrix in (counts, counter.transform(test["text"])))
    learners = (MultinomialNB(), SGDClassifier(random_state=0), RandomForestClassifier(random_state=0))
    bayes, svm, forest = (learner.fit(known, train["l1"]).predict(new) for learner in learners)
    return np.where(bayes == forest, bayes, svm)  # the SVM outweighs each of the others, but not both


def main(system, path):
    table = pd.read_csv(path, dtype=str, keep_default_na=False)
    pool, predict = table[table["split"] != "test"], mangalore if system == "mangalore" else word_char_svm
    folds = [own.assign(predicted=predict(pool.drop(own.index), own)) for _, own in pool.groupby("fold")]
    if system == "mangalore" and len(pool) < len(table):
        predict(pool, table.drop(pool.index))
    scored = pd.concat(folds)
    print(f1_score(scored["l1"], scored["predicted"], average="macro"))


if __name__ == "__main__":
    main(*sys.argv[1:])
