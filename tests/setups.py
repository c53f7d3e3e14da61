"""An installed copy of the package, and a corpus small enough to run many times."""

import os
import shutil
import subprocess
from random import Random

from corpus_layouts import table
from helpers import ROOT, command

SUBJECTS = ["student", "teacher", "doctor", "farmer", "child", "driver", "singer", "neighbour"]
VERBS = ["likes", "finds", "needs", "sells", "paints", "wants"]
THINGS = ["house", "book", "garden", "bicycle", "table", "picture", "boat", "coat"]


class Installed:
    """The wheel, installed in `folder` beside the dependencies of the environment that runs the tests."""

    def __init__(self, folder):
        command(ROOT, "hatchling", "build", "--target", "wheel", "--directory", folder)
        [self.wheel], self.site = folder.glob("*.whl"), folder / "site"
        command(folder, "pip", "install", "--no-deps", "--no-index", "--target", self.site, self.wheel)

    def firstlang(self, folder, *arguments, ok=True, **variables):
        done = subprocess.run(
            [self.site / "bin" / "firstlang", *map(str, arguments)],
            cwd=folder,
            env={**os.environ, "PYTHONPATH": str(self.site), **variables},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
        )
        assert (done.returncode == 0) == ok, done.stdout[-6000:]
        return done.stdout


def small_essays(l1s=("Czech", "Dutch"), seed=0):
    """Writers of the first L1 mostly drop an article."""
    random = Random(seed)

    def sentence(l1):
        article = "" if random.random() < (0.7 if l1 == l1s[0] else 0.2) else "the "
        return f"The {random.choice(SUBJECTS)} {random.choice(VERBS)} {article}{random.choice(THINGS)} in our town."

    return [
        {"id": f"{l1}-{number}", "l1": l1, "text": " ".join(sentence(l1) for _ in range(6))}
        for l1 in l1s
        for number in range(20)
    ]


def small_corpus(path, **options):
    return table(path, small_essays(**options))


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def copy_of_the_project(folder, monkeypatch):
    """Have commands run from a copy that a test may edit, and return its library."""
    for name in ("workflow", "profiles"):
        shutil.copytree(ROOT / name, folder / name)
    for name in ("Snakefile", "config.yaml"):
        shutil.copy(ROOT / name, folder)
    monkeypatch.setenv("PYTHONPATH", str(folder / "workflow"))
    return folder / "workflow/firstlang"
