import os
from collections import Counter
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from planted import WORDS, designed, essays

from firstlang.corpus.folds.making import make_design
from firstlang.corpus.read import read_corpus
from firstlang.evaluation.audit import partitions, retraining
from firstlang.evaluation.audit.baselines import baseline_rows, commonest_in_group
from firstlang.evaluation.audit.findings import Judge
from firstlang.evaluation.audit.run import CHECKS, audit_corpus, audit_system
from firstlang.evaluation.run import Run
from firstlang.patterns.documents import Documents
from firstlang.settings import load_settings
from firstlang.systems.crossval import cross_val_predict, extract
from firstlang.systems.named import Systems
from firstlang.tagging.tokens import Tokens

SETTINGS = load_settings(
    {
        "statistics": {"resamples": 500},
        "systems": {
            "quick": {"patterns": "word-counts", "selection": [], "learner": "bayes"},
            "tagged": {"patterns": "l", "selection": [], "learner": "bayes"},
            "encoded": {"patterns": "encoder", "learner": "stack"},
        },
    }
)
SEEDS = range(3)
PLACES = ["Zorbuvia", "Quellmark", "Ondrastan"]


def audited(table, system="quick", seed=0, annotators=None, columns=(), **annotations):
    corpus, design = designed(table, seed)
    corpus.other_columns = table[list(columns)]
    spec, documents = Systems(SETTINGS).get(system), Documents("en", corpus.table["text"].tolist(), annotations)
    features = extract(spec, documents)
    predictions = {
        (system, name): cross_val_predict(spec, features, design.labels, design.authors, design.partitions(name))
        for name in ("cv", "test")
    }
    run, settings = Run(corpus, design, predictions), SETTINGS.audit.model_copy(update={"columns": columns})
    own = audit_system(system, spec, run, documents, annotators, settings, (500, 0))
    return pd.concat([own, audit_corpus(run)]).set_index("check")


def having(status, audit):
    return set(audit.index[audit["status"] == status])


@pytest.mark.parametrize("seed", range(6))
def test_a_clean_corpus_raises_no_warning(seed):
    audit = audited(essays(seed, habit=0.7), seed=seed)
    assert having("warning", audit) == set()
    assert having("not checked", audit) == {"test-gap"}
    assert tuple(audit.index[: len(CHECKS)]) == CHECKS


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        ({"topic_follows_l1": True}, {"prompt-only", "unseen-prompts"}),
        ({"places": ["Seoul", "Bogota", "Warsaw"]}, {"masked"}),
        ({"places": PLACES}, {"masked"}),
        ({"quirks": True, "writers": 90, "each": 5, "habit": 0.7}, {"ignoring-authors"}),
    ],
)
def test_a_planted_fault_is_named(fault, expected, seed):
    assert having("warning", audited(essays(seed, **fault), seed=seed)) == expected


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(("ending", "expected"), [("", "duplicates"), (" Thanks", "near-duplicates")])
def test_copied_texts_are_named(ending, expected, seed):
    table = essays(seed)
    copied = table.iloc[:30].assign(id=lambda t: t.id + "c", author=lambda t: t.id, text=lambda t: t.text + ending)
    audit = audited(pd.concat([table, copied]), seed=seed)
    assert having("warning", audit) == {expected}
    assert audit.loc[expected, "texts"] == 60


def test_stack_passes_a_clean_corpus_and_is_caught_using_places():
    assert having("warning", audited(essays(0, habit=0.7), "stack")) == set()
    assert having("warning", audited(essays(0, habit=0.7, places=PLACES), "stack")) == {"masked"}


def test_level_and_length_that_follow_the_l1_are_named():
    table = essays(0)
    alpha = table["l1"] == "Alpha"
    assert having("warning", audited(table.assign(proficiency=alpha.astype(str)))) == {"proficiency-only"}
    table.loc[alpha, "text"] += " a" * 30
    assert having("warning", audited(table)) == {"length-only"}


