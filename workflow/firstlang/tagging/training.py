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
from collections.abc import Iterable
from itertools import count, starmap
from pathlib import Path
from typing import Any, NamedTuple

from stanza.models.common.utils import ud_scores
from stanza.utils.conll import CoNLL
from stanza.utils.datasets import conllu_to_text, contract_mwt, prepare_tokenizer_data
from torch.optim.optimizer import register_optimizer_step_pre_hook

from firstlang.errors import UserError
from firstlang.files import replacing, write_json
from firstlang.tagging import pipeline
from firstlang.tagging.parser import Parser
from firstlang.tagging.plain_marks import closed_up
from firstlang.tagging.retyping import FEATS, FORM, LEMMA, UPOS, Line, Sentence, is_word, retyped
from firstlang.tagging.sources import PARSER
from firstlang.tagging.tagger import Tagger
from firstlang.tagging.tokens import from_table

PACKAGE_NAME = "compact"
COMMON_OPTIONS = "--shorthand en_ewt --save_dir . --device cpu"


class Recipe(NamedTuple):
    module: str  # of stanza.models
    steps: int  # how many updates the options come to on this treebank
    options: str  # checkpoints record these, so every path is relative to the folder that `prepare` fills


RECIPES = {
    "tokenize": Recipe(
        "tokenizer",
        6000,
        """--lang en --txt_file train.txt --label_file train.labels --mwt_json_file train-mwt.json
        --dev_txt_file dev.txt --dev_label_file dev.labels --dev_conll_gold dev.conllu
        --emb_dim 16 --hidden_dim 32 --max_seqlen 200 --dropout 0.1 --unit_dropout 0.1 --feat_unit_dropout 0.1
        --lr0 0.015 --steps 6000 --eval_steps 500 --report_steps 500""",
    ),
    "mwt": Recipe(
        "mwt_expander",
        760,
        """--lang en --train_file train.conllu --eval_file dev-contracted.conllu --gold_file dev.conllu
        --emb_dim 16 --hidden_dim 32 --num_layers 1 --dropout 0.2 --emb_dropout 0.2 --lr 0.01 --num_epoch 10
        --force_exact_pieces""",
    ),
    "pos": Recipe(
        "tagger",
        12000,
        """--lang en --train_file train.conllu --eval_file dev.conllu --no_pretrain --share_hid
        --hidden_dim 96 --num_layers 1 --char_emb_dim 32 --char_hidden_dim 80 --transformed_dim 64
        --word_emb_dim 48 --word_cutoff 3 --deep_biaff_hidden_dim 128 --dropout 0.25 --word_dropout 0.05
        --batch_size 48 --lr 0.008 --max_steps 12000 --eval_interval 1000 --fix_eval_interval --log_step 1000""",
    ),
    "lemma": Recipe(
        "lemmatizer",
        4000,
        """--train_file train-types.conllu --eval_file dev-types.conllu --secondary_file train-words.conllu
        --secondary_rate 0 --skip_blank_lemmas --hidden_dim 64 --emb_dim 32 --pos_dim 32 --dropout 0.1
        --emb_dropout 0.1 --pos_dropout 0.1 --lr 0.006 --num_epoch 8 --log_step 200""",
    ),
    "depparse": Recipe(
        "parser",
        12000,
        """--lang en --train_file train-tagged.conllu --eval_file dev-tagged.conllu --no_pretrain --no_char --no_ufeats
        --no_linearization --no_distance --hidden_dim 112 --num_layers 2 --word_emb_dim 40 --word_cutoff 3
        --tag_emb_dim 40 --deep_biaff_hidden_dim 80 --dropout 0.25 --word_dropout 0.1 --optim adam --no_second_optim
        --no_plateau --no_checkpoint --lr 0.005 --beta2 0.95 --weight_decay 0 --batch_size 1000 --max_steps 12000
        --max_steps_before_stop 12000 --eval_interval 1000 --log_step 1000""",
    ),
}
SCORES = ("Sentences", "Words", "UPOS", "XPOS", "UFeats", "Lemmas", "UAS", "LAS")
LAST_RATE = 0.02  # as a share of the first


def read_split(treebank: Path, split: str) -> list[Sentence]:
    paths = sorted([*treebank.glob(f"*-{split}.conllu"), *treebank.glob(f"*-{split}.conllu.gz")])
    if not paths:
        raise UserError(f"{treebank}: no *-{split}.conllu or *-{split}.conllu.gz here; give the treebank's folder.")
    content = paths[0].read_bytes()
    text = (gzip.decompress(content) if paths[0].suffix == ".gz" else content).decode("utf-8")
    return [[line.split("\t") for line in block.split("\n")] for block in text.strip().split("\n\n")]


def write_conllu(sentences: Iterable[Sentence], path: Path) -> None:
    path.write_text("".join("".join("\t".join(line) + "\n" for line in own) + "\n" for own in sentences), "utf-8")


