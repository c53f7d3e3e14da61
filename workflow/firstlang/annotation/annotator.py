"""What every annotator does, and running several in order."""

import json
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, fields
from hashlib import file_digest, sha256
from pathlib import Path
from typing import Any, ClassVar, Self, TypeAlias

import numpy as np

from firstlang.annotation.registry import ANNOTATORS, with_their_needs
from firstlang.arrays import Array
from firstlang.files import PACKAGE, read_json, write_json
from firstlang.settings import Settings
from firstlang.tagging import tokens
from firstlang.tagging.tokens import Tokens

Annotation: TypeAlias = Tokens | Array  # tokens, or for each text a row of numbers, whose columns may have names
CHARACTERS_AT_ONCE = 400_000


@dataclass(frozen=True)
class Texts:
    """What an annotator may know of the texts when it is prepared."""

    language: str
    texts: Sequence[str] = ()
    pretokenized: bool = False  # they came split into sentences and words
    has_tags: bool = False  # they came with CoNLL-U


@dataclass
class Annotator(ABC):
    """A subclass has no fields of its own, and loads its model when that is first needed."""

    name: ClassVar[str]
    bundle: ClassVar[str]  # the folder in a saved model that holds `model_files`

    language: str
    folder: Path | None  # of its model, if it has one
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    # This identifies all that an annotation depends on, but for the text and the code. What is made from tags that
    # came with the texts has none, and is not cached.
    revision: str = ""

    @classmethod
    @abstractmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, "Annotator"]) -> Self:
        """Find the model, or download it. Refuse here what cannot work, as no long job has started yet."""

    @abstractmethod
    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Annotation:
        """`needs` has the same texts' annotations from the annotators that this one builds on."""

    def credit(self, text: str, slopes: Array) -> tuple[Array, Array] | None:
        """Split slopes · (a text's row of numbers) among spans of the text. Named columns need no such help."""
        return None

    def model_files(self) -> list[Path]:
        return []

    @classmethod
    def download_needed(cls, settings: Settings, corpus: Texts) -> str | None:
        """Say what `prepare` would fetch from the network."""
        return None

    def save(self, path: Path) -> None:
        # A model inside the package is named from there, so that results can move to another installation.
        folder = self.folder and str(self.folder.relative_to(PACKAGE) if self.is_built_in else self.folder.absolute())
        write_json(path, asdict(self) | {"name": self.name, "folder": folder})

    @property
    def is_brought(self) -> bool:
        """Say whether the annotations come with the texts, in CoNLL-U."""
        return False

    @property
    def is_built_in(self) -> bool:
        return self.folder is not None and self.folder.is_relative_to(PACKAGE)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves the loaded network out."""
        return {each.name: getattr(self, each.name) for each in fields(self)}


def load_annotators(paths: Iterable[Path]) -> dict[str, Annotator]:
    annotators = {}
    for saved in map(read_json, paths):
        name = saved.pop("name")
        annotators[name] = ANNOTATORS[name].load()(**saved | {"folder": saved["folder"] and PACKAGE / saved["folder"]})
    return annotators


def prepare(name: str, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Annotator:
    annotator: Annotator = ANNOTATORS[name].load().prepare(settings, corpus, needs)
    built_on = [needs[needed].revision for needed in ANNOTATORS[name].needs]
    if annotator.is_brought or not all(built_on):
        return annotator
    digest = sha256(json.dumps([annotator.language, annotator.options, built_on]).encode())
    for path in annotator.model_files():
        with path.open("rb") as file:
            digest.update(file_digest(file, "sha256").digest())
    annotator.revision = digest.hexdigest()[:16]
    return annotator


def prepare_all(names: Iterable[str], settings: Settings, corpus: Texts) -> dict[str, Annotator]:
    annotators: dict[str, Annotator] = {}
    for name in with_their_needs(names):
        annotators[name] = prepare(name, settings, corpus, annotators)
    return annotators


def annotate_all(
    annotators: Mapping[str, Annotator], texts: Sequence[str], brought: Tokens | None = None
) -> dict[str, Annotation]:
    """`brought` are the tokens that came with the texts, for the annotators that take those."""
    annotations: dict[str, Annotation] = {}
    for name in with_their_needs(annotators):
        if annotators[name].is_brought:
            assert brought is not None
            annotations[name] = brought
        else:
            annotations[name] = annotate_texts(annotators[name], texts, annotations)
    return annotations


def annotate_texts(annotator: Annotator, texts: Sequence[str], others: Mapping[str, Any]) -> Annotation:
    return gather([(rows, annotate_rows(annotator, texts, others, rows)) for rows in batches(texts)])


def annotate_rows(annotator: Annotator, texts: Sequence[str], others: Mapping[str, Any], rows: Array) -> Annotation:
    needs = {name: take(others[name], rows) for name in ANNOTATORS[annotator.name].needs}
    return annotator.annotate([texts[row] for row in rows.tolist()], needs)


def take(annotation: Any, rows: Array) -> Any:
    return annotation.take(rows) if isinstance(annotation, Tokens) else annotation[rows]


def gather(parts: Sequence[tuple[Array, Any]]) -> Any:
    """Put parts together in order. Each comes with the places of its texts."""
    pieces = [piece for _, piece in parts]
    whole = tokens.join(pieces) if isinstance(pieces[0], Tokens) else np.concatenate(pieces)
    return take(whole, np.argsort(np.concatenate([places for places, _ in parts])))


def batches(texts: Sequence[str]) -> Iterator[Array]:
    """Yield the places of consecutive texts, in amounts that bound memory."""
    ends = np.cumsum([len(text) + 1 for text in texts]) // CHARACTERS_AT_ONCE
    yield from np.split(np.arange(len(texts)), np.flatnonzero(np.diff(ends)) + 1)
