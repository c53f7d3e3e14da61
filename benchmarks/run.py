"""Run each case beside its baseline, through the command that a user types, and rewrite its rows in the docs.

python benchmarks/run.py [CASE ...] [--seed N] [--synthetic FOLDER]

The cases on real text read PELIC and Dakshina from the folder in FIRSTLANG_CORPORA, and are skipped without it.
"""

import argparse
import os
import re
import shutil
import statistics
import tempfile
from pathlib import Path

import pandas as pd
import synthetic
from measure import Cost, measure

import firstlang

HERE = Path(__file__).resolve().parent
WORK, DOC = HERE / "work", HERE.parent / "docs/benchmarks.md"
CUNI_SYSTEMS = ["l+a", "l+p", "l+sp", "l+sp+a", "vote"]
SIZE = 12_100


class Benchmark:
    def __init__(self, scratch: Path, seed: int, given: Path | None) -> None:
        self.scratch, self.seed, self.given = scratch, seed, given

    def synthetic(self, texts: int = SIZE) -> Path:
        folder = self.given if self.given and texts == SIZE else WORK / f"synthetic-{texts}-{self.seed}"
        if not (folder / "table.csv").exists():
            synthetic.write(folder, texts, self.seed)
        return folder

    def with_folds(self, corpus: Path) -> Path:
        """Write a corpus as a table with our folds, so that a baseline uses the same ones."""
        table = firstlang.read_corpus(corpus, seed=self.seed)
        table.drop(columns="group").to_csv(self.scratch / "folded.csv", index=False)
        return self.scratch / "folded.csv"

    def ours(self, corpus: Path, *targets: str, cores: int = 1, asked: int = 0, fresh: bool = True) -> Cost:
        """Targets with a slash are files under results/NAME. A corpus's tags are given if they stand beside it."""
        if fresh:
            shutil.rmtree(self.scratch / "run", ignore_errors=True)
        tags = corpus.with_name("tagged.conllu")
        settings = [f"corpus={corpus}", "name=b", *([f"tagged={tags}"] if tags.exists() else [])]
        wanted = [f"results/b/{target}" if "/" in target else target for target in targets]
        command = ["-m", "firstlang", "run", *wanted, f"--cores={asked or cores}", "--config", *settings]
        return measure(self.scratch / "run", *command, cores=cores)

    def plain(self, script: str, *arguments: object) -> Cost:
        return measure(self.scratch / "plain", HERE / script, *arguments)

    def predictions(self, system: str, evaluation: str) -> pd.DataFrame:
        return pd.read_csv(self.scratch / f"run/results/b/predictions/{system}/{evaluation}.csv", index_col="id")


def real(name: str) -> Path | None:
    folder = os.environ.get("FIRSTLANG_CORPORA")
    return next(Path(folder).resolve().glob(name), None) if folder else None


def row(case: str, result: str, cost: Cost) -> None:
    """Put the result in the docs' row for this case, whose target stays as it is."""
    cells = f"{result} | {cost.cpu:.1f} | {cost.wall:.1f} | {cost.gibibytes:.1f} |"
    print(f"{case}: {cells}", flush=True)
    page, found = re.subn(rf"(?m)^(\| {re.escape(case)} \|[^|]*\|).*", lambda row: f"{row[1]} {cells}", DOC.read_text())
    assert found == 1, case
    DOC.write_text(page)


def faster(ours: Cost, baseline: Cost) -> str:
    return f"{baseline.cpu / ours.cpu:.{1 if baseline.cpu > 2 * ours.cpu else 2}f}× (baseline {baseline.cpu:.0f} s)"


def cuni(bench: Benchmark) -> None:
    folder = bench.synthetic()
    baseline = bench.plain("plain_cuni.py", folder / "table.csv", folder / "tagged.conllu", "plain.csv")
    expected = pd.read_csv(bench.scratch / "plain/plain.csv", index_col="id")
    ours = bench.ours(folder / "table.csv", "predictions/vote/test.csv")
    equal = min(expected[s].eq(bench.predictions(s, "test")["predicted"]).mean() for s in CUNI_SYSTEMS)
    row("five CUNI systems, `test`", f"{faster(ours, baseline)}, at least {equal:.1%} equal", ours)
    ours = bench.ours(folder / "table.csv", "cuni")
    row("`cuni`, every table", faster(ours, baseline), ours)


def tagging(bench: Benchmark) -> None:
    if corpus := real("pelic/*.csv"):
        ours = bench.ours(corpus, "work/corpus/annotations/tags.npz")
        row("tagging PELIC", faster(ours, bench.plain("plain_stanza.py", corpus)), ours)


def _stack(bench: Benchmark, corpus: Path, case: str) -> None:
    from sklearn.metrics import f1_score

    table = bench.with_folds(corpus)
    baseline, ours = (
        bench.plain("plain_sklearn.py", "word-char-svm", table),
        bench.ours(table, "predictions/stack/cv.csv"),
    )
    found = bench.predictions("stack", "cv")
    lead = f1_score(found["l1"], found["predicted"], average="macro") - float(baseline.output.split()[-1])
    row(case, f"{faster(ours, baseline)}, macro-F1 {100 * lead:+.1f}", ours)


