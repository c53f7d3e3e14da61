"""Finding and loading a model's files, and downloading them from a loopback server laid out as Stanza's is."""

import json
import os
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
import requests
import torch

from firstlang.errors import UserError
from firstlang.tagging.sources import COMPACT, PARSER, TAGGER, download, model_files
from firstlang.tagging.tagger import Tagger


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        if self.path.startswith("/resources_"):
            body = json.dumps(server.resources).encode()
        else:
            body = (COMPACT / self.path.lstrip("/")).read_bytes()
        fault = server.fault if server.faulty_part in self.path else None
        self.send_response(404 if fault == "missing" else 200)
        if fault != "cut, of unknown length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        sent = {None: body, "changed": body[::-1], "missing": b""}
        self.wfile.write(sent.get(fault, body[: len(body) // 2]))

    def log_message(self, *arguments):
        pass


@pytest.fixture
def server(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        server.requests, server.fault, server.faulty_part = [], None, ""
        server.resources = json.loads((COMPACT / "resources.json").read_text())
        server.resources |= {"english": {"alias": "en"}, "url": url + "/{lang}/{filename}"}
        monkeypatch.setenv("STANZA_RESOURCES_URL", url)
        monkeypatch.setenv("STANZA_MODEL_URL", "default")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.mark.parametrize("language", ["en", "English"])
def test_models_are_downloaded_once(server, tmp_path, language):
    folder = download(language, tmp_path / "cache")
    assert Tagger(folder, language).tag(["We ran."])["lemma"].to_pylist() == ["we", "run", "."]
    assert download(language, tmp_path / "cache") == folder
    assert len(server.requests) == 5


def test_the_parser_is_a_download_of_its_own(server, tmp_path):
    assert list(model_files(download("en", tmp_path, PARSER), "en", PARSER)) == ["depparse_model_path"]
    assert len(server.requests) == 2


def test_files_on_hugging_face_bypass_its_cache(server, tmp_path, monkeypatch):
    own, hub, get = server.resources["url"], "https://huggingface.co/stanfordnlp/stanza-en/resolve/v1", requests.get
    server.resources["url"] = hub + "/{lang}/{filename}"
    monkeypatch.setattr(requests, "get", lambda url, **rest: get(url.replace(hub, own.partition("/{")[0]), **rest))
    monkeypatch.setattr("huggingface_hub.hf_hub_download", None)
    assert len(model_files(download("en", tmp_path), "en")) == 4


@pytest.mark.parametrize("part", ["resources", "pos"])
@pytest.mark.parametrize("fault", ["cut", "cut, of unknown length", "changed", "missing"])
def test_a_failed_download_leaves_nothing_and_can_be_repeated(server, tmp_path, fault, part):
    server.fault, server.faulty_part = fault, part
    with pytest.raises(UserError, match=r"^Could not download Stanza's models for 'en'.*tagged=FILE.*none\.$"):
        download("en", tmp_path)
    assert list(tmp_path.iterdir()) == []
    server.fault = None
    fetched = model_files(download("en", tmp_path), "en")
    assert {option: path.read_bytes() for option, path in fetched.items()} == {
        option: path.read_bytes() for option, path in model_files(COMPACT, "en").items()
    }


@pytest.mark.parametrize("language", ["xx", "url"])
def test_an_unknown_language_is_named(server, tmp_path, language):
    with pytest.raises(UserError, match=f"no tagger for the language '{language}'"):
        download(language, tmp_path)


def test_a_cache_that_cannot_be_made_is_named(server, tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match="file"):
        download("en", tmp_path / "file")


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(COMPACT, tmp_path / "a folder, moved")


def test_the_fast_package_is_preferred_and_brings_what_it_needs(folder):
    resources = json.loads((folder / "resources.json").read_text())
    resources["en"]["packages"]["default_fast"] = {"pos": "quick"}
    resources["en"]["pos"]["quick"] = {"dependencies": [{"model": "pretrain", "package": "words"}]}
    (folder / "resources.json").write_text(json.dumps(resources))
    assert model_files(folder, "en")["pos_model_path"].name == "compact.pt"
    (folder / "en/pos/quick.pt").touch()
    with pytest.raises(UserError, match=r"words\.pt: missing, and the pos model needs it"):
        model_files(folder, "en")
    (folder / "en/pretrain").mkdir()
    (folder / "en/pretrain/words.pt").touch()
    assert {option: path.relative_to(folder).as_posix() for option, path in model_files(folder, "en").items()} == {
        "tokenize_model_path": "en/tokenize/compact.pt",
        "mwt_model_path": "en/mwt/compact.pt",
        "pos_model_path": "en/pos/quick.pt",
        "pos_pretrain_path": "en/pretrain/words.pt",
        "lemma_model_path": "en/lemma/compact.pt",
    }


def test_a_bare_listing_takes_each_folders_only_model(folder):
    (folder / "resources.json").write_text('{"en": {}}')
    assert Tagger(folder, "en").tag(["We ran."])["lemma"].to_pylist() == ["we", "run", "."]
    (folder / "en/pos/other.pt").touch()
    with pytest.raises(UserError, match="several models"):
        model_files(folder, "en")


def test_mistakes_in_a_folder_are_named(folder):
    with pytest.raises(UserError, match="holds no Stanza models for 'de'"):
        model_files(folder, "de")
    shutil.rmtree(folder / "en/mwt")
    with pytest.raises(UserError, match="mwt: no model here"):
        model_files(folder, "en")
    with pytest.raises(UserError, match=r"resources\.json: missing or damaged"):
        model_files(folder / "en", "en")


def test_a_moved_model_starts_without_slow_imports(folder):
    script = (
        "import sys, pathlib; from firstlang.tagging.tagger import Tagger\n"
        "print(Tagger(pathlib.Path(sys.argv[1]), 'en').tag(['We ran.'])['lemma'].to_pylist())\n"
        "print({'transformers', 'torch._dynamo'} & set(sys.modules))"
    )
    run = subprocess.run([sys.executable, "-c", script, folder.name], cwd=folder.parent, capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("['we', 'run', '.']\nset()\n", "")


class MakesFolder:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return os.mkdir, (str(self.path),)


@pytest.mark.parametrize("processor", TAGGER)
def test_loading_runs_no_code(folder, processor):
    torch.save({"config": MakesFolder(folder / "ran")}, folder / "en" / processor / "compact.pt")
    with pytest.raises(UserError, match="again"):
        Tagger(folder, "en")
    assert not (folder / "ran").exists()


def test_a_model_that_needs_a_transformer_is_refused(folder):
    path = folder / "en" / "pos" / "compact.pt"
    checkpoint = torch.load(path, weights_only=True)
    checkpoint["config"]["bert_model"] = str(folder / "elsewhere")
    torch.save(checkpoint, path)
    with pytest.raises(UserError, match="needs a transformer"):
        Tagger(folder, "en")


def test_without_a_lemmatizer_each_word_is_its_own_lemma(folder):
    resources = json.loads((folder / "resources.json").read_text())
    resources["en"]["packages"]["default"] = {"tokenize": "compact", "pos": "compact", "lemma": "identity"}
    (folder / "resources.json").write_text(json.dumps(resources))
    for processor in ("mwt", "lemma"):
        shutil.rmtree(folder / "en" / processor)
    table = Tagger(folder, "en").tag(["Dogs don't fly."])
    assert table["form"].to_pylist() == table["lemma"].to_pylist() == ["Dogs", "don't", "fly", "."]
