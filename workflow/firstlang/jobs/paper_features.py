"""Jobs that write what the CUNI paper says of features: Tables 2, 3 and 12, and Figure 2."""

from pathlib import Path

from firstlang.corpus.folds.design import StudyDesign
from firstlang.corpus.info import CorpusFiles, CorpusInfo
from firstlang.evaluation import paper_features
from firstlang.jobs.loading import load_documents
from firstlang.patterns.features import Features
from firstlang.report.papers import cuni_features
from firstlang.report.table import write_tables
from firstlang.selection.basic import Basic
from firstlang.settings import Filter


def example_and_counts(corpus: CorpusFiles, design: Path, annotations: list[Path], tables: list[Path]) -> None:
    info, documents = CorpusInfo.load(corpus.info), load_documents(corpus, annotations, with_texts=False)
    made = {
        "cuni-02": cuni_features.example_table(paper_features.example_features()),
        "cuni-12": cuni_features.sentences_table(
            paper_features.sentence_counts(StudyDesign.load(design), documents), info
        ),
    }
    write_tables(made, tables, info.synthetic)


def filtering(corpus: CorpusFiles, design: Path, features: list[Path], thresholds: Filter, tables: list[Path]) -> None:
    info, patterns = CorpusInfo.load(corpus.info), ((path.stem, Features.load(path)) for path in features)
    counts = paper_features.feature_counts(StudyDesign.load(design), patterns, Basic(**thresholds.model_dump()))
    write_tables({"cuni-03": cuni_features.filtering_table(counts, info)}, tables, info.synthetic)


def information(
    corpus: CorpusFiles, design: Path, annotations: list[Path], features: Path, mask: list[str], figure: list[Path]
) -> None:
    from firstlang.evaluation.names.redaction import redacted
    from firstlang.report.figures.matrices import information_figure
    from firstlang.report.figures.style import save

    study = StudyDesign.load(design)
    shown = redacted(load_documents(corpus, annotations), study.classes, corpus.column("author"), mask)
    found = paper_features.information(study, features.stem, Features.load(features), shown)
    save(information_figure(*found), figure, CorpusInfo.load(corpus.info).synthetic)