def test_a_level_that_goes_with_a_small_l1_is_named_though_it_seldom_gives_the_l1():
    table = essays(0, writers=300, each=1, habit=0.9)
    table["l1"] = table["l1"].where((table["l1"] != "Gamma") | (table.index % 2 == 0), "Alpha")
    table["proficiency"] = np.where(table["l1"] == "Gamma", "B2", np.resize(["A2", "B1", "B2", "B2", "B1"], 300))
    row = audited(table).loc["proficiency-only"]
    assert row["status"] == "warning"
    assert "100% of Gamma writers have B2 or above" in row["finding"]
    assert "not clearly above" in row["finding"]


def test_further_columns_are_audited():
    table = essays(0, habit=0.7)
    writers = table["author"].str[1:].astype(int)
    table["age"], table["school"] = (20 + 4 * (writers % 3) + writers % 11).astype(str), (writers % 5).astype(str)
    assert having("warning", audited(table, columns=["age", "school"])) == {"age-only"}


def test_recall_that_rests_on_one_prompt_is_named():
    table = essays(0, writers=300, each=1, habit=0.9)
    gamma = table.index[table["l1"] == "Gamma"]
    table.loc[gamma[:70], "prompt"] = "p0"
    table.loc[gamma[70:], "text"] = table["text"].str.replace("besides", "moreover")
    assert audited(table).loc["recall-by-prompt", "finding"].startswith("Gamma is recognised in")


@pytest.mark.parametrize(("typed", "named"), [("\u00a0", "a no-break space"), ("  ", "two spaces in a row")])
def test_marks_of_one_l1s_files_are_named(typed, named):
    table = essays(0)
    table.loc[(table["l1"] == "Beta") & (table.index < 150), "text"] = table["text"].str.replace(" ", typed, n=1)
    row = audited(table).loc["file-marks"]
    assert row["status"] == "warning"
    assert f"50% of Beta writers have {named}, against 0%" in row["finding"]


def test_a_system_no_better_than_guessing_is_named():
    # With nothing else to learn, it answers by the prompt.
    assert having("warning", audited(essays(0, habit=0.1))) == {"majority", "recall-by-prompt"}


def test_a_pipeline_that_trains_on_the_scored_texts_is_caught(monkeypatch):
    def leaky(spec, features, labels, authors, parts):
        leaking = [part._replace(train=np.union1d(part.train, part.test)) for part in parts]
        return cross_val_predict(spec, features, labels, authors, leaking)

    monkeypatch.setattr(retraining, "cross_val_predict", leaky)
    assert "shuffled-labels" in having("warning", audited(essays(0)))


def test_what_the_corpus_cannot_support_is_not_checked():
    audit = audited(essays(0).assign(author="", prompt="one", proficiency=""))
    unsupported = {"prompt-only", "proficiency-only", "unseen-prompts", "ignoring-authors", "shared-authors"}
    unsupported.add("recall-by-prompt")
    assert having("not checked", audit) == unsupported | {"test-gap"}
    assert audit.loc[list(unsupported), "accuracy"].isna().all()
    assert "ignoring-authors" in having("not checked", audited(essays(0, each=1)))
    assert "unseen-prompts" in having("not checked", audited(essays(0).assign(prompt=lambda t: t.id)))


def test_a_test_split_is_checked_for_a_gap_and_for_shared_writers():
    table = essays(0, habit=0.9)
    alike = essays(1, habit=0.9).assign(split="test", id=lambda t: t.id + "t", author=lambda t: t.author + "t")
    assert having("warning", audited(pd.concat([table, alike]))) == set()
    unlike = alike.assign(text=essays(1, habit=0.1)["text"])
    assert having("warning", audited(pd.concat([table, unlike]))) == {"test-gap"}
    assert "test-gap" in having("not checked", audited(pd.concat([table, alike.assign(l1="")])))
    alike.loc[0, "author"] = "w0"
    audit = audited(pd.concat([table, alike]))
    assert having("warning", audit) == {"shared-authors"}
    assert audit.loc["shared-authors", "texts"] == 3