def stack_pelic(bench: Benchmark) -> None:
    if corpus := real("pelic/*.csv"):
        _stack(bench, corpus, "`stack`, 10 folds, PELIC")


def stack(bench: Benchmark) -> None:
    _stack(bench, bench.synthetic() / "table.csv", "`stack`, 10 folds")


def mangalore(bench: Benchmark) -> None:
    if corpus := real("dakshina/*.[ct]sv*"):
        table = bench.with_folds(corpus)
        baseline, ours = bench.plain("plain_sklearn.py", "mangalore", table), bench.ours(table, "mangalore")
        row("`mangalore`, Dakshina", faster(ours, baseline), ours)


def scale(bench: Benchmark) -> None:
    for system in ("vote", "stack"):
        usual, large = (
            bench.ours(bench.synthetic(n) / "table.csv", f"predictions/{system}/test.csv") for n in (SIZE, 10 * SIZE)
        )
        row(f"`{system}`, `test`, 121,000 texts", f"{large.cpu / usual.cpu:.1f}× the CPU of 12,100", large)


def shapes(bench: Benchmark) -> None:
    """The same million words, cut up in other ways."""
    costs = []
    for texts, length, l1s in ((3025, 348, 11), (60_500, 17, 11), (121, 8700, 11), (3025, 348, 50)):
        synthetic.write(bench.scratch / "corpus", texts, bench.seed, length, l1s)
        costs.append(
            bench.ours(bench.scratch / "corpus/table.csv", "predictions/vote/test.csv", "predictions/stack/test.csv")
        )
    for name, cost in zip(("60,500 short texts", "121 long texts", "50 L1s"), costs[1:], strict=True):
        row(f"`vote` and `stack`, {name}", f"{cost.cpu / costs[0].cpu:.1f}× the CPU", cost)


def cores(bench: Benchmark) -> None:
    cases = {"five CUNI systems": (bench.synthetic() / "table.csv", "predictions/vote/test.csv")}
    cases["the demo"] = (Path("demo"), "all")
    if corpus := real("pelic/*.csv"):
        cases["`stack`, 10 folds, PELIC"] = (corpus, "predictions/stack/cv.csv")
    for name, case in cases.items():
        one, two = (bench.ours(*case, cores=n) for n in (1, 2))
        row(f"two cores: {name}", f"{one.wall / two.wall:.2f}×", two)
        if name == "five CUNI systems":
            eight = bench.ours(*case, cores=2, asked=8)
            row("`--cores 8` on two cores", f"{eight.wall / two.wall:.2f}× the time of `--cores 2`", eight)


def idle(bench: Benchmark) -> None:
    """Snakemake's --touch cannot stand in for a run, so the idle run follows a real one."""
    corpus, target = bench.synthetic() / "ldc", "predictions/vote/test.csv"
    (bench.scratch / "empty").mkdir()
    (bench.scratch / "empty/Snakefile").write_text("rule all:\n    input: []\n")
    bench.ours(corpus, target, cores=2)
    for case, targets in (("nothing to do, five CUNI systems", [target]), ("`--dry-run` of everything", ["--dry-run"])):
        pairs = [
            (
                bench.ours(corpus, *targets, fresh=False),
                measure(bench.scratch / "empty", "-m", "snakemake", "--cores=1"),
            )
            for _ in range(5)
        ]
        row(
            case,
            f"{statistics.median(ours.cpu / empty.cpu for ours, empty in pairs):.1f}× the CPU of an empty Snakefile",
            pairs[-1][0],
        )


def predict(bench: Benchmark) -> None:
    table, folder = bench.synthetic() / "table.csv", bench.scratch / "run"
    bench.ours(table, "models/stack")
    (folder / "one.txt").write_text(pd.read_csv(table, nrows=1)["text"][0])
    one, bulk = (
        measure(folder, "-m", "firstlang", "predict", "results/b/models/stack", texts) for texts in ("one.txt", table)
    )
    row("`predict`, one text", f"{one.wall:.1f} s", one)
    row("`predict`, in bulk", f"{SIZE / bulk.wall:,.0f} essays a second", bulk)


CASES = {
    case.__name__: case for case in (cuni, tagging, stack_pelic, stack, mangalore, scale, shapes, cores, idle, predict)
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; by default all")
    parser.add_argument("--seed", type=int, default=0, help="of the synthetic corpus and the folds")
    parser.add_argument(
        "--synthetic", type=lambda path: Path(path).resolve(), help="with another table.csv and tagged.conllu"
    )
    options = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    for chosen in [CASES[name] for name in options.cases or CASES]:
        with tempfile.TemporaryDirectory(dir=WORK) as scratch:
            chosen(Benchmark(Path(scratch), options.seed, options.synthetic))
