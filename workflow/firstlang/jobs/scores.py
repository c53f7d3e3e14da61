"""Jobs that write our own tables of scores."""

from pathlib import Path

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.evaluation import scores
from firstlang.evaluation.certainty import candidate_scores, writer_scores
from firstlang.evaluation.comparison import paired_tests, pairwise_complementarity
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.run import Run
from firstlang.evaluation.transfer import transfer_scores
from firstlang.jobs.loading import load_by_name
from firstlang.jobs.predictions import load_predictions
from firstlang.jobs.runs import load_run
from firstlang.report import scores as shown
from firstlang.report.certainty import candidates_table, writers_table
from firstlang.report.corpus import corpus_tables
from firstlang.report.table import Table, write_tables
from firstlang.systems.predictions import NO_LABEL


def all_systems(
    corpus: CorpusFiles,
    design: Path,
    predictions: list[Path],
    resampling: Resampling,
    coverage: float,
    tables: list[Path],
) -> None:
    run = load_run(corpus, design, predictions)
    final = {system: run.scored(system, run.final) for system in run.systems}
    tests = paired_tests(final, run.design.authors, *resampling).assign(evaluation=run.final)
    made = {
        "scores": _scores(run, resampling),
        "comparisons": shown.comparisons_table(tests, run.final_method()),
        "complementarity": shown.complementarity_table(pairwise_complementarity(final), run.final_method()),
        "breakdown": shown.breakdown_table(scores.breakdown(run, run.systems, resampling), run.method("cv")),
        "by-l1": shown.l1_table(
            scores.l1_scores(run), scores.confusion_frame(run, run.best_system, "cv"), run.method("cv")
        ),
        "by-writer": writers_table(writer_scores(run, resampling)),
        "candidates": candidates_table(candidate_scores(run, coverage), coverage),
    }
    write_tables(made, tables, run.corpus.info.synthetic)


def describe_corpus(corpus: CorpusFiles, tables: list[Path]) -> None:
    loaded = Corpus.load(corpus)
    write_tables(corpus_tables(loaded), tables, loaded.info.synthetic)


def stack(
    corpus: CorpusFiles,
    design: Path,
    predictions: list[Path],
    views: list[str],
    resampling: Resampling,
    tables: list[Path],
) -> None:
    run = load_run(corpus, design, predictions)
    views_table = shown.views_table(scores.view_scores(run, views), run.method("cv"))
    write_tables({"stack": _scores(run, resampling), "stack-views": views_table}, tables, run.corpus.info.synthetic)


def transfer(
    corpus: CorpusFiles, matches: list[Path], predictions: list[Path], resampling: Resampling, tables: list[Path]
) -> None:
    found = transfer_scores(load_by_name(matches), load_predictions(predictions), resampling)
    write_tables({"transfer": shown.transfer_table(found)}, tables, CorpusInfo.load(corpus.info).synthetic)


def _scores(run: Run, resampling: Resampling) -> Table:
    found = scores.system_scores(run, run.systems, run.evaluations, resampling)
    remarks = [remark for own in filter(run.has, run.evaluations) for remark in run.featureless(run.systems, own)]
    unlabelled = int((run.design.labels == NO_LABEL).sum())
    return shown.scores_table(found, scores.over_repeats(found), run.method("cv"), unlabelled, remarks)