def test_given_folds_that_split_writers_are_named():
    assert "shared-authors" in having("warning", audited(essays(0).assign(fold=["1", "2"] * 150)))


def test_a_system_that_reads_tags_is_masked_too():
    table = essays(0, places=PLACES)
    texts = [text.split() for text in table["text"]]
    forms, words = np.unique(np.concatenate(texts), return_inverse=True)
    inventory = "\n".join(f"{form}\t{form.lower()}\tX\t_\t_" for form in forms)
    tokens = Tokens(inventory, words, np.array([len(text) for text in texts]), np.ones(len(texts), int))
    assert "masked" in having("warning", audited(table, "tagged", tags=tokens))


def test_an_encoder_is_given_the_masked_texts():
    def embed(texts):
        return np.array([[text.count(word) for word in PLACES + WORDS] for text in texts], np.float32)

    table = essays(0, writers=60, places=PLACES)
    embeddings = embed(table["text"])
    encoder = SimpleNamespace(name="encoder", annotate=lambda texts, needs: embed(texts))
    assert "masked" in having("warning", audited(table, "encoded", annotators={"encoder": encoder}, encoder=embeddings))


@pytest.mark.parametrize("seed", SEEDS)
def test_unseen_prompts_share_nothing_and_their_control_is_as_large(seed):
    corpus, design = designed(essays(seed, each=4))
    prompts, rows = corpus.table["prompt"].factorize()[0], np.arange(len(design.labels))
    unseen, controls = partitions.unseen_prompts(design, prompts, rows, seed)
    assert sorted(np.concatenate([part.test for part in unseen])) == list(rows)
    for (_, train, test), (_, control, same_test) in zip(unseen, controls, strict=True):
        assert not set(prompts[train]) & set(prompts[test])
        assert set(prompts[control]) >= set(prompts[test])
        assert not set(design.authors[np.append(train, control)]) & set(design.authors[test])
        assert len(set(control)) == len(train)
        assert list(same_test) == list(test)


def test_a_baseline_learns_from_the_training_rows_alone():
    corpus, design = designed(essays(0, writers=30))
    prompts = corpus.table["prompt"].factorize()[0]
    predicted = commonest_in_group(design, lambda _: prompts).predicted
    for _, train, test in design.partitions("cv"):
        for row in test:
            seen = Counter(design.labels[train][prompts[train] == prompts[row]])
            assert seen[predicted[row]] == max(seen.values())


@pytest.mark.skipif("FIRSTLANG_CORPORA" not in os.environ, reason="needs the MERLIN corpus")
def test_the_task_alone_gives_most_l1s_in_merlin_italian():
    folder = Path(os.environ["FIRSTLANG_CORPORA"]) / "merlin"
    corpus = read_corpus(folder, load_settings({"language": "it", "study": {"min_writers": 30}}).corpus_settings())
    design = make_design(corpus, 10, 1, 0, None)
    majority = commonest_in_group(design, lambda _: np.zeros(len(design.labels), int))
    rows = {row["check"]: row for row in baseline_rows(corpus, [], Judge(design, majority, 200, 0))}
    assert rows["prompt-only"]["status"] == "warning"
    assert rows["prompt-only"]["accuracy"] == pytest.approx(0.71, abs=0.02)


def test_a_large_corpus_is_audited_on_enough_of_its_texts(monkeypatch):
    monkeypatch.setattr(retraining, "ENOUGH_TEXTS", 170)
    found = audited(essays(0, writers=300, places=["Korea", "Spain", "Japan"]))
    assert "masked" in having("warning", found)
    assert found.loc[["masked", "ignoring-authors", "unseen-prompts"], "texts"].between(170, 290).all()
