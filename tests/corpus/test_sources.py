"""The demo, downloads, and noticing that a corpus has changed."""

import re
import threading
from dataclasses import replace
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer

import corpus_layouts as layouts
import pandas as pd
import pytest
from corpus_layouts import essays, read

from firstlang.corpus import download
from firstlang.corpus.demo.generator import HABITS, write_demo
from firstlang.corpus.language import refuse_other_language
from firstlang.corpus.read import read_corpus
from firstlang.corpus.texts import context_for
from firstlang.errors import UserError


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    write_demo(folder)
    return read(folder)


def test_the_demo_is_seeded_synthetic_english(demo, tmp_path):
    write_demo(tmp_path)
    assert replace(read(tmp_path / "data/text").info, path="") == replace(demo.info, path="")
    assert (demo.info.synthetic, demo.info.paper, demo.info.notes) == (True, None, [])
    assert demo.table[["l1", "prompt", "proficiency", "split"]].nunique().tolist() == [11, 8, 3, 3]
    assert demo.table["text"].is_unique
    refuse_other_language(demo.table["text"], "en")


def test_prompts_and_levels_say_nothing_of_the_demos_l1s(demo):
    table = demo.table
    counts = pd.crosstab(table["l1"], [table["split"], table["prompt"], table["proficiency"]])
    assert len(counts.drop_duplicates()) == 1


@pytest.mark.parametrize(
    ("habit", "sign", "more"),
    [("dropped articles", r"\bthe\b", False), ("in for on", r"\bon\b", False), ("short sentences", "\n", True)],
)
def test_the_demos_habits_show_in_their_l1s(demo, habit, sign, more):
    rates = demo.table["text"].map(lambda text: len(re.findall(sign, text))).groupby(demo.table["l1"]).mean()
    ranked = rates.sort_values(ascending=not more).index
    assert set(ranked[: len(HABITS[habit].l1s)]) == set(HABITS[habit].l1s)


@pytest.mark.parametrize("suffix", layouts.TABLE_SUFFIXES)
def test_the_reader_records_the_files_that_a_table_leads_to(tmp_path, suffix):
    listing = layouts.listing_table(tmp_path / f"listing{suffix}", essays())
    context = context_for(layouts.settings(), labelled=True)
    read_corpus(listing, layouts.settings(), context)
    assert set(context.opened_files) == {str(listing), *map(str, tmp_path.glob("texts/*"))}


CONTENT = b"text,l1\n" + b"some words,A\n" * 1000


@pytest.fixture
def server(monkeypatch):
    """A mirror on this machine, whose answer a test can change."""

    class Mirror(BaseHTTPRequestHandler):
        status, body, requests = 200, CONTENT, 0

        def do_GET(self):
            Mirror.requests += 1
            self.send_response(self.status if self.path == "/PELIC_compiled.csv" else 404)
            self.send_header("Content-Length", str(len(CONTENT)))
            self.end_headers()
            self.wfile.write(self.body)

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Mirror) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("FIRSTLANG_MIRROR", f"http://127.0.0.1:{running.server_port}/")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setitem(
            download.KNOWN, "pelic", download.KNOWN["pelic"]._replace(sha256=sha256(CONTENT).hexdigest())
        )
        yield Mirror
        running.shutdown()


def test_a_download_shows_its_licence_and_is_repeated_only_if_damaged(server, tmp_path, capsys):
    path = download.fetch_corpus("pelic", tmp_path)
    assert (path, path.read_bytes()) == (download.cached_path("pelic", tmp_path), CONTENT)
    assert "CC BY-NC-ND" in capsys.readouterr().err
    download.fetch_corpus("pelic", tmp_path)
    assert server.requests == 1
    path.write_bytes(b"damaged")
    assert download.fetch_corpus("pelic", tmp_path).read_bytes() == CONTENT


@pytest.mark.parametrize(
    ("status", "body", "words"),
    [(200, CONTENT[:500], "IncompleteRead"), (200, CONTENT.upper(), "checksum"), (404, CONTENT, "404")],
    ids=["cut", "corrupt", "absent"],
)
def test_a_bad_download_leaves_nothing_behind(server, tmp_path, status, body, words):
    server.status, server.body = status, body
    with pytest.raises(UserError, match=words):
        download.fetch_corpus("pelic", tmp_path)
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    server.status, server.body = 200, CONTENT
    assert download.fetch_corpus("pelic", tmp_path).read_bytes() == CONTENT
