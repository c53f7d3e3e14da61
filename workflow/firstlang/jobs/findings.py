"""The job that finds what each L1's writers do differently."""

from pathlib import Path

from firstlang.annotation.annotator import load_annotators
from firstlang.annotation.cache import load_annotations
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.info import CorpusFiles
from firstlang.evaluation.findings import study_l1s
from firstlang.linguistics.measures.counting import Material
from firstlang.report.findings import markers_table, measures_table
from firstlang.report.table import write_frame, write_tables
from firstlang.settings import Markers


def write(
    corpus: CorpusFiles,
    annotators: list[Path],
    annotations: list[Path],
    settings: Markers,
    queries: dict[str, str],
    mask: list[str],
    tables: list[Path],
    by_text: Path,
) -> None:
    loaded, analysed = Corpus.load(corpus), next(iter(load_annotations(annotations).values()), None)
    is_brought = any(annotator.is_brought for annotator in load_annotators(annotators).values())
    material = Material(loaded.info.language, loaded.table["text"].tolist(), analysed, is_brought, loaded.corrected)
    found = study_l1s(loaded.table, material, settings, queries, mask)
    made = {
        "measures": measures_table(found, settings.false_discovery_rate),
        "markers": markers_table(found.markers, settings.examples, settings.false_discovery_rate),
    }
    write_tables(made, tables, loaded.info.synthetic)
    write_frame(by_text, found.by_text.round(4), loaded.info.synthetic)
