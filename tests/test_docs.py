"""The manual's commands, code and settings work as written, and the code keeps the layout that it describes."""

import ast
import io
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from helpers import ROOT, firstlang, read
from planted import essays
from setups import copy_of_the_project

from firstlang.settings import load_settings
from firstlang.systems.named import LEARNERS, STEPS, Systems

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
STAGES = [
    "corpus",
    "tagging",
    "annotation",
    "patterns",
    "selection",
    "learners",
    "systems",
    "linguistics",
    "evaluation",
    "report",
    "jobs",
    "commands",
    "api",
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(), re.MULTILINE | re.DOTALL)


def test_the_tutorial_and_the_pages_on_models_and_python(tmp_path):
    essays(0, writers=45, habit=0.9).drop(columns=["split", "fold"]).to_excel(tmp_path / "essays.xlsx", index=False)
    (tmp_path / "study.yaml").write_text(blocks("tutorial.md", "yaml")[0])
    (tmp_path / "new").mkdir()
    (tmp_path / "new/first.txt").write_text("We moreover think that the garden is good.")
    script = "".join([*blocks("tutorial.md", "sh"), *blocks("models.md", "sh")])
    script = script.replace("run --cores", "run --dry-run --cores")  # the demo's tests do the whole default run
    environment = os.environ | {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    for command in (["bash", "-ec", script], [sys.executable, "-c", "".join(blocks("python.md", "python"))]):
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr[-3000:]
    assert len(read(tmp_path / "predictions.csv")) == 90
    assert (tmp_path / "results/essays/tables/audit.md").exists()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_settings_are_valid_and_links_lead_somewhere(page):
    for block in blocks(page, "yaml"):
        settings = load_settings(yaml.safe_load(block))
        assert all(Systems(settings).get(name) for name in [*settings.systems, "stack"])
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    for source in re.findall(rf"`((?:{'|'.join(STAGES)})/\w+\.py)`", page.read_text()):
        assert (ROOT / "workflow/firstlang" / source).exists(), source


def test_an_annotator_is_added_as_the_manual_says(tmp_path, monkeypatch):
    library = copy_of_the_project(tmp_path / "project", monkeypatch)
    _, module, rows, *_ = blocks("extending.md", "python")
    (library / "annotation/vowels.py").write_text(module)
    for (name, table), row in zip(
        {"annotation/registry": "ANNOTATORS", "patterns/catalog": "PATTERNS"}.items(), rows.splitlines(), strict=True
    ):
        path = library / f"{name}.py"
        path.write_text(path.read_text().replace(f"\n{table} = {{", f"\n{table} = {{{row}"))
    corpus = essays(0, writers=30)
    corpus["text"] += corpus["l1"].map({"Alpha": " aaaaaa", "Beta": " iiiiii", "Gamma": " uuuuuu"}) * 2
    corpus.to_csv(tmp_path / "essays.csv", index=False)
    settings = ["--config", "corpus=essays.csv", "systems.mine={patterns: vowels, learner: stack}"]
    assert "% Counting vowels" in firstlang(tmp_path, "run", "results/essays/models/mine", *settings)
    found = read(io.StringIO(firstlang(tmp_path, "predict", "results/essays/models/mine", "essays.csv")))
    assert (found["predicted"] == corpus["l1"]).mean() > 0.9


def test_every_step_and_learner_is_documented():
    page = (ROOT / "docs/settings.md").read_text()
    assert not [name for name in (*STEPS, *LEARNERS) if f"`{name}`" not in page]


@pytest.mark.parametrize("stage", STAGES)
def test_no_stage_imports_from_a_later_one(stage):
    for path in (ROOT / "workflow/firstlang" / stage).rglob("*.py"):
        imports = [node.module for node in ast.walk(ast.parse(path.read_text())) if isinstance(node, ast.ImportFrom)]
        used = {module.split(".")[1] for module in imports if module.startswith("firstlang.")}
        assert not used & set(STAGES[STAGES.index(stage) + 1 :]), path


def test_training_a_system_on_raw_text_imports_no_tagger():
    code = "import sys, firstlang.jobs.training, firstlang.jobs.papers; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
