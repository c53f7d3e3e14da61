"""A corpus and its study, as DataFrames. A corpus is a path or a DataFrame, and `settings` are those of config.yaml."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import pandas as pd

from firstlang.annotation.registry import with_their_needs
from firstlang.commands.plan import Plan, analysis
from firstlang.commands.stored import Stored
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.folds.making import make_design
from firstlang.corpus.info import CONLLU
from firstlang.corpus.read import read_corpus as read
from firstlang.errors import UserError
from firstlang.evaluation.audit.run import audit_corpus, audit_system
from firstlang.evaluation.findings import study_l1s
from firstlang.evaluation.intervals import Resampling
from firstlang.evaluation.run import Run
from firstlang.linguistics.search import measure_for
from firstlang.patterns.documents import Documents
from firstlang.results import Results
from firstlang.settings import Settings, load_settings
from firstlang.spreadsheet import FORMULA
from firstlang.systems.crossval import cross_val_predict, extract
from firstlang.systems.specs import sources_of

Source = str | Path | pd.DataFrame
TEXT_COLUMNS = ("l1", "system", "group", "feature", "taken_for", "fold")  # even if all their values are numbers


def read_corpus(path: Source, **settings: Any) -> pd.DataFrame:
    """Read a corpus as the workflow does, with the workflow's folds. `attrs["left_out"]` lists what was left out."""
    chosen = load_settings(settings)
    corpus = _read(path, chosen)
    design = _design(corpus, chosen)
    table = corpus.table.assign(fold=design.folds["cv"], group=design.groups)
    table = table.join(corpus.other_columns.drop(columns=CONLLU, errors="ignore"))
    table.attrs["left_out"] = corpus.left_out.to_dict("records")
    return table


def measures(corpus: Source, by_text: bool = False, **settings: Any) -> pd.DataFrame:
    """Return tables/measures, with a row for each L1 and measure, or else each text's measures."""
    stored = _stored(corpus, settings)
    chosen, table = stored.plan.settings, stored.corpus.table
    material, markers = (
        stored.material(next(iter(analysis(chosen)), None)),
        chosen.markers.model_copy(update={"patterns": []}),
    )
    found = study_l1s(table, material, markers, chosen.measures, chosen.audit.mask)
    return found.by_text.assign(author=table["author"]) if by_text else found.measures


def search(corpus: Source, query: str, rates: bool = False, **settings: Any) -> pd.DataFrame:
    """Return a concordance line for each match, or else the rates by L1."""
    stored = _stored(corpus, settings)
    found = stored.search(measure_for(query, stored.plan.settings))
    return found.rates() if rates else found.lines(np.arange(len(found.rows)))


def audit(corpus: Source, **settings: Any) -> pd.DataFrame:
    """Score the systems in audit.systems, and return tables/audit."""
    stored = _stored(corpus, settings)
    chosen, loaded = stored.plan.settings, stored.corpus
    for column in chosen.audit.columns:
        loaded.column(column, "audit.columns")
    design, frames = _design(loaded, chosen), []
    for name in chosen.audit.systems:
        spec = stored.plan.spec(name)
        annotators, annotations = stored.annotations(with_their_needs(sources_of(spec)))
        documents = Documents(loaded.info.language, loaded.table["text"].tolist(), annotations)
        features = extract(spec, documents)
        predictions = {
            (name, evaluation): cross_val_predict(
                spec, features, design.labels, design.authors, design.partitions(evaluation)
            )
            for evaluation in ("cv", "test")
        }
        run, resampling = Run(loaded, design, predictions), Resampling(chosen.statistics.resamples, chosen.seed)
        frames.append(audit_system(name, spec, run, documents, annotators, chosen.audit, resampling))
    return pd.concat([*frames, audit_corpus(Run(loaded, design))], ignore_index=True)


def tables(results: str | Path) -> dict[str, pd.DataFrame]:
    """Return the tables of a run, such as results/essays, by their names."""
    if not (paths := sorted(Path(results).expanduser().glob("tables/*.csv"))):
        raise UserError(f"{results} has no tables. Name the folder of a finished run, such as results/NAME.")
    as_text, found = dict.fromkeys(TEXT_COLUMNS, str), {}
    for path in paths:
        frame = pd.read_csv(path, dtype=as_text, keep_default_na=False, na_values=[""])
        found[path.stem] = frame.replace(f"^'(?={FORMULA.pattern})", "", regex=True)
    return found


def _design(corpus: Corpus, settings: Settings) -> StudyDesign:
    given = Path(settings.folds) if settings.folds else None
    return make_design(corpus, settings.cross_validation.folds, 1, settings.seed, given)


def _read(source: Source, settings: Settings) -> Corpus:
    """A DataFrame goes through a file, so that it gets every check that a table gets."""
    if not isinstance(source, pd.DataFrame):
        return read(Path(source).expanduser(), settings.corpus_settings())
    with TemporaryDirectory(prefix="firstlang-") as folder:
        path = Path(folder, "table.parquet")
        source.rename(columns=str).convert_dtypes().astype("string").to_parquet(path, index=False)
        try:
            return read(path, settings.corpus_settings())
        except UserError as error:
            raise UserError(str(error).replace(str(path), "The DataFrame")) from None


def _stored(source: Source, changes: Mapping[str, Any]) -> Stored:
    """A path shares its tags with the workflow's run in this folder. A DataFrame's are kept until Python ends."""
    if not isinstance(source, pd.DataFrame):
        return Stored(Plan(load_settings({**changes, "corpus": str(source)})))
    settings = load_settings({**changes, "corpus": "demo"})
    (plan := Plan(settings)).results = Results(Path(_session().name))
    stored = Stored(plan)
    stored.corpus = _read(source, settings)
    return stored


@cache
def _session() -> TemporaryDirectory[str]:
    return TemporaryDirectory(prefix="firstlang-")
