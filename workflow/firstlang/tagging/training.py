"""The recipe for the compact English model, run by Stanza's own trainers.

python -m firstlang.tagging.training train TREEBANK_FOLDER MODEL_FOLDER
python -m firstlang.tagging.training score TREEBANK_FOLDER MODEL_FOLDER
"""

import argparse
import contextlib
import gzip
import hashlib
import importlib
import io
import shutil
import sys
import tempfile
from itertools import count, groupby
from operator import itemgetter
from pathlib import Path
from typing import Any, NamedTuple

from stanza.models.common.utils import ud_scores
from stanza.utils.datasets import conllu_to_text, contract_mwt, prepare_tokenizer_data
from torch.optim.optimizer import register_optimizer_step_pre_hook

from firstlang.errors import UserError
from firstlang.files import replacing, write_json
from firstlang.tagging.tagger import Tagger

PACKAGE_NAME = "compact"
COMMON_OPTIONS = "--shorthand en_ewt --save_dir . --device cpu"


class Recipe(NamedTuple):
    module: str  # of stanza.models
    steps: int  # how many updates the options come to on this treebank
    options: str  # checkpoints record these, so every path is relative to the folder that `prepare` fills


RECIPES = {
    "tokenize": Recipe(
        "tokenizer",
        3000,
        """--lang en --txt_file train.txt --label_file train.labels --mwt_json_file train-mwt.json
        --dev_txt_file dev.txt --dev_label_file dev.labels --dev_conll_gold dev.conllu
        --emb_dim 16 --hidden_dim 32 --max_seqlen 200 --dropout 0.1 --unit_dropout 0.1 --feat_unit_dropout 0.1
        --lr0 0.015 --steps 3000 --eval_steps 500 --report_steps 500""",
    ),
    "mwt": Recipe(
        "mwt_expander",
        265,
        """--lang en --train_file train.conllu --eval_file dev-contracted.conllu --gold_file dev.conllu
        --emb_dim 16 --hidden_dim 32 --num_layers 1 --dropout 0.2 --emb_dropout 0.2 --lr 0.01 --num_epoch 5""",
    ),
    "pos": Recipe(
        "tagger",
        5400,
        """--lang en --train_file train.conllu --eval_file dev.conllu --no_pretrain --share_hid
        --hidden_dim 96 --num_layers 1 --char_emb_dim 32 --char_hidden_dim 80 --transformed_dim 64
        --word_emb_dim 48 --word_cutoff 3 --deep_biaff_hidden_dim 128 --dropout 0.25 --word_dropout 0.05
        --batch_size 48 --lr 0.008 --max_steps 5400 --eval_interval 600 --fix_eval_interval --log_step 600""",
    ),
    "lemma": Recipe(
        "lemmatizer",
        2580,
        """--train_file train-types.conllu --eval_file dev-types.conllu --secondary_file train.conllu
        --secondary_rate 0 --skip_blank_lemmas --hidden_dim 64 --emb_dim 32 --pos_dim 32 --dropout 0.1
        --emb_dropout 0.1 --pos_dropout 0.1 --lr 0.006 --num_epoch 6 --log_step 200""",
    ),
}
LAST_RATE = 0.02  # as a share of the first


def read_split(treebank: Path, split: str) -> list[list[str]]:
    """Return the columns of each line of a split. Comments and blank lines have one column."""
    paths = sorted([*treebank.glob(f"*-{split}.conllu"), *treebank.glob(f"*-{split}.conllu.gz")])
    if not paths:
        raise UserError(f"{treebank}: no *-{split}.conllu or *-{split}.conllu.gz here; give the treebank's folder.")
    content = paths[0].read_bytes()
    text = (gzip.decompress(content) if paths[0].suffix == ".gz" else content).decode("utf-8")
    return [line.split("\t") for line in text.removesuffix("\n").split("\n")]


def without_features(lines: list[list[str]]) -> str:
    """Blank FEATS: no pattern needs them, and each feature would add a classifier to the tagger."""
    return "".join("\t".join([*line[:5], "_", *line[6:]] if len(line) == 10 else line) + "\n" for line in lines)


def lemma_types(lines: list[list[str]]) -> str:
    """List each distinct word, tag and lemma once, as the network only ever sees words that are rare.

    Typos and abbreviations are left out. Their lemmas are spelt correctly, which would teach it to rewrite words.
    """
    types = {
        (line[1], line[2], line[3])
        for line in lines
        if line[0].isdigit() and line[2] != "_" and "Typo=Yes" not in line[5] and "Abbr=Yes" not in line[5]
    }
    return "".join(f"1\t{form}\t{lemma}\t{upos}\t_\t_\t0\troot\t_\t_\n\n" for form, lemma, upos in sorted(types))