def lemma_examples(sentences: list[Sentence]) -> list[Line]:
    """Return the words whose lemmas are to be learned.

    An abbreviation of a letter or two is left out: a stray "t" is far more often a typing slip than "trillion".
    """
    words = [line for sentence in sentences for line in filter(is_word, sentence) if line[LEMMA] != "_"]
    return [line for line in words if not ("Abbr=Yes" in line[FEATS] and len(line[FORM]) < 3 and line[UPOS] == "NUM")]


def alone(form: str, lemma: str, upos: str) -> Sentence:
    return [["1", form, lemma, upos, "_", "_", "0", "root", "_", "_"]]


def write_lemmas(sentences: list[Sentence], stem: Path) -> None:
    """Write STEM-words.conllu for the lemmatizer's dictionary, and STEM-types.conllu for its network.

    The network only ever sees rare words, so it gets each distinct one once. It gets no typos or abbreviations: their
    lemmas are spelt correctly, which would teach it to rewrite words.
    """
    words = lemma_examples(sentences)
    regular = [line for line in words if "Typo=Yes" not in line[FEATS] and "Abbr=Yes" not in line[FEATS]]
    types = sorted({(line[FORM], line[LEMMA], line[UPOS]) for line in regular})
    capitals = [(form.upper(), lemma, upos) for form, lemma, upos in types if form.islower() and form != lemma]
    write_conllu(starmap(alone, types + capitals), Path(f"{stem}-types.conllu"))
    write_conllu((alone(line[FORM], line[LEMMA], line[UPOS]) for line in words), Path(f"{stem}-words.conllu"))


def write_split(sentences: list[Sentence], stem: Path) -> None:
    """Write a split as STEM.conllu, and its raw text as STEM.txt."""
    write_conllu(sentences, Path(f"{stem}.conllu"))
    conllu_to_text.main([f"{stem}.conllu", f"{stem}.txt"])


def prepare(treebank: Path, work: Path) -> None:
    """Write the trainers' inputs. The test split is never read."""
    for split in ("train", "dev"):
        sentences, stem = read_split(treebank, split), work / split
        if split == "train":
            sentences += list(retyped(sentences))
        write_split(sentences, stem)
        write_lemmas(sentences, stem)
        prepare_tokenizer_data.main([f"{stem}.txt", f"{stem}.conllu", "-o", f"{stem}.labels", "-m", f"{stem}-mwt.json"])
    contract_mwt.contract_mwt(work / "dev.conllu", work / "dev-contracted.conllu")


def retag(work: Path, model: Path) -> None:
    """Give the parser the tagger's own tags to learn from, mistakes and all, as those are what it will get."""
    nlp = pipeline.load(model, "en")
    for split in ("train", "dev"):
        document = CoNLL.conll2doc(str(work / f"{split}.conllu"))
        for processor in ("pos", "lemma"):
            nlp.processors[processor].process(document)
        CoNLL.write_doc2conll(document, str(work / f"{split}-tagged.conllu"))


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
    trained = [processor for processor in RECIPES if (work / f"{processor}.pt").exists()]
    english: dict[str, object] = {"lang_name": "English", "packages": {"default": dict.fromkeys(trained, PACKAGE_NAME)}}
    for processor in trained:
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
            if processor in PARSER:
                retag(work, out)
            train(processor, work)
            publish(work, out)


def score(treebank: Path, folder: Path, split: str) -> dict[str, float]:
    """Tag a split's raw text, and return the F1 scores of the CoNLL 2018 shared task, as percentages."""
    with tempfile.TemporaryDirectory() as scratch:
        stem = Path(scratch) / split
        write_split(read_split(treebank, split), stem)
        tags = from_table(Tagger(folder, "en").tag([closed_up(Path(f"{stem}.txt").read_text("utf-8"))]), 1)
        trees, parsed = Parser(folder, "en").parse(tags), io.StringIO()
        assert trees.head_offsets is not None and trees.relations is not None
        words, columns = trees.distinct_words(), (trees.words, trees.head_offsets, trees.relations)
        for place, word, offset, relation in zip(trees.places_in_sentence() + 1, *columns, strict=True):
            head, name = offset and place + offset, trees.relation_names[relation]
            print("\n" * int(place == 1 and parsed.tell() > 0), end="", file=parsed)
            print(place, *words[word], head, name, "_", "_", sep="\t", file=parsed)
        scores = ud_scores(f"{stem}.conllu", io.StringIO(parsed.getvalue() + "\n"))
    return {name: round(100 * scores[name].f1, 1) for name in SCORES}


def main() -> None:
    parser = argparse.ArgumentParser(description="Train the compact English model, or score an English one.")
    parser.add_argument("action", choices=["train", "score"])
    parser.add_argument(
        "treebank", type=Path, help="folder with a treebank such as UD English EWT, as .conllu or .conllu.gz"
    )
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
