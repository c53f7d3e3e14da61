"""`firstlang run --config corpus=pelic`, against a mirror on this machine."""

import threading
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from importlib.util import cache_from_source
from pathlib import Path

import pandas as pd
import pytest
from corpus_layouts import table
from setups import Installed, contents, small_essays

from firstlang.corpus.download import KNOWN

RUN = ["run", "results/pelic/left-out.csv", "--config", "corpus=pelic"]


@pytest.fixture
def pelic(tmp_path):
    rows = [
        {"answer_id": n, "anon_id": f"w{n}", "L1": row["l1"], "level_id": 3, "question_id": 1, "text": row["text"]}
        for n, row in enumerate(small_essays())
    ]
    return table(tmp_path / "served.csv", rows).read_bytes()


@pytest.fixture
def mirror(pelic):
    class Mirror(BaseHTTPRequestHandler):
        body, requests = pelic, 0

        def do_GET(self):
            Mirror.requests += 1
            self.send_response(200)
            self.send_header("Content-Length", str(len(pelic)))
            self.end_headers()
            self.wfile.write(self.body)

    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        Mirror.address = f"http://127.0.0.1:{server.server_port}"
        yield Mirror
        server.shutdown()


def test_bad_downloads_are_refused_and_a_whole_one_is_cached(pelic, mirror, tmp_path):
    installed, cache = Installed(tmp_path / "installed"), tmp_path / "cache"
    # The real file is 182 MB and may not be shared, so this copy of the package expects the stand-in's checksum.
    module = installed.site / "firstlang/corpus/download.py"
    module.write_text(module.read_text("utf-8").replace(KNOWN["pelic"].sha256, sha256(pelic).hexdigest()), "utf-8")
    # Python would trust the old bytecode, if an edit of the same length falls in the same second as the install.
    Path(cache_from_source(module)).unlink(missing_ok=True)

    def run(folder, ok=True):
        folder.mkdir(exist_ok=True)
        variables = {"FIRSTLANG_MIRROR": mirror.address, "no_proxy": "127.0.0.1"}
        return installed.firstlang(folder, *RUN, f"cache={cache}", ok=ok, **variables)

    for mirror.body, cause in [(pelic[:500], "IncompleteRead"), (pelic.upper(), "checksum is wrong")]:
        output = run(tmp_path / "first", ok=False)
        assert all(words in output.splitlines()[-1] for words in (mirror.address, cause, "run again"))
        assert "Traceback" not in output
        assert not contents(cache)

    mirror.body = pelic
    assert "CC BY-NC-ND" in run(tmp_path / "first")
    assert list(contents(cache).values()) == [pelic]
    run(tmp_path / "second")
    assert mirror.requests == 3
    assert len(pd.read_parquet(tmp_path / "second/results/pelic/work/corpus/texts.parquet")) == 40
