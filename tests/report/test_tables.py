"""The tables, from predictions built to give the papers' own figures."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from planted import designed

from firstlang.corpus.info import COLUMNS
from firstlang.evaluation import papers
from firstlang.evaluation.comparison import complementarity
from firstlang.evaluation.papers import f_band
from firstlang.evaluation.run import Run
from firstlang.report.audit import headline
from firstlang.report.papers import cuni_scores, mangalore, published
from firstlang.spreadsheet import as_text
from firstlang.systems.named import CUNI_CANDIDATES, CUNI_SYSTEMS, MANGALORE_SYSTEMS
from firstlang.systems.predictions import Predictions

TABLE_9 = {
    (2, 3): (707, 161, 81, 81, 70),
    (2, 4): (717, 215, 71, 50, 47),
    (2, 5): (745, 242, 43, 37, 33),
    (3, 4): (701, 183, 87, 66, 63),
    (3, 5): (710, 181, 78, 72, 59),
    (4, 5): (732, 250, 35, 50, 33),
}
SYSTEMS = {2: "l+a", 3: "l+p", 4: "l+sp", 5: "l+sp+a"}
L1S = ["ARA", "DEU", "FRA", "HIN", "ITA", "JPN", "KOR", "SPA", "TEL", "TUR", "ZHO"]


@pytest.fixture(scope="module")
def perfect():
    """A run with 1,100 test texts, which every system gets right."""
    rows = [
        (str(n), f"text {n}", L1S[n % 11], "", f"P{n % 8 + 1}", "low", "test" if n < 1100 else "train", "")
        for n in range(1320)
    ]
    corpus, design = designed(pd.DataFrame(rows, columns=COLUMNS), folds=10)

    def predictions(evaluation):
        rows = np.sort(np.concatenate([np.zeros(0, int), *(part.test for part in design.partitions(evaluation))]))
        return Predictions(rows, design.labels[rows], design.labels[rows], folds=design.folds["cv"][rows])

    systems, evaluations = [*CUNI_CANDIDATES, *CUNI_SYSTEMS, *MANGALORE_SYSTEMS], ["cv", "cv-train", "dev", "test"]
    return Run(corpus, design, {(system, name): predictions(name) for system in systems for name in evaluations})


def on_the_corpus_of(paper, run):
    return replace(run, corpus=replace(run.corpus, info=replace(run.corpus.info, paper=paper)))


@pytest.mark.parametrize(("pair", "counts"), TABLE_9.items())
def test_table_9_from_predictions_with_its_counts(perfect, pair, counts):
    errors = dict(
        zip(map(SYSTEMS.get, pair), np.repeat([[0, 1, 0, 1, 1], [0, 1, 1, 0, 2]], counts, axis=1), strict=True)
    )

    wrong = {
        (system, "test"): (right := perfect.predictions[system, "test"]).answering((right.predicted + own) % 11)
        for system, own in errors.items()
    }
    run = on_the_corpus_of("cuni", replace(perfect, predictions=perfect.predictions | wrong))
    table = cuni_scores.complementarity_table(papers.cuni_complementarity(run), run.corpus.info, "")
    column = table.header.index(" and ".join(map(SYSTEMS.get, pair)))
    assert [row[column] for row in table.rows] == [str(count) for count in counts for _ in ("ours", "published")]
    accuracies = (
        cuni_scores.accuracies_table(5, papers.cuni_accuracies(run, "test"), run.corpus.info, "", [])
        .data.set_index("system")
        .loc[list(errors)]
    )
    assert accuracies["accuracy"].tolist() == pytest.approx(accuracies["published_accuracy"].tolist(), abs=0.0005)


def test_the_five_situations_split_the_texts():
    assert sum(complementarity(*np.random.default_rng(0).integers(3, size=(3, 500))).values()) == 500


def test_mangalores_table_4_has_the_population_sd():
    found = [papers.summarised(folds)[-2:] for folds in published.MANGALORE_4.values()]
    assert np.round(found, 2).tolist() == [[87.84, 3.32], [88.17, 3.33]]


@pytest.mark.parametrize(
    ("paper", "make", "figure"),
    [
        ("cuni", lambda run, info: cuni_scores.candidates_table(papers.cuni_candidates(run), info, "", []), "72.97"),
        (
            "cuni",
            lambda run, info: cuni_scores.accuracies_table(6, papers.cuni_accuracies(run, "cv"), info, "", []),
            "74.2",
        ),
        (
            "cuni",
            lambda run, info: cuni_scores.by_l1_table(papers.cuni_by_l1(run), info, ""),
            "74.3",
        ),  # of CHI, which this corpus spells ZHO
        (
            "cuni",
            lambda run, info: cuni_scores.bands_table(papers.cuni_bands(run, "prompt"), info, ""),
            "GER, FRE, ITA, TEL",
        ),
        (
            "mangalore",
            lambda run, info: mangalore.training_set_table(papers.mangalore_training_set(run), info),
            "1,233",
        ),
        (
            "mangalore",
            lambda run, info: mangalore.submission_table(
                "mangalore-svm", papers.mangalore_submission(run, "mangalore-svm"), info, "", []
            ),
            "47.6",
        ),
        ("mangalore", lambda run, info: mangalore.folds_table(papers.mangalore_folds(run), info, ""), "88.17"),
    ],
)
def test_published_figures_stand_only_beside_the_papers_own_corpus(perfect, paper, make, figure):
    for corpus_of in (None, "cuni", "mangalore"):
        table = make(perfect, on_the_corpus_of(corpus_of, perfect).corpus.info)
        assert any(figure in row for row in table.rows) == (corpus_of == paper)
        assert {len(row) for row in table.rows} == {len(table.header)}


def test_a_band_includes_its_lower_bound():
    assert [f_band(f) for f in (0.9, 0.8999, 0.7, 0.1 * 7 - 1e-4)] == ["≥ 90%", "≥ 80%", "≥ 70%", "< 70%"]


def test_only_formulas_get_an_apostrophe():
    assert [as_text(cell) for cell in ("=1", "+a", "-a", "@a", " =1")] == ["'=1", "'+a", "'-a", "'@a", "' =1"]
    assert [as_text(cell) for cell in ("a=1", "-5", -0.5, "007", "")] == ["a=1", "-5", -0.5, "007", ""]


def test_the_summary_names_warnings_and_what_was_not_checked():
    rows = {
        "masked": "warning",
        "prompt-only": "not checked",
        "proficiency-only": "no sign",
        "shared-authors": "no sign",
    }
    verdict = headline([{"system": "stack", "check": check, "status": status} for check, status in rows.items()])
    assert verdict == "The audit of stack raised one warning. It could not check for topic in this corpus."
