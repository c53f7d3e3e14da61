"""The wheel holds the whole product, and works away from the checkout."""

import re
import sys
import tomllib
import zipfile
from importlib.metadata import packages_distributions

import pytest
from helpers import ROOT, read
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from setups import Installed, small_corpus

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
USED_INDIRECTLY = {"snakemake-executor-plugin-slurm"}


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    return Installed(tmp_path_factory.mktemp("installed"))


def test_the_wheel_holds_the_library_the_tagger_the_rules_and_the_profiles(installed):
    def files(folder, pattern="**/*"):
        found = (path for path in folder.glob(pattern) if path.is_file() and "__pycache__" not in path.parts)
        return {path.relative_to(folder).as_posix() for path in found}

    bundled = ("Snakefile", "config.yaml", "profiles/*/*", "workflow/Snakefile", "workflow/rules/*")
    expected = files(ROOT / "workflow/firstlang") | {f"bundled/{name}" for p in bundled for name in files(ROOT, p)}
    with zipfile.ZipFile(installed.wheel) as wheel:
        names = {name.removeprefix("firstlang/") for name in wheel.namelist() if ".dist-info/" not in name}
    assert names == expected | {"snakemake_logger_plugin_firstlang/__init__.py"}
    assert any(name.startswith("tagging/compact/en/pos/") for name in names)


def test_check_run_and_predict_work_in_any_folder(installed, tmp_path):
    small_corpus(tmp_path / "essays.csv")
    small_corpus(tmp_path / "new.csv", seed=1)
    assert "Czech" in installed.firstlang(tmp_path, "check", "essays.csv")
    model = "results/essays/models/unigram-svm"
    output = installed.firstlang(tmp_path, "run", model, "--config", "corpus=essays.csv")
    assert str(installed.site / "firstlang/bundled") in output
    installed.firstlang(tmp_path, "predict", model, "new.csv", "-o", "labels.csv")
    labels = read(tmp_path / "labels.csv")
    assert (labels["predicted"] == labels["id"].str.partition("-")[0]).mean() > 0.7


def test_help_imports_none_of_the_dependencies(installed, tmp_path):
    output = installed.firstlang(tmp_path, "--help", PYTHONPROFILEIMPORTTIME="1")
    assert "usage: firstlang" in output
    ours = output[output.index("| site\n") :]
    imported = set(re.findall(r"^import time:.*\| +(\w+)", ours, re.MULTILINE))
    assert imported - sys.stdlib_module_names == {"firstlang"}


def test_the_dependencies_are_what_the_code_imports():
    sources = [*ROOT.glob("workflow/firstlang/**/*.py"), *ROOT.glob("workflow/rules/*.smk")]
    imports = re.compile(r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )", re.MULTILINE)
    modules = {"".join(found) for path in sources for found in imports.findall(path.read_text("utf-8"))}
    owners = packages_distributions()
    used = {canonicalize_name(owners[name][0]) for name in modules - sys.stdlib_module_names - {"firstlang"}}
    declared = PROJECT["dependencies"]
    assert {canonicalize_name(Requirement(line).name) for line in declared} == used | USED_INDIRECTLY


def test_the_lock_satisfies_every_requirement():
    pins = dict(re.findall(r"^(\S+)==(\S+)$", (ROOT / "requirements.lock").read_text(), re.MULTILINE))
    for lines in (PROJECT["dependencies"], *PROJECT["optional-dependencies"].values()):
        for wanted in map(Requirement, lines):
            assert wanted.name == "firstlang" or pins[canonicalize_name(wanted.name)] in wanted.specifier
