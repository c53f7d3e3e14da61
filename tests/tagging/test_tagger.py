"""The tagger against Stanza's public pipeline, on odd texts, and on models built as the official ones are."""

import json
import os
import random
import shutil
from pathlib import Path

import pyarrow as pa
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

from firstlang.tagging import fast_stanza, training
from firstlang.tagging.dense_lstm import DenseLSTM
from firstlang.tagging.pipeline import stanza
from firstlang.tagging.sources import COMPACT, TAGGER
from firstlang.tagging.tagger import Tagger

SENTENCES = [
    "My sister doesn't like the buses in our city, so she walks.",
    "I've recieved two informations from Dr. Okafor's office!!!",
    "why peoples cannot studing english in they're country",
    'He said: "It costs $3.50 (or 20% less) on Jan. 5th, isn\'t it?"',
    "Write to ana.p@example.org or see https://example.org/a?b=1, www.example.com and example.co.uk.",
    "Well... the self-driving cars won’t come;they are too expensive?!",
    "Das Mädchen naïvely ate 寿司 and Жареные 🍣 in São Paulo.",
    "a_b _ # <UNK> <PAD> - :-)",
]
SEPARATORS = [" "] * 12 + ["", "  ", "\n", "\t", "\r\n", "\u00a0", "\n\n", "\n \n\n"]


def essay(rng, sentences):
    return "".join(rng.choice(SENTENCES) + rng.choice(SEPARATORS) for _ in range(sentences))


def essays():
    """Short texts, and texts with several paragraphs longer than the tokenizer's window of 1,000 characters."""
    rng = random.Random(0)
    long_paragraphs = [" ".join(rng.choices(SENTENCES, k=size)) for size in (17, 20, 25, 40, 60)]
    return [
        *SENTENCES,
        *(essay(rng, size) for size in (2, 3, 5, 8, 13, 40, 80)),
        *(long_paragraphs[-1][:size] for size in (999, 1000, 1001)),
        "\n\n".join(long_paragraphs),
        "  \n\n Leading space. ",
        "",
    ]


def by_text(table, count):
    texts = [[] for _ in range(count)]
    for text, *row in zip(*table.to_pydict().values(), strict=True):
        texts[text].append(tuple(row))
    return texts


def public_pipeline(folder, **options):
    return stanza.Pipeline(
        "en", dir=str(folder), download_method=None, logging_level="ERROR", processors=",".join(TAGGER), **options
    )


def public_rows(nlp, text):
    return [
        (number, word.text, word.lemma or word.text, word.upos, word.xpos or "", word.feats or "")
        for number, sentence in enumerate(nlp(text).sentences)
        for word in sentence.words
    ]


@pytest.fixture(scope="module")
def tagger():
    return Tagger(COMPACT, "en")


@pytest.fixture(scope="module")
def expected():
    nlp = public_pipeline(COMPACT)
    return [public_rows(nlp, text) for text in essays()]


@pytest.fixture
def copy(tmp_path):
    return Path(shutil.copytree(COMPACT, tmp_path / "models"))


def test_a_plain_text(tagger):
    table = tagger.tag(["", "The children didn't see us. They were sleeping."])
    assert table.column_names == ["text", "sentence", "form", "lemma", "upos", "xpos", "feats"]
    columns = {name: " ".join(map(str, values)) for name, values in table.to_pydict().items()}
    assert columns["text"] == "1 1 1 1 1 1 1 1 1 1 1"
    assert columns["sentence"] == "0 0 0 0 0 0 0 1 1 1 1"
    assert columns["form"] == "The children did n't see us . They were sleeping ."
    assert columns["lemma"] == "the child do not see we . they be sleep ."
    assert columns["xpos"] == "DT NNS VBD RB VB PRP . PRP VBD VBG ."


def test_output_is_that_of_the_public_pipeline(tagger, expected):
    assert isinstance(tagger._tokenize, fast_stanza.FastTokenizer)
    assert isinstance(tagger._tag, fast_stanza.FastTagger)
    assert by_text(tagger.tag(essays()), len(expected)) == expected


def test_models_that_the_fast_path_does_not_cover_give_the_same(expected, monkeypatch):
    monkeypatch.setattr(fast_stanza.FastTokenizer, "covers", lambda nlp: False)
    monkeypatch.setattr(fast_stanza.FastTagger, "covers", lambda nlp: False)
    monkeypatch.setattr(fast_stanza, "lemmas_need_context", lambda nlp: True)
    *rows, long_word = by_text(Tagger(COMPACT, "en").tag([*essays(), "x" * 300]), len(expected) + 1)
    assert rows == expected
    assert "".join(row[1] for row in long_word) == "x" * 300


