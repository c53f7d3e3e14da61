"""Run each case beside its baseline, through the command that a user types, and rewrite its rows in the docs.

python benchmarks/run.py [CASE ...] [--seeds N ...] [--synthetic FOLDER]

The cases on real text read PELIC and Dakshina from the folder in FIRSTLANG_CORPORA, and are skipped without it.
"""

import argparse
import json
import statistics
import tempfile
from functools import cache
from pathlib import Path

import pandas as pd
import synthetic
from bench import SIZE, WORK, Benchmark, faster, real, release, row
from measure import measure
from sklearn.metrics import f1_score

CUNI_SYSTEMS = ["l+a", "l+p", "l+sp", "l+sp+a", "vote"]
PELIC, DAKSHINA = real("pelic/*.csv"), real("dakshina/*.[ct]sv*")


def _default_run(bench: Benchmark, name: str, corpus: Path, **options) -> None:
    before, disk_before = bench.released(corpus, **options), bench.megabytes()
    now, disk = bench.ours(corpus, **options), bench.megabytes()
    shares = f"{now.cpu / before.cpu:.2f} of 0.1.0's CPU ({before.cpu:.0f} s), and {disk / disk_before:.2f} of its disk"
    row(f"default run, {name}", f"{shares} ({disk_before:,.0f} MB); longest chain {_chain(bench.results):.0%}", now)


def _chain(results: Path) -> float:
    """Return the longest chain of jobs as a share of all the jobs' CPU time."""
    seconds = {
        f"{job.rule}/{job.job}.json": job.cpu_seconds for job in pd.read_csv(results / "timings.csv").itertuples()
    }
    records = {name: json.loads((results / "records" / name).read_text()) for name in seconds}
    makers = {output: name for name, record in records.items() for output in record["outputs"]}

    @cache
    def until(name: str) -> float:
        return seconds[name] + max((until(makers[path]) for path in records[name]["inputs"]), default=0)

    return max(map(until, seconds)) / sum(seconds.values())


def default(bench: Benchmark) -> None:
    _default_run(bench, f"12,100 texts, seed {bench.seed}", bench.synthetic() / "table.csv")


def default_pelic(bench: Benchmark) -> None:
    if PELIC:
        _default_run(bench, "PELIC from raw text", PELIC)
        pd.read_csv(PELIC).sample(300, random_state=0).to_csv(bench.scratch / "few.csv", index=False)
        _default_run(bench, "300 of PELIC's texts", bench.scratch / "few.csv")


def default_dakshina(bench: Benchmark) -> None:
    if DAKSHINA:
        _default_run(bench, "Dakshina, no tagger", DAKSHINA, settings=["tagger={source: none}"])


def cuni(bench: Benchmark) -> None:
    folder = bench.synthetic()
    baseline = bench.plain("plain_cuni.py", folder / "table.csv", folder / "tagged.conllu", "plain.csv")
    expected = pd.read_csv(bench.scratch / "plain/plain.csv", index_col="id")
    ours = bench.ours(folder / "table.csv", "predictions/vote/test.csv")
    equal = min(expected[s].eq(bench.predictions(s, "test")["predicted"]).mean() for s in CUNI_SYSTEMS)
    row(f"five CUNI systems, `test`, seed {bench.seed}", f"{faster(ours, baseline)}, {equal:.1%} or more equal", ours)


def tagging(bench: Benchmark) -> None:
    if PELIC:
        ours = bench.ours(PELIC, "work/corpus/annotations/tags.npz")
        row("tagging PELIC, against Stanza on each text", faster(ours, bench.plain("plain_stanza.py", PELIC)), ours)
        trees = bench.ours(PELIC, "work/corpus/annotations/trees.npz", fresh=False)
        row("parsing PELIC", f"{trees.cpu / ours.cpu:.1f}× the CPU of tagging", trees)


def stack(bench: Benchmark) -> None:
    if PELIC:
        table = bench.with_folds(PELIC)
        baseline = bench.plain("plain_sklearn.py", "word-char-svm", table)
        ours, found = bench.ours(table, "predictions/stack/cv.csv"), bench.predictions("stack", "cv")
        lead = f1_score(found["l1"], found["predicted"], average="macro") - float(baseline.output.split()[-1])
        row(
            "`stack`, 10 folds, PELIC, against the best SVM",
            f"{faster(ours, baseline)}, macro-F1 {100 * lead:+.1f}",
            ours,
        )


def encoder(bench: Benchmark) -> None:
    if PELIC:
        folder, costs = bench.scratch / "texts", []
        folder.mkdir()
        texts = pd.read_csv(PELIC)["text"].sample(120, random_state=0).tolist()
        (folder / "texts.json").write_text(json.dumps(texts))
        for library in (release(), None):
            costs.append(
                measure(folder, Path(__file__).with_name("encoding.py").resolve(), "texts.json", library=library)
            )
        before, now = (float(cost.output.split()[-1]) for cost in costs)
        row(
            "the encoder, 120 of PELIC's texts", f"{now:,.0f} words a CPU second, {now / before:.1f}× 0.1.0's", costs[1]
        )


