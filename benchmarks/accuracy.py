"""Score stack and its best peer on the public corpora, and rewrite the table in docs/stack.md.

FIRSTLANG_CORPORA=FOLDER python benchmarks/accuracy.py
"""

import os
import re
import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from measure import measure
from sklearn.metrics import f1_score
from sklearn.model_selection import StratifiedGroupKFold

import firstlang

DOC = Path(__file__).resolve().parents[1] / "docs/stack.md"
SYSTEMS, SEEDS = ["word-char-svm", "stack", "stack-encoder"], range(3)


def corpora(folder: Path):
    """Yield each corpus's name, language and table."""
    pelic = pd.read_csv(folder / "pelic/PELIC_subset.csv")
    yield "PELIC", "en", pelic.rename(columns={"L1": "l1", "anon_id": "author"})
    for name, code in (("German", "de"), ("Italian", "it")):
        path = folder / "merlin/meta_ltext" / name.lower()
        yield f"MERLIN {name}", code, firstlang.read_corpus(path, language=code, study={"min_writers": 30})
    yield "ALC", "ar", pd.read_csv(folder / "alc/alc.csv").drop_duplicates("text")
    sentences = pd.read_csv(folder / "dakshina/dakshina.csv", keep_default_na=False)
    yield "Dakshina", "en", sentences.drop_duplicates("text")


def macro_f1(scratch: Path, table: pd.DataFrame, language: str, systems: list[str], evaluation: str) -> list[float]:
    table.to_csv(scratch / "corpus.csv", index=False)
    targets = [f"results/corpus/predictions/{system}/{evaluation}.csv" for system in systems]
    measure(scratch, "-m", "firstlang", "run", *targets, "-c1", "--config", "corpus=corpus.csv", f"language={language}")
    found = (pd.read_csv(scratch / target) for target in targets)
    return [100 * f1_score(own["l1"], own["predicted"], average="macro") for own in found]


def with_folds(table: pd.DataFrame, seed: int) -> pd.DataFrame:
    folds = np.zeros(len(table), int)
    splits = StratifiedGroupKFold(10, shuffle=True, random_state=seed).split(table, table["l1"], table["author"])
    for fold, (_, rows) in enumerate(splits, 1):
        folds[rows] = fold
    return table[["text", "l1", "author"]].assign(fold=folds)


def cells(scratch: Path, table: pd.DataFrame, language: str) -> list[str]:
    if "author" not in table:
        scores = macro_f1(scratch, table[["text", "l1", "split"]], language, SYSTEMS[:2], "test")
        return [*(f"{score:.1f}" for score in scores), ""]
    runs = np.array([macro_f1(scratch, with_folds(table, seed), language, SYSTEMS, "cv") for seed in SEEDS])
    return [f"{own.mean():.1f} ({own[0]:.1f})" for own in runs.T]


if __name__ == "__main__":
    if "FIRSTLANG_CORPORA" not in os.environ:
        sys.exit(__doc__)
    for name, language, table in corpora(Path(os.environ["FIRSTLANG_CORPORA"])):
        with tempfile.TemporaryDirectory() as scratch:
            print(row := f"| {name} | {' | '.join(cells(Path(scratch), table, language))} |", flush=True)
        DOC.write_text(re.sub(rf"(?m)^\| {name} \|.*", row, DOC.read_text(), count=1))