def write_split(lines: list[list[str]], stem: Path) -> None:
    """Write a split as STEM.conllu, and its raw text as STEM.txt."""
    Path(f"{stem}.conllu").write_text(without_features(lines), "utf-8")
    conllu_to_text.main([f"{stem}.conllu", f"{stem}.txt"])


def prepare(treebank: Path, work: Path) -> None:
    """Write the trainers' inputs. The test split is never read."""
    for split in ("train", "dev"):
        lines, stem = read_split(treebank, split), work / split
        write_split(lines, stem)
        Path(f"{stem}-types.conllu").write_text(lemma_types(lines), "utf-8")
        prepare_tokenizer_data.main([f"{stem}.txt", f"{stem}.conllu", "-o", f"{stem}.labels", "-m", f"{stem}-mwt.json"])
    contract_mwt.contract_mwt(work / "dev.conllu", work / "dev-contracted.conllu")


def annealing(steps: int) -> Any:
    """Lower the learning rate steadily while in this context. At Stanza's constant rate the tagger stalls early."""
    done = count()

    def lower_rate(optimizer: Any, *_: object) -> None:
        share = max(LAST_RATE, 1 - next(done) / steps)
        for group in optimizer.param_groups:
            group["lr"] = share * group.setdefault("initial_lr", group["lr"])

    return register_optimizer_step_pre_hook(lower_rate)


def train(processor: str, work: Path) -> None:
    """Train one processor into `work`, keeping the checkpoint that scores best on the development split."""
    module, steps, options = RECIPES[processor]
    with contextlib.chdir(work), annealing(steps):
        trainer = importlib.import_module(f"stanza.models.{module}")
        trainer.main(f"{COMMON_OPTIONS} {options} --save_name {processor}.pt".split())


def publish(work: Path, out: Path) -> None:
    """Lay the checkpoints out as a Stanza resources folder."""
    english: dict[str, object] = {"lang_name": "English", "packages": {"default": dict.fromkeys(RECIPES, PACKAGE_NAME)}}
    for processor in RECIPES:
        checkpoint = work / f"{processor}.pt"
        with replacing(out / "en" / processor / f"{PACKAGE_NAME}.pt") as partial:
            shutil.copyfile(checkpoint, partial)
        english[processor] = {PACKAGE_NAME: {"md5": hashlib.md5(checkpoint.read_bytes()).hexdigest()}}
    write_json(out / "resources.json", {"en": english})


def build(treebank: Path, out: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        prepare(treebank, work)
        for processor in RECIPES:
            train(processor, work)
        publish(work, out)


def score(treebank: Path, folder: Path, split: str) -> dict[str, float]:
    """Tag a split's raw text, and return the F1 scores of the CoNLL 2018 shared task, as percentages."""
    with tempfile.TemporaryDirectory() as scratch:
        stem = Path(scratch) / split
        write_split(read_split(treebank, split), stem)
        words = Tagger(folder, "en").tag([Path(f"{stem}.txt").read_text("utf-8")]).to_pylist()
        tagged = io.StringIO()
        for _, sentence in groupby(words, itemgetter("sentence")):
            # The scorer insists on a tree, so each word hangs from the one before.
            for n, word in enumerate(sentence, 1):
                columns = itemgetter("form", "lemma", "upos", "xpos")(word)
                print(n, *columns, "_", n - 1, "dep", "_", "_", sep="\t", file=tagged)
            print(file=tagged)
        tagged.seek(0)
        scores = ud_scores(f"{stem}.conllu", tagged)
    return {name: round(100 * scores[name].f1, 1) for name in ("Sentences", "Words", "UPOS", "XPOS", "Lemmas")}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the compact English tagger, or score an English one.")
    parser.add_argument("action", choices=["train", "score"])
    parser.add_argument("treebank", type=Path, help="folder with UD English EWT, as .conllu or .conllu.gz")
    parser.add_argument("model", type=Path, help="the model's folder")
    arguments = parser.parse_args()
    try:
        if arguments.action == "train":
            build(arguments.treebank, arguments.model)
        for split in ("dev", "test"):
            print(split, score(arguments.treebank, arguments.model, split))
    except UserError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
