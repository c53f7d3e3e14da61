"""Run the commands that a user types, and build small inputs."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from firstlang.tagging.tokens import Tokens

ROOT = Path(__file__).parents[1]


def command(folder, *arguments, ok=True, **options):
    """Return the finished process, with both of its outputs in `stdout` unless `stderr` is given."""
    options = {"stderr": subprocess.STDOUT, **options}
    done = subprocess.run(
        [sys.executable, "-m", *map(str, arguments)], cwd=folder, stdout=subprocess.PIPE, text=True, **options
    )
    assert (done.returncode == 0) == ok, done.stdout[-4000:]
    return done


def snakemake(folder, *arguments, cores=8, ok=True, root=ROOT, **options):
    return command(folder, "snakemake", "-s", root / "Snakefile", f"-c{cores}", *arguments, ok=ok, **options).stdout


def firstlang(folder, *arguments, ok=True, **options):
    return command(folder, "firstlang", *arguments, ok=ok, **options).stdout


def rules_to_run(folder, *arguments, **options):
    return set(re.findall(r"^(?:local)?rule (\w+):", snakemake(folder, "-n", *arguments, **options), re.MULTILINE))


def read(source):
    return pd.read_csv(source, keep_default_na=False, na_values=[""], dtype={"id": str, "fold": str})


def tokens_of(texts):
    """Each text is a list of sentences, and each sentence a string of form/lemma/UPOS/XPOS[/FEATS]."""
    sentences = [sentence.split() for text in texts for sentence in text]
    lines = ["\t".join([*word.split("/"), "_"][:5]) for sentence in sentences for word in sentence]
    inventory, words = np.unique(np.array(lines, str), return_inverse=True)
    lengths = [np.array(list(map(len, parts)), int) for parts in (sentences, texts)]
    return Tokens("\n".join(inventory), words, *lengths)


def compile_latex(tables, scratch):
    """Put every table in one document with no packages, and return pdfLaTeX's log."""
    if not shutil.which("pdflatex"):
        pytest.skip("pdflatex is not installed")
    body = "\n\\clearpage\n".join(path.read_text() for path in sorted(tables.glob("*.tex")))
    (scratch / "all.tex").write_text(f"\\documentclass{{article}}\\begin{{document}}\n{body}\\end{{document}}\n")
    done = subprocess.run(["pdflatex", "-halt-on-error", "all.tex"], cwd=scratch, capture_output=True, input=b"")
    log = done.stdout.decode(errors="replace")
    assert done.returncode == 0, log[-2000:]
    return log


@contextmanager
def opened(path, **options):
    """Yield a page in headless Chromium, and check afterwards that it logged nothing and fetched nothing."""
    from playwright.sync_api import sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page, requests, complaints = browser.new_page(viewport={"width": 1280, "height": 800}, **options), [], []
        page.on("request", lambda request: requests.append(request.url))
        for event in ("console", "pageerror", "dialog"):
            page.on(event, lambda complaint: complaints.append(complaint))
        page.goto(path.as_uri())
        yield page
        browser.close()
    assert [url for url in requests if not url.startswith("data:")] == [path.as_uri()]
    assert not complaints
