"""The encoder, on tiny networks with random weights."""

import shutil

import numpy as np
import pytest

from firstlang.annotation import encoder
from firstlang.errors import UserError

transformers = pytest.importorskip("transformers")
torch = pytest.importorskip("torch")

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "cat", "sat", "on", "mat", "zebra"]
UNITS = 24


def save_model(folder, config):
    torch.manual_seed(0)
    transformers.AutoModel.from_config(config).save_pretrained(folder)
    (folder / "vocab.txt").write_text("\n".join(WORDS))
    transformers.BertTokenizerFast.from_pretrained(folder).save_pretrained(folder)
    return folder


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    config = transformers.BertConfig(
        vocab_size=len(WORDS),
        hidden_size=8,
        intermediate_size=UNITS,
        num_hidden_layers=6,
        num_attention_heads=2,
        max_position_embeddings=34,
    )
    return save_model(tmp_path_factory.mktemp("bert"), config)


@pytest.fixture(scope="module")
def model(folder):
    return encoder.Network(folder)


def test_features_are_the_peaks_of_the_first_five_layers_of_six(folder, model):
    network = transformers.BertModel.from_pretrained(folder).eval()
    tokens = torch.tensor([[WORDS.index(word) for word in ["[CLS]", "the", "cat", "sat", "[SEP]"]]])
    with torch.no_grad():
        states = network(tokens, output_hidden_states=True).hidden_states
        units = [layer.intermediate(layer.attention(states[i])[0]) for i, layer in enumerate(network.encoder.layer)]
    expected = torch.cat([layer[0, 1:-1].max(0).values for layer in units[:5]])
    found = model.encode(["the cat sat"])
    assert found.dtype == np.float32
    np.testing.assert_allclose(found[0], expected, atol=1e-6)


def test_a_text_gets_the_same_features_in_any_company(model):
    texts = ["the cat", "zebra on the mat " * 30, "", "mat \ud800"]
    np.testing.assert_array_equal(model.encode(texts), np.vstack([model.encode([text]) for text in texts]))


@pytest.mark.parametrize("place", [0, 29, 30, 100, 199])
def test_every_part_of_a_long_text_is_read(model, place):
    words = ["the"] * 200
    changed = [*words[:place], "zebra", *words[place + 1 :]]
    plain, marked = model.encode([" ".join(words), " ".join(changed)])
    assert np.abs(plain - marked).max() > 1e-3


def test_nothing_to_read(model):
    assert model.encode([]).shape == (0, 5 * UNITS)
    assert not model.encode(["", " \n"]).any()


@pytest.mark.parametrize(
    "kind, sizes",
    [
        ("gpt2", {"n_embd": 8, "n_inner": UNITS, "n_layer": 2, "n_head": 2, "n_positions": 32}),
        ("distilbert", {"dim": 8, "hidden_dim": UNITS, "n_layers": 2, "n_heads": 2}),
        ("t5", {"d_model": 8, "d_ff": UNITS, "d_kv": 4, "num_layers": 2, "num_heads": 2}),
    ],
)
def test_other_architectures(tmp_path, kind, sizes):
    save_model(tmp_path, transformers.AutoConfig.for_model(kind, vocab_size=len(WORDS), **sizes))
    assert encoder.Network(tmp_path).encode(["the cat " * 40]).shape == (1, 2 * UNITS)


def test_the_listed_files_make_a_working_copy_without_code_or_pickles(folder, model, tmp_path):
    original = shutil.copytree(folder, tmp_path / "original")
    (original / "pytorch_model.bin").touch()
    (original / "modeling.py").touch()
    (copy := tmp_path / "copy").mkdir()
    for path in encoder.Encoder("en", encoder.download(str(original), tmp_path / "cache")).model_files():
        shutil.copy(path, copy)
    assert not {path.suffix for path in copy.iterdir()} & {".bin", ".py"}
    np.testing.assert_array_equal(encoder.Network(copy).encode(["the mat"]), model.encode(["the mat"]))


def test_a_name_is_fetched_into_the_cache(folder, tmp_path, monkeypatch):
    def fetch(name, cache_dir, **_):
        return shutil.copytree(folder, cache_dir / name)

    monkeypatch.setattr("huggingface_hub.snapshot_download", fetch)
    assert encoder.download("maker/tiny", tmp_path) == (tmp_path / "maker/tiny").resolve()


def test_a_missing_model_is_a_user_error(tmp_path):
    with pytest.raises(UserError, match="is not a folder"):
        encoder.download(str(tmp_path / "absent"), tmp_path)  # not a valid name either, so nothing is requested


def test_weights_must_be_safetensors(folder, tmp_path):
    shutil.copy(folder / "config.json", tmp_path)
    (tmp_path / "pytorch_model.bin").touch()
    with pytest.raises(UserError, match="safetensors"):
        encoder.download(str(tmp_path), tmp_path)


def test_missing_transformers_is_a_user_error(folder, monkeypatch):
    monkeypatch.setattr(encoder, "find_spec", lambda name: None)
    with pytest.raises(UserError, match=r"firstlang\[encoder\]"):
        encoder.download(str(folder), folder)


@pytest.mark.parametrize(
    "name, content",
    [
        ("model.safetensors", "cut short"),
        ("config.json", '{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}'),
    ],
)
def test_a_damaged_model_or_one_with_its_own_code_gets_one_line(folder, tmp_path, name, content):
    copy = shutil.copytree(folder, tmp_path / "copy")
    (copy / name).write_text(content)
    (copy / "own.py").write_text("raise SystemExit")
    with pytest.raises(UserError, match="cannot be loaded") as caught:
        encoder.Network(copy)
    assert "\n" not in str(caught.value)


def test_a_model_without_its_tokenizer_is_refused(folder, tmp_path):
    for name in ("config.json", "model.safetensors"):
        shutil.copy(folder / name, tmp_path)
    with pytest.raises(UserError, match="encoder"):
        encoder.Network(tmp_path)
