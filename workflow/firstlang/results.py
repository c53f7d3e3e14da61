"""Where everything stands under results/NAME. Only the rules ask here: a job is handed its files."""

from dataclasses import dataclass
from pathlib import Path

from firstlang.corpus.info import CorpusFiles

OWN_CORPUS = "corpus"  # as opposed to transfer/NAME


@dataclass(frozen=True)
class Results:
    root: Path

    # What people read. A table or a figure also has a form in work/, from which the report is made.

    def page(self, name: str) -> Path:
        return self.root / f"{name}.html"

    def tables(self, *names: str) -> list[Path]:
        forms = [self.root / "tables" / f"{name}.{form}" for name in names for form in ("csv", "md", "tex")]
        return forms + self.tables_for_pages(*names)

    def tables_for_pages(self, *names: str) -> list[Path]:
        return [self.work / "tables" / f"{name}.json" for name in names]

    def figures(self, *names: str) -> list[Path]:
        forms = [self.root / "figures" / f"{name}.{form}" for name in names for form in ("pdf", "png")]
        return forms + self.figures_for_pages(*names)

    def figures_for_pages(self, *names: str) -> list[Path]:
        return [self.work / "figures" / f"{name}.svg" for name in names]

    def predictions_csv(self, system: str, evaluation: str) -> Path:
        return self.root / "predictions" / system / f"{evaluation}.csv"

    def transfer_csv(self, system: str, other: str) -> Path:
        return self.root / "transfer" / other / f"{system}.csv"

    def submission(self, system: str) -> Path:
        return self.root / "submissions" / f"{system}.txt"

    def feature_list(self, system: str) -> Path:
        return self.root / "features" / f"{system}.csv"

    def model(self, system: str) -> Path:
        return self.root / "models" / system

    @property
    def figures_by_l1(self) -> list[Path]:
        return [self.root / "figures" / "by-l1", self.work / "figures" / "by-l1"]

    @property
    def measures(self) -> Path:
        return self.root / "measures.csv"

    @property
    def left_out(self) -> Path:
        return self.root / "left-out.csv"

    @property
    def demo(self) -> Path:
        return self.root / "corpus"

    # What is known of the jobs.

    @property
    def timings(self) -> Path:
        return self.root / "timings.csv"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    @property
    def records(self) -> Path:
        return self.root / "records"

    @property
    def outdated(self) -> Path:
        return self.root / "outdated"

    # What passes between stages. Only this may hold the texts, or anything that names a writer.

    @property
    def work(self) -> Path:
        return self.root / "work"

    @property
    def errors(self) -> Path:
        return self.work / "errors"

    @property
    def sources(self) -> Path:
        return self.work / "sources"

    @property
    def download(self) -> Path:
        return self.work / "download.json"

    def corpus(self, corpus: str = OWN_CORPUS) -> CorpusFiles:
        return CorpusFiles(*(self.work / corpus / name for name in ("texts.parquet", "left-out.parquet", "info.json")))

    @property
    def design(self) -> Path:
        return self.work / "design.npz"

    def annotator(self, annotator: str) -> Path:
        return self.work / "annotators" / f"{annotator}.json"

    def shard(self, annotator: str, shard: int | str, corpus: str = OWN_CORPUS) -> Path:
        return self.work / corpus / "shards" / annotator / f"{shard}.done"

    def annotations(self, annotator: str, corpus: str = OWN_CORPUS) -> Path:
        return self.work / corpus / "annotations" / f"{annotator}.npz"

    def cache(self, corpus: str = "") -> Path:
        return self.work / "cache" / corpus

    def features(self, pattern: str) -> Path:
        return self.work / "features" / f"{pattern}.parquet"

    def filtered(self, pattern: str, evaluation: str) -> Path:
        return self.work / "filtered" / evaluation / f"{pattern}.parquet"

    def selectors(self, pattern: str, evaluation: str) -> Path:
        return self.work / "selectors" / evaluation / f"{pattern}.npz"

    def predictions(self, system: str, evaluation: str) -> Path:
        return self.work / "predictions" / system / f"{evaluation}.npz"

    def variant(self, name: str) -> Path:
        return self.work / "variants" / name / "cv-train.npz"

    def fitted(self, system: str) -> Path:
        return self.work / "fitted" / f"{system}.npz"

    @property
    def familiarity(self) -> Path:
        return self.work / "familiarity.npz"

    @property
    def checked_columns(self) -> Path:
        return self.work / "audit-columns.done"

    def audit(self, system: str, check: str) -> Path:
        return self.work / "audit" / system / f"{check}.json"

    def match(self, other: str) -> Path:
        return self.work / "matches" / f"{other}.npz"

    def transferred(self, system: str, other: str) -> Path:
        return self.work / "transferred" / system / f"{other}.npz"
