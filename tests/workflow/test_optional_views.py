"""stack with the encoder and a pattern of tags, from the workflow to a model that has left both behind."""

import io
import shutil

import pandas as pd
import transformers
from helpers import firstlang, read, snakemake
from planted import HABITS, WORDS, essays


def test_a_model_carries_its_encoder_and_its_tagger(tmp_path):
    words, tiny = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *HABITS, *WORDS], tmp_path / "tiny"
    sizes = {"hidden_size": 8, "intermediate_size": 16, "num_hidden_layers": 4, "num_attention_heads": 2}
    transformers.set_seed(0)
    transformers.BertModel(transformers.BertConfig(vocab_size=len(words), **sizes)).save_pretrained(tiny)
    (tiny / "vocab.txt").write_text("\n".join(words))
    transformers.BertTokenizerFast.from_pretrained(tiny).save_pretrained(tiny)
    table = essays(0, writers=45, habit=0.9)
    table.loc[72:, "split"] = "test"
    table.to_csv(tmp_path / "essays.csv", index=False)
    table[72:].to_csv(tmp_path / "new.csv", index=False)

    settings = ("corpus=essays.csv", "stack={extra_views: [encoder, sp]}", "encoder={model: tiny}")
    targets = ("models/stack", "tables/stack.csv", "predictions/stack-encoder/test.csv")
    snakemake(tmp_path, *(f"results/essays/{target}" for target in targets), "--config", *settings)
    assert {"encoder", "sp"} <= set(read(tmp_path / "results/essays/tables/stack-views.csv")["view"])
    expected = read(tmp_path / "results/essays/predictions/stack/test.csv").drop(columns=["l1", "fold"])
    built_in = read(tmp_path / "results/essays/predictions/stack-encoder/test.csv")
    pd.testing.assert_frame_equal(built_in[expected.columns], expected, atol=1e-3)
    shutil.move(tmp_path / "results/essays/models/stack", tmp_path / "model")
    for folder in (tiny, tmp_path / "results"):
        shutil.rmtree(folder)
    found = read(io.StringIO(firstlang(tmp_path, "predict", "model", "new.csv", "--explain", stderr=None)))
    pd.testing.assert_frame_equal(found[expected.columns], expected, atol=1e-4)
