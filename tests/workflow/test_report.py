"""One default run on an awkward corpus: its report, its write-up, and that no personal detail leaves work/."""

import re
import zipfile
from pathlib import Path

import docx
import pandas as pd
import pytest
from corpus_layouts import table
from helpers import compile_latex, firstlang, opened, read
from planted import essays
from reports import check_report

import firstlang as library

SECRETS = ["olwen", "brisk", "tarquel", "vondrik", "nimbrel", "uni-ex", "myblog", "555-01"]
NAMES = {
    "Alpha": "Portuguese as it is spoken in the north-east of Brazil, and nearby",
    "Beta": "한국어",
    "Gamma": "</script><b>x_y&%$\\{",
}
SETTINGS = {"cross_validation": {"folds": 3}, "audit": {"mask": ["Nimbrel"]}}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    folder, rows = tmp_path_factory.mktemp("awkward"), essays(0, writers=45, habit=0.9).drop(columns=["split", "fold"])
    address = " ask Olwen Brisk at olwen.brisk@uni-ex.edu, www.myblog.org or 412-555-0199."
    rows.loc[rows["l1"] == "Alpha", "text"] = rows["text"].str[:-1] + address
    rows.loc[:3, "author"] = ["Tarquel Vondrik", "tarquel vondrik", "Nimbrel", "Tarquel Vondrik"]
    rows.loc[4, ["id", "text"]] = "Nimbrel's essay", ""
    table(folder / "essays/essays.csv", rows.replace({"l1": NAMES}).to_dict("records"))
    (folder / "essays/Tarquel Vondrik.pdf").touch()
    settings = [f"{name}={value}" for name, value in SETTINGS.items()]
    settings += ["markers={examples: true}", "systems={mine: {patterns: chars-6+n, learner: bayes}}"]
    firstlang(folder, "run", "--config", "corpus=essays", *settings)
    return folder / "results/essays"


def test_a_default_run_names_no_writer_and_no_address(results):
    assert "ask Xxx Xxx at Xxx" in (results / "tables/markers.csv").read_text()
    for path in results.rglob("*"):
        # left-out.csv is the key from ids to reasons, and a model holds only hashes.
        if path.is_file() and path.relative_to(results).parts[0] not in ("work", "left-out.csv", "models"):
            content = path.read_bytes() if path.suffix not in (".png", ".pdf") else b""
            content = zipfile.ZipFile(path).read("word/document.xml") if path.suffix == ".docx" else content
            content = re.sub(rb"base64,[^\"]*", b"", content).lower()
            assert not [secret for secret in SECRETS if secret.encode() in content], path


def test_the_report_works_with_warnings_and_odd_names(results, tmp_path):
    with opened(results / "report.html") as page:
        assert set(page.locator(".l1 summary h3").all_text_contents()) == set(NAMES.values())
        assert page.locator(".checks .warning").count() and page.locator(".example mark").count()
        assert page.locator("#table-corpus-left-out tbody tr").count() == 1
        check_report(page, results, tmp_path)


def test_the_report_reads_without_javascript(results):
    with opened(results / "report.html", java_script_enabled=False) as page:
        assert page.locator(".verdict").count() == 3 and not page.locator("button").count()
        assert page.locator("#table-by-l1").get_by_text("CSV", exact=True).is_visible()


def test_each_table_stands_alone_in_latex(results, tmp_path):
    assert "multiply defined" not in compile_latex(results / "tables", tmp_path)
    for path in (results / "tables").glob("*.tex"):
        caption, label = re.search(r"\\caption\{(.*)\}\\label\{(.*)\}", path.read_text()).groups()
        assert label == f"tab:{path.stem}" and len(caption) < 170
        assert not re.search(r"Table \d", re.sub(r"^(CUNI|Mangalore) Table \d+", "", caption))


def test_the_write_up_has_this_runs_figures_and_all_that_it_cites(results):
    methods, article = (results / "methods.md").read_text(), docx.Document(results / "article.docx")
    assert "has 89 texts in English" in methods and "3 seeded, stratified folds" in methods
    text, _, listed = methods.partition("## References")
    cited, entries = re.findall(r"[(,] ?(\d{4})\)", text), (results / "references.bib").read_text()
    assert sorted(cited) == sorted(re.findall(r"year = \{(\d+)", entries)) == sorted(re.findall(r"\((\d{4})\)", listed))
    assert {row.cells[0].text for row in article.tables[0].rows} == {"L1", "Total", *NAMES.values()}
    assert (len(article.tables), len(article.inline_shapes)) == (5, 3)
    best = read(results / "tables/scores.csv")["accuracy"].max()
    assert any(f"for {best:.1%} of 89 texts" in paragraph.text for paragraph in article.paragraphs)


@pytest.mark.parametrize("as_frame", [False, True])
def test_python_gives_the_workflows_tables(results, monkeypatch, as_frame):
    monkeypatch.chdir(results.parents[1])
    saved, corpus = library.tables(results), read("essays/essays.csv") if as_frame else Path("essays")
    for name, columns in (("measures", ["l1", "measure", "mean", "q"]), ("audit", ["check", "accuracy", "status"])):
        found = getattr(library, name)(corpus, **SETTINGS)[columns]
        pd.testing.assert_frame_equal(found, saved[name][columns], check_dtype=False, atol=1e-6)
    lines = library.search(corpus, '[lemma="moreover"]')
    assert len(lines) == read("essays/essays.csv")["text"].str.lower().str.count(r"\bmoreover\b").sum() > 0
    assert library.search(corpus, "moreover", rates=True)["matches"].sum() == len(lines)
    assert len(library.measures(corpus, by_text=True)) == 89


def test_a_mistake_in_a_dataframe_gets_the_readers_line():
    with pytest.raises(library.UserError, match=r"^The DataFrame has no column 'l1'"):
        library.measures(pd.DataFrame({"text": ["a b", "c d"], "language": ["Czech", None]}))