def test_a_text_is_tagged_alike_in_any_company(expected, monkeypatch):
    monkeypatch.setattr("firstlang.tagging.tagger.REMEMBERED_LEMMAS", 0)
    tagger = Tagger(COMPACT, "en")
    assert [by_text(tagger.tag([text]), 1)[0] for text in essays()] == expected
    monkeypatch.setattr(fast_stanza, "CHARACTERS_PER_BATCH", 2500)
    monkeypatch.setattr(fast_stanza, "WORDS_PER_BATCH", 50)
    assert by_text(tagger.tag(essays()[::-1]), len(expected))[::-1] == expected


def test_pretokenized_words_and_lines_are_kept(tagger):
    text = "I do n't know . Really\n\n  \nShe can't   come,today\r\n"
    wanted = public_rows(public_pipeline(COMPACT, tokenize_pretokenized=True), text)
    assert [row[1] for row in wanted] == text.split()
    assert by_text(tagger.tag(["\n", text], pretokenized=True), 2) == [[], wanted]


def assert_nothing_lost(tagger, text, pretokenized):
    table = tagger.tag([text], pretokenized)
    forms, lemmas = table["form"].to_pylist(), table["lemma"].to_pylist()
    visible = [c for c in text if not (c.isspace() or c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff")]
    assert "".join(forms).replace(" ", "") == "".join(visible)
    assert all(cell.splitlines() == [cell] and "\t" not in cell for cell in {*forms, *lemmas})
    assert all(table["upos"].to_pylist())


ODD_TEXTS = {
    "empty": "",
    "blank": " \n\n\t\u3000",
    "emoji": "😀👩‍👩‍👧 🎉",
    "long token": "It is " + "a" * 10_000 + " here, " + "don't" * 2000,
    "long address": "a" * 30_000 + "@",
    "controls": "a\x00b\x1b[0m c\x7f\x85d\x0b\x0c\x1ce\u2028f\ud800 \ufeff\u200b",
    "only controls": "\x00\x01\x9f",
}


@pytest.mark.parametrize("pretokenized", [False, True])
@pytest.mark.parametrize("name", ODD_TEXTS)
def test_odd_texts(tagger, name, pretokenized):
    assert_nothing_lost(tagger, ODD_TEXTS[name], pretokenized)


def test_100_000_words_with_no_full_stop(tagger):
    assert_nothing_lost(tagger, "we go to it " * 25_000, False)


def test_a_long_sentence_stays_one(tagger):
    table = tagger.tag(["we go to it " * 700], pretokenized=True)
    assert table["sentence"].to_pylist() == [0] * 2800


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text() | st.sampled_from(["can't", "I'm", "\n\n", ". ", "\t", "a@b.co"]), max_size=8), st.booleans())
def test_any_text(tagger, parts, pretokenized):
    assert_nothing_lost(tagger, "".join(parts), pretokenized)


def test_no_texts(tagger):
    assert tagger.tag([]) == tagger.tag(["Hi."]).slice(0, 0)
    assert tagger.tag([]).schema.field("form").type == pa.string()


@pytest.mark.parametrize("bidirectional", [False, True])
def test_dense_lstm_equals_pytorch(bidirectional):
    torch.manual_seed(0)
    lstm = torch.nn.LSTM(3, 4, bidirectional=bidirectional)
    packed = torch.nn.utils.rnn.pack_sequence([torch.randn(length, 3) for length in (7, 4, 4, 1)])
    for initial in (None, tuple(torch.randn(2, 1 + bidirectional, 4, 4))):
        torch.testing.assert_close(DenseLSTM(lstm)(packed, initial)[0].data, lstm(packed, initial)[0].data)


TINY_SENTENCE = """\
# text = {noun} don't fly.
1 {noun} {noun} NOUN NNS Number={number} 4 nsubj _ _
2-3 don't _ _ _ _ _ _ _ _
2 do do AUX VBP Mood=Ind|Tense=Pres 4 aux _ _
3 n't not PART RB _ 4 advmod _ _
4 fly fly VERB VB VerbForm=Inf 0 root _ SpaceAfter=No
5 . . PUNCT . _ 4 punct _ _

"""
BRIEFLY = {
    "tokenize": "--steps 2 --eval_steps 2 --max_seqlen 50",
    "mwt": "--num_epoch 1",
    "pos": "--max_steps 2 --eval_interval 2",
    "lemma": "--num_epoch 1",
    "depparse": "--max_steps 2 --eval_interval 2",
}


