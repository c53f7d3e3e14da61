"""Where everything stands under results/NAME. Rules and jobs both ask here, so the two cannot disagree."""

from dataclasses import dataclass
from pathlib import Path

EXPERIMENTS = ("selection", "learners", "svm-grid", "forest-grid", "thresholds", "learning-curve")


def numbered(paper: str, numbers: list[int]) -> list[str]:
    return [f"{paper}-{number:02}" for number in numbers]


CUNI_TABLES = numbered("cuni", [*range(2, 13)])
MANGALORE_TABLES = numbered("mangalore", [1, 2, 3, 4])
SCORE_TABLES = ["scores", "comparisons", "complementarity", "breakdown"]
STACK_TABLES = ["stack", "stack-views"]


@dataclass(frozen=True)
class Results:
    root: Path

    # What people read.

    def page(self, name: str) -> Path:
        return self.root / f"{name}.html"

    def table(self, name: str) -> dict[str, Path]:
        forms = {form: self.root / "tables" / f"{name}.{form}" for form in ("csv", "md", "tex")}
        return forms | {"json": self.work / "tables" / f"{name}.json"}

    def figure(self, name: str) -> dict[str, Path]:
        forms = {form: self.root / "figures" / f"{name}.{form}" for form in ("pdf", "png")}
        return forms | {"svg": self.work / "figures" / f"{name}.svg"}

    def predictions_csv(self, system: str, evaluation: str) -> Path:
        return self.root / "predictions" / system / f"{evaluation}.csv"

    def submission(self, system: str) -> Path:
        return self.root / "submissions" / f"{system}.txt"

    def feature_list(self, system: str) -> Path:
        return self.root / "features" / f"{system}.csv"

    def model(self, system: str) -> Path:
        return self.root / "models" / system

    @property
    def left_out(self) -> Path:
        return self.root / "left-out.csv"

    @property
    def timings(self) -> Path:
        return self.root / "timings.csv"

    @property
    def logs(self) -> Path:
        return self.root / "logs"

    # What passes between stages.

    @property
    def work(self) -> Path:
        return self.root / "work"

    @property
    def demo(self) -> Path:
        return self.root / "corpus"

    @property
    def corpus(self) -> Path:
        return self.work / "corpus"

    def other_corpus(self, name: str) -> Path:
        return self.work / "transfer" / name

    def note(self, name: str) -> Path:
        """A small JSON record, such as where the tagger is."""
        return self.work / f"{name}.json"

    @property
    def design(self) -> Path:
        return self.work / "design.npz"

    def shard(self, source: str, number: int | str) -> Path:
        return self.work / source / f"shard-{number}.npz"

    def annotations(self, source: str) -> Path:
        """The whole corpus's "tags", or its output from the "encoder"."""
        return self.work / source / "all.npz"

    def cache(self, source: str, version: str) -> Path:
        return self.work / source / "cache" / version

    def features(self, pattern: str) -> Path:
        return self.work / "features" / f"{pattern}.npz"

    def filtered(self, pattern: str, evaluation: str) -> dict[str, Path]:
        """Each fold's selector, and the features that any of them keeps."""
        folder = self.work / "filtered" / pattern / evaluation
        return {"selectors": folder / "selectors.npz", "features": folder / "features.npz"}

    def predictions(self, system: str, evaluation: str) -> Path:
        return self.work / "predictions" / system / f"{evaluation}.npz"

    def variant(self, name: str) -> Path:
        return self.work / "variants" / f"{name}.npz"

    def fitted(self, system: str) -> Path:
        return self.work / "fitted" / system / "system.npz"

    def audit(self, system: str) -> Path:
        return self.work / "audit" / f"{system}.json"

    def transferred(self, other: str, system: str) -> dict[str, Path]:
        return {
            "csv": self.root / "transfer" / other / f"{system}.csv",
            "npz": self.other_corpus(other) / "predictions" / f"{system}.npz",
        }


def corpus_files(folder: Path) -> list[Path]:
    return [folder / name for name in ("texts.parquet", "left-out.parquet", "about.json")]
