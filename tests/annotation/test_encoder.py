"""The encoder, on tiny networks with random weights."""

import shutil

import numpy as np
import pytest
import torch
import transformers

from firstlang.annotation import encoder
from firstlang.annotation.network import Network, Reading
from firstlang.errors import UserError
from firstlang.systems import format_1

WORDS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "the", "cat", "sat", "on", "mat", "zebra"]
UNITS = 24
SIZES = {"hidden_size": 8, "intermediate_size": UNITS, "num_hidden_layers": 2, "num_attention_heads": 2}


def network(folder, **reading):
    return Network(folder, Reading(**reading))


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
    return network(folder)


def units_by_layer(folder):
    bert = transformers.BertModel.from_pretrained(folder).eval()
    tokens = torch.tensor([[WORDS.index(word) for word in ["[CLS]", "the", "cat", "sat", "[SEP]"]]])
    with torch.no_grad():
        states = bert(tokens, output_hidden_states=True).hidden_states
        return [
            layer.intermediate(layer.attention(states[i])[0])[0, 1:-1] for i, layer in enumerate(bert.encoder.layer)
        ]


@pytest.mark.parametrize("precision, tolerance", [("float32", 0.002), ("auto", 0.05), ("int8", 0.05)])
def test_features_are_root_mean_squares_in_the_middle_layers(folder, precision, tolerance):
    expected = torch.cat([layer.clamp(min=0).square().mean(0).sqrt() for layer in units_by_layer(folder)[2:4]]).numpy()
    [found] = network(folder, precision=precision).encode(["the cat sat"])
    assert np.linalg.norm(found - expected) < tolerance * np.linalg.norm(expected)


def test_a_model_of_format_1_still_reads_the_peaks_of_five_layers_of_six(folder):
    expected = torch.cat([layer.max(0).values for layer in units_by_layer(folder)[:5]])
    np.testing.assert_allclose(network(folder, **format_1.ENCODER).encode(["the cat sat"])[0], expected, atol=1e-6)


@pytest.mark.parametrize("pooling", ["rms", "peak"])
def test_the_tokens_parts_add_up_to_the_whole(folder, pooling):
    model, text = network(folder, pooling=pooling, precision="float32"), "the cat sat on the zebra"
    slopes = np.random.default_rng(0).random(model.width)
    spans, parts = model.credit(text, slopes)
    assert [text[start:end] for start, end in spans] == text.split()
    assert parts.sum() == pytest.approx(model.encode([text])[0] @ slopes, rel=1e-3)


def test_a_text_gets_the_same_features_in_any_company(model):
    texts = ["the cat", "zebra on the mat " * 30, "", "mat \ud800"]
    np.testing.assert_array_equal(model.encode(texts), np.vstack([model.encode([text]) for text in texts]))


@pytest.mark.parametrize("place", [0, 29, 30, 100, 199])
def test_every_part_of_a_long_text_is_read(model, place):
    words = ["the"] * 200
    changed = [*words[:place], "zebra", *words[place + 1 :]]
    plain, marked = model.encode([" ".join(words), " ".join(changed)])
    assert np.abs(plain - marked).max() > 1e-4


def test_nothing_to_read(model):
    assert model.encode([]).shape == (0, 2 * UNITS)
    assert not model.encode(["", " \n"]).any()


@pytest.mark.parametrize(
    "kind, sizes",
    [
        ("gpt2", {"n_embd": 8, "n_inner": UNITS, "n_layer": 2, "n_head": 2, "n_positions": 32}),
        ("distilbert", {"dim": 8, "hidden_dim": UNITS, "n_layers": 2, "n_heads": 2}),
        ("t5", {"d_model": 8, "d_ff": UNITS, "d_kv": 4, "num_layers": 2, "num_heads": 2}),
        ("xlnet", {"d_model": 8, "d_inner": UNITS, "d_head": 4, "n_layer": 2, "n_head": 2}),
        ("longformer", {**SIZES, "attention_window": [16, 16]}),
        ("deberta-v2", SIZES),
    ],
)
def test_other_architectures(tmp_path, kind, sizes):
    save_model(tmp_path, transformers.AutoConfig.for_model(kind, vocab_size=len(WORDS), **sizes))
    assert network(tmp_path).encode(["the cat " * 40]).shape == (1, 2 * UNITS)


def test_the_listed_files_make_a_working_copy_without_code_or_pickles(folder, model, tmp_path):
    original = shutil.copytree(folder, tmp_path / "original")
    (original / "pytorch_model.bin").touch()
    (original / "modeling.py").touch()
    (copy := tmp_path / "copy").mkdir()
    for path in encoder.Encoder("en", encoder.download(str(original), tmp_path / "cache")).model_files():
        shutil.copy(path, copy)
    assert not {path.suffix for path in copy.iterdir()} & {".bin", ".py"}
    np.testing.assert_array_equal(network(copy).encode(["the mat"]), model.encode(["the mat"]))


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


@pytest.mark.parametrize("kind, file", [("ByT5Tokenizer", "unused"), ("DebertaV2Tokenizer", "spm.model")])
def test_a_slow_tokenizer_or_an_unreadable_one_gets_one_line(folder, tmp_path, kind, file):
    for name in ("config.json", "model.safetensors"):
        shutil.copy(folder / name, tmp_path)
    (tmp_path / "tokenizer_config.json").write_text(f'{{"tokenizer_class": "{kind}"}}')
    (tmp_path / file).write_bytes(b"\x0a\x0e")
    with pytest.raises(UserError, match="no fast tokenizer"):
        network(tmp_path)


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
        network(copy)
    assert "\n" not in str(caught.value)


def test_a_model_without_its_tokenizer_is_refused(folder, tmp_path):
    for name in ("config.json", "model.safetensors"):
        shutil.copy(folder / name, tmp_path)
    with pytest.raises(UserError, match="encoder"):
        network(tmp_path)