@pytest.fixture
def treebank(tmp_path, monkeypatch):
    """A treebank of a few sentences, with the recipe cut to a few steps."""
    for name, spec in training.RECIPES.items():
        monkeypatch.setitem(training.RECIPES, name, spec._replace(options=f"{spec.options} {BRIEFLY[name]}"))
    nouns = {"Cats": "Plur", "Sheep": "Sing", "Buses": "Plur"}
    lines = "".join(TINY_SENTENCE.format(noun=noun, number=number) for noun, number in nouns.items()).split("\n")
    content = "\n".join(line if line.startswith("#") else line.replace(" ", "\t") for line in lines)
    for split in ("train", "dev"):
        (tmp_path / f"tiny-{split}.conllu").write_text(content * 4)
    return tmp_path


def test_the_learning_rate_falls_only_while_annealing():
    weight = torch.zeros(1)
    weight.grad = -torch.ones(1)
    optimizer = torch.optim.SGD([weight], lr=1)
    with training.annealing(4):
        for _ in range(5):
            optimizer.step()
    assert weight.item() == pytest.approx(1 + 0.75 + 0.5 + 0.25 + training.LAST_RATE)
    torch.optim.SGD([weight], lr=1).step()
    assert weight.item() == pytest.approx(3.5 + training.LAST_RATE)


def test_the_recipe_builds_a_model_that_holds_no_path(treebank):
    training.build(treebank, treebank / "model")
    assert "".join(Tagger(treebank / "model", "en").tag(["Cats fly."])["form"].to_pylist()).startswith("Cats")
    for path in [*(treebank / "model").rglob("*.pt"), *COMPACT.rglob("*.pt")]:
        assert not any(str(value).startswith("/") for value in torch.load(path, weights_only=True)["config"].values())


def test_a_tagger_shaped_like_the_official_ones(treebank, copy):
    """It has word vectors, two layers, biaffine heads and FEATS. Random weights make every input count."""
    from stanza.models import tagger as trainer
    from stanza.models.common.pretrain import PretrainedWordVocab

    torch.manual_seed(0)
    vectors, model, data = copy / "en/pretrain/few.pt", copy / "en/pos/compact.pt", treebank / "tiny-train.conllu"
    vectors.parent.mkdir()
    vocab = PretrainedWordVocab(["my", "the", "it", "i", "?"], lower=True)
    torch.save({"vocab": vocab.state_dict(), "emb": torch.randn(len(vocab), 6)}, vectors)
    sizes = "--hidden_dim 8 --char_hidden_dim 8 --deep_biaff_hidden_dim 8 --composite_deep_biaff_hidden_dim 8"
    files = ["--train_file", data, "--eval_file", data, "--wordvec_pretrain_file", vectors, "--save_dir", model.parent]
    steps = "--max_steps 1 --eval_interval 1 --fix_eval_interval"
    trainer.main([*f"--shorthand en_ewt {sizes} {steps} --save_name compact.pt".split(), *map(str, files)])
    checkpoint = torch.load(model, weights_only=True)
    for weights in checkpoint["model"].values():
        weights.normal_(std=0.3)
    torch.save(checkpoint, model)
    resources = json.loads((copy / "resources.json").read_text())
    resources["en"]["pos"]["compact"]["dependencies"] = [{"model": "pretrain", "package": "few"}]
    (copy / "resources.json").write_text(json.dumps(resources))

    nlp = public_pipeline(copy)
    wanted = [public_rows(nlp, text) for text in SENTENCES]
    assert len({row[-1] for rows in wanted for row in rows}) > 3
    assert by_text(Tagger(copy, "en").tag(SENTENCES), len(wanted)) == wanted


def test_the_compact_model_is_small():
    assert sum(path.stat().st_size for path in COMPACT.rglob("*")) < 12_000_000


@pytest.mark.skipif("FIRSTLANG_CORPORA" not in os.environ, reason="needs the treebank")
def test_the_compact_model_is_accurate():
    scores = training.score(Path(os.environ["FIRSTLANG_CORPORA"]) / "ud-english-ewt", COMPACT, "test")
    assert scores["XPOS"] >= 93
    assert scores["Lemmas"] >= 95
    assert scores["UFeats"] >= 93
    assert scores["LAS"] >= 78
