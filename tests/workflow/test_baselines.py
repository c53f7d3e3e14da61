"""The whole workflow against plain scikit-learn, and on real learners' texts."""

import subprocess
import sys

import numpy as np
from helpers import ROOT, read, snakemake
from sklearn.metrics import f1_score

from firstlang import Classifier, read_corpus


def test_the_five_cuni_systems_agree_with_plain_scikit_learn(tmp_path):
    for script, *arguments in (
        ["synthetic.py", ".", "--texts=2860"],
        ["plain_cuni.py", "table.csv", "tagged.conllu", "plain.csv"],
    ):
        subprocess.run([sys.executable, ROOT / "benchmarks" / script, *arguments], cwd=tmp_path, check=True)
    snakemake(
        tmp_path, "results/table/predictions/vote/test.csv", "--config", "corpus=table.csv", "tagged=tagged.conllu"
    )
    for system, expected in read(tmp_path / "plain.csv").set_index("id").items():
        found = read(tmp_path / f"results/table/predictions/{system}/test.csv").set_index("id")
        assert found["predicted"].eq(expected).mean() >= 0.99
        assert found["predicted"].eq(found["l1"]).mean() > 0.2


def test_the_vote_and_stack_on_pelic_from_raw_text(tmp_path, corpora):
    files = {system: f"results/pelic/predictions/{system}/cv.csv" for system in ("vote", "stack")}
    snakemake(tmp_path, *files.values(), "--config", f"corpus={corpora / 'pelic/PELIC_subset.csv'}", "name=pelic")
    accuracy = {system: read(tmp_path / file).eval("l1 == predicted").mean() for system, file in files.items()}
    assert 0.6 < accuracy["vote"] < 0.7
    assert accuracy["stack"] > 0.77


def test_stack_keeps_its_lead_when_trained_on_two_dozen_writers(corpora):
    corpus, scores = read_corpus(corpora / "pelic/PELIC_subset.csv"), {"stack": [], "unigram-svm": []}
    for seed in range(5):
        chosen = corpus["author"].isin(
            corpus.drop_duplicates("author").groupby("l1").sample(8, random_state=seed)["author"]
        )
        train, test = corpus[chosen], corpus[~chosen][::4]
        for system, found in scores.items():
            predicted = Classifier(system).fit(train["text"], train["l1"], train["author"]).predict(test["text"])
            found.append(f1_score(test["l1"], predicted, average="macro"))
    assert np.mean(scores["stack"]) > np.mean(scores["unigram-svm"]) + 0.02, scores