def mangalore(bench: Benchmark) -> None:
    if DAKSHINA:
        table = bench.with_folds(DAKSHINA)
        baseline, ours = bench.plain("plain_sklearn.py", "mangalore", table), bench.ours(table, "mangalore")
        found = bench.predictions("mangalore-ensemble", "cv")
        lead = f1_score(found["l1"], found["predicted"], average="macro") - float(baseline.output.split()[-1])
        row("`mangalore`, Dakshina", f"{faster(ours, baseline)}, macro-F1 {100 * lead:+.1f}", ours)


def scale(bench: Benchmark) -> None:
    targets = {"`stack`": "predictions/stack/test.csv", "`vote`": "predictions/vote/test.csv", "`markers`": "markers"}
    for name, target in targets.items():
        usual, large = (bench.ours(bench.synthetic(n) / "table.csv", target) for n in (SIZE, 10 * SIZE))
        growth = f"{large.cpu / usual.cpu:.1f}× the CPU of 12,100 ({usual.cpu:.0f} s)"
        row(f"{name}, 121,000 texts, seed {bench.seed}", growth, large)


def shapes(bench: Benchmark) -> None:
    """The same million words, cut up in other ways."""
    costs, targets = [], ("predictions/vote/test.csv", "predictions/stack/test.csv")
    for texts, length, l1s in ((3025, 348, 11), (60_500, 17, 11), (121, 8700, 11), (3025, 348, 50)):
        synthetic.write(bench.scratch / "corpus", texts, bench.seed, length, l1s)
        costs.append(bench.ours(bench.scratch / "corpus/table.csv", *targets))
    for name, cost in zip(("60,500 short texts", "121 long texts", "50 L1s"), costs[1:], strict=True):
        row(
            f"`vote` and `stack`, {name}",
            f"{cost.cpu / costs[0].cpu:.1f}× the CPU of 3,025 essays with as many words",
            cost,
        )


def cores(bench: Benchmark) -> None:
    before = bench.released(Path("demo"), cores=2)
    for name, corpus in {"the demo": Path("demo"), "PELIC": PELIC}.items():
        if corpus:
            one, two = (bench.ours(corpus, cores=n) for n in (1, 2))
            since = f", in {two.wall / before.wall:.2f} of 0.1.0's time" * (name == "the demo")
            row(f"default run on two cores, {name}", f"{one.wall / two.wall:.2f}× as fast as on one{since}", two)


def idle(bench: Benchmark) -> None:
    """Snakemake's --touch cannot stand in for a run, so the idle run follows a real one."""
    corpus, target, empty = bench.synthetic() / "ldc", "predictions/vote/test.csv", bench.scratch / "empty"
    empty.mkdir()
    (empty / "Snakefile").write_text("rule all:\n    input: []\n")
    bench.ours(corpus, target)
    for case, own in (("nothing to do, five CUNI systems", target), ("`--dry-run` of everything", "--dry-run")):
        pairs = [(bench.ours(corpus, own, fresh=False), measure(empty, "-m", "snakemake", "-c1")) for _ in range(5)]
        ratio = statistics.median(ours.cpu / bare.cpu for ours, bare in pairs)
        row(case, f"{ratio:.1f}× the CPU of an empty Snakefile", pairs[-1][0])


def commands(bench: Benchmark) -> None:
    """Each command and Python call on 300 texts and on 12,100, after a run has read the corpus and its tags."""
    costs: dict[str, list] = {}
    for size in (300, SIZE):
        table, model = bench.synthetic(size) / "table.csv", "results/b/models/stack"
        bench.ours(table, "models/stack", "work/corpus/annotations/tags.npz")
        known = {"name": "b", "tagged": str(table.with_name("tagged.conllu"))}
        settings = ["--config", *(f"{key}={value}" for key, value in known.items())]
        typed = {
            "predict": ["predict", model, table],
            "predict --by-author": ["predict", model, table, "--by-author", "--config", "author_column=id"],
            "predict --format html": ["predict", model, table, "--format", "html", "-o", "page.html"],
            "search": ["search", table, '[pos="ADJ"] [pos="NOUN"]', *settings],
        }
        for name, arguments in typed.items():
            costs.setdefault(f"`firstlang {name}`", []).append(bench.command(*arguments))
        for call, query in {"search": ["word:the"], "measures": [], "audit": []}.items():
            code = f"import firstlang; firstlang.{call}(*{[str(table), *query]}, **{known})"
            costs.setdefault(f"`firstlang.{call}`", []).append(measure(bench.scratch / "run", "-c", code))
    for name, (small, large) in costs.items():
        row(f"{name}, 12,100 texts", f"{small.cpu:.1f} s for 300 texts", large)


SEEDED = (default, cuni, scale)  # the others run on the first seed alone
OTHERS = (default_pelic, default_dakshina, cores, stack, encoder, mangalore, tagging, shapes, commands, idle)
CASES = {case.__name__: case for case in (*SEEDED, *OTHERS)}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=f"any of {', '.join(CASES)}; by default all")
    parser.add_argument("--seeds", type=int, nargs="+", default=[0, 1], help="of the synthetic corpus")
    parser.add_argument(
        "--synthetic", type=lambda path: Path(path).resolve(), help="with another table.csv and tagged.conllu"
    )
    options = parser.parse_args()
    WORK.mkdir(exist_ok=True)
    for chosen in [CASES[name] for name in options.cases or CASES]:
        for seed in options.seeds if chosen in SEEDED else options.seeds[:1]:
            with tempfile.TemporaryDirectory(dir=WORK) as scratch:
                chosen(Benchmark(Path(scratch), seed, options.synthetic))
