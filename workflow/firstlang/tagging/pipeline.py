"""Load a Stanza pipeline safely, and run each of its steps through Stanza's public interface."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import torch

from firstlang.errors import UserError
from firstlang.tagging.sources import PARSER, TAGGER, model_files
from firstlang.tagging.tokens import Word


@contextmanager
def hiding(package: str) -> Iterator[None]:
    """Make a package that has not been imported yet look as if it were not installed."""
    sys.modules.setdefault(package, None)  # type: ignore[arg-type]
    try:
        yield
    finally:
        if sys.modules[package] is None:
            del sys.modules[package]


# Stanza's parser imports transformers if it is installed, which would slow the start of every job.
with hiding("transformers"):
    import stanza

Sentence: TypeAlias = list[str]
# What Stanza's tokenizer puts in place of a token that is too long for the other networks.
TOO_LONG = "<UNK>"
LEMMA_BATCH = 256
# Stanza would go on to repair a verb with two subjects or objects, which learners do write.
PARSER_OPTIONS = {"depparse_pretagged": True, "depparse_resolve_head_constraints": False}


class Multiword(str):
    """A token that stands for several words, such as "don't"."""

    __slots__ = ()


class Tags(NamedTuple):
    """One entry for each word, empty where the model gives no tag."""

    upos: list[str]
    xpos: list[str]
    feats: list[str]


def load(folder: Path, language: str, processors: tuple[str, ...] = TAGGER) -> Any:
    """Build a pipeline from the folder's files alone. Stanza reads them all with `weights_only`, so no code runs."""
    files = model_files(folder, language, processors)
    for option in files.keys() & {"pos_model_path", "lemma_model_path", "depparse_model_path"}:
        check_checkpoint(files[option])
    paths = {option: str(path) for option, path in files.items()}
    options = PARSER_OPTIONS if processors == PARSER else {"lemma_batch_size": LEMMA_BATCH}
    try:
        return stanza.Pipeline(
            language,
            dir=str(folder),
            package=None,
            download_method=None,
            logging_level="ERROR",
            **options,
            **paths,
        )
    except Exception as error:  # A damaged file can fail anywhere in Stanza or PyTorch.
        raise UserError(
            f"{folder}: Stanza {stanza.__version__} cannot load these models ({type(error).__name__}); "
            "download them again."
        ) from error


def check_checkpoint(path: Path) -> None:
    """Refuse a model that names a transformer: that would be loaded from outside the folder, and may bring code."""
    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=True)
        settings = [checkpoint["config"], *(part["args"] for part in checkpoint.get("contextual", []))]
    except Exception as error:
        raise UserError(f"{path}: damaged, or holds more than a Stanza model's weights; download it again.") from error
    if any(part.get("bert_model") for part in settings):
        raise UserError(f"{path}: needs a transformer from outside the folder; use Stanza's default_fast package.")


def tokenize(nlp: Any, texts: Sequence[str]) -> list[list[Sentence]]:
    """Split texts one at a time, because in a batch the padding of one changes the tokens of another."""

    def form(token: Any, text: str) -> str:
        if token.text == TOO_LONG:
            return " ".join(text[token.start_char : token.end_char].split())
        return Multiword(token.text) if "MWT=Yes" in (token.misc or "") else token.text

    return [
        [[form(token, text) for token in part.tokens] for part in nlp.processors["tokenize"].process(text).sentences]
        for text in texts
    ]


def expand(nlp: Any, tokens: Sequence[str]) -> list[list[str]]:
    """Return the words of each multiword token."""
    if "mwt" not in nlp.processors or not tokens:
        return [[str(token)] for token in tokens]
    document = stanza.Document([[{"id": 1, "text": str(token), "misc": "MWT=Yes"}] for token in tokens])
    return [[word.text for word in part.words] for part in nlp.processors["mwt"].process(document).sentences]


def tag(nlp: Any, sentences: Sequence[Sentence]) -> Tags:
    document = stanza.Document([[{"id": n, "text": form} for n, form in enumerate(part, 1)] for part in sentences])
    nlp.processors["pos"].process(document)
    return Tags(*([value or "" for value in document.get(column)] for column in Tags._fields))


def lemmatize(nlp: Any, sentences: Sequence[Sequence[tuple[str, str]]]) -> list[str]:
    """Return the lemma of each word, given sentences of words with their universal tags. It is never empty."""
    forms = [form for part in sentences for form, _ in part]
    if "lemma" not in nlp.processors or not forms:
        return forms
    document = stanza.Document(
        [[{"id": n, "text": form, "upos": upos} for n, (form, upos) in enumerate(part, 1)] for part in sentences]
    )
    lemmas = nlp.processors["lemma"].process(document).get("lemma")
    return [lemma or form for form, lemma in zip(forms, lemmas, strict=True)]


def parse(nlp: Any, sentences: Sequence[Sequence[Word]]) -> tuple[list[int], list[str]]:
    """Return each word's head, counted from 1 in its sentence with 0 for the root, and its relation."""
    document = stanza.Document(
        [[{"id": n, "text": word.form, **word._asdict()} for n, word in enumerate(part, 1)] for part in sentences]
    )
    nlp.processors["depparse"].process(document)
    return document.get("head"), document.get("deprel")
