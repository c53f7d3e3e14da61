"""A saved model: one zip file with a manifest, the fitted system, and any tagger or encoder that it needs.

The format is a promise to users. Any change to what is stored, or to how a text becomes features, needs a new
FORMAT_VERSION and a migration here.
"""

import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

import numpy as np

from firstlang import state
from firstlang.errors import UserError, explained
from firstlang.files import replacing
from firstlang.patterns.annotation import Annotator
from firstlang.systems import format_1
from firstlang.systems.explanation import explain
from firstlang.systems.familiarity import Familiarity
from firstlang.systems.recipes import Recipe, learners_of, sources_of
from firstlang.systems.system import System, Vote, features_for
from firstlang.tagging.tokens import Tokens

FORMAT_VERSION = 2
REASONS = 10
SHORT_SHARE = 0.25  # of the median training text


@dataclass
class Manifest:
    system: str
    recipe: Recipe
    labels: list[str]
    language: str
    corpus: dict[str, Any]  # name, fingerprint, texts, synthetic
    median_characters: float
    pretokenized: bool
    format_version: int = FORMAT_VERSION
    firstlang_version: str = field(default_factory=lambda: version("firstlang"))


@dataclass
class Model:
    manifest: Manifest
    system: System | Vote
    annotator: Annotator
    familiarity: Familiarity | format_1.TaggerLanguage
    unpacked: TemporaryDirectory[str] | None = None  # holds the tagger and the encoder for as long as the model lives

    @property
    def needs_tags(self) -> bool:
        """Say whether the texts must bring their own, as those that the model was trained on did."""
        return "tags" in sources_of(self.manifest.recipe) and self.annotator.tagger is None

    def label(self, texts: Sequence[str], tags: Tokens | None = None, reasons: bool = False) -> list[dict[str, Any]]:
        """Return a row for each text: its predicted label, any probabilities, a note, and on request its features."""
        recipe, labels = self.manifest.recipe, self.manifest.labels
        if tags is None and self.needs_tags:
            raise UserError(
                f"The model of {self.manifest.system} was trained on tags from a CoNLL-U file. Tag the new texts with "
                "the same tagger, and give that file with --tagged."
            )
        documents = self.annotator.documents(texts, sources_of(recipe), tags)
        features = features_for(recipe, documents)
        predicted, probabilities = self.system.predict(features, np.arange(len(texts)), len(labels))
        columns: dict[str, list[Any]] = {"predicted": [labels[label] for label in predicted]}
        if probabilities is not None:
            columns |= {
                f"p_{label}": own
                for label, own in zip(labels, probabilities.astype(float).round(8).T.tolist(), strict=True)
            }
        columns["note"] = [
            "short" if len(text) < SHORT_SHARE * self.manifest.median_characters else "" for text in texts
        ]
        if reasons:
            found = explain(self.system, documents, features, predicted, REASONS)
            columns["features"] = [[reason._asdict() for reason in own] for own in found]
        rows = (dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True))
        withheld: dict[str, Any] = dict.fromkeys(columns) | {"predicted": ""} | ({"features": []} if reasons else {})
        objections = self.familiarity.objections(texts)
        return [withheld | {"note": why} if why else row for row, why in zip(rows, objections, strict=True)]

    def save(self, path: Path) -> None:
        # Weights do not compress, but trees do.
        has_trees = any(system["learner"]["name"] == "forest" for system in learners_of(self.manifest.recipe))
        method = zipfile.ZIP_DEFLATED if has_trees else zipfile.ZIP_STORED
        with replacing(path) as partial, zipfile.ZipFile(partial, "w", method, compresslevel=1) as archive:
            archive.writestr("manifest.json", json.dumps(asdict(self.manifest), ensure_ascii=False, indent=1))
            with archive.open("system.npz", "w", force_zip64=True) as file:
                state.write(file, self.system)
            with archive.open("familiarity.npz", "w") as file:
                state.write(file, self.familiarity)
            for name, source in self._bundled():
                with archive.open(name, "w", force_zip64=True) as file, source.open("rb") as original:
                    shutil.copyfileobj(original, file)

    def _bundled(self) -> Iterator[tuple[str, Path]]:
        if tagger := self.annotator.tagger:
            from firstlang.tagging.sources import model_files

            files = {
                *model_files(tagger, self.manifest.language).values(),
                tagger / "resources.json",
                *tagger.glob("NOTICE"),
            }
            yield from ((f"tagger/{path.relative_to(tagger).as_posix()}", path) for path in sorted(files))
        if folder := self.annotator.encoder:
            from firstlang.patterns import encoder

            yield from ((f"encoder/{path.name}", path) for path in encoder.model_files(folder))

    @classmethod
    def load(cls, path: Path) -> Self:
        if not path.is_file():
            raise UserError(f"{path}: there is no such file. Name a saved model, such as results/NAME/models/stack.")
        try:
            with explained(), zipfile.ZipFile(path) as archive:
                return cls._read(archive)
        except (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError, OSError):
            raise UserError(
                f"{path} is damaged, or is not a firstlang model. Copy it again, or train it again."
            ) from None

    @classmethod
    def _read(cls, archive: zipfile.ZipFile) -> Self:
        stated = json.loads(archive.read("manifest.json"))
        if stated["format_version"] > FORMAT_VERSION:
            raise UserError(
                f"{archive.filename} has model format {stated['format_version']}, and this firstlang reads up to "
                f"{FORMAT_VERSION}. Upgrade firstlang."
            )
        manifest = Manifest(**stated)
        system = state.load(io.BytesIO(archive.read("system.npz")))
        annotator, unpacked = Annotator(manifest.language, pretokenized=manifest.pretokenized), None
        if bundled := [name for name in archive.namelist() if name.startswith(("tagger/", "encoder/"))]:
            unpacked = TemporaryDirectory(prefix="firstlang-")
            archive.extractall(unpacked.name, bundled)
            folders = (Path(unpacked.name, name) for name in ("tagger", "encoder"))
            annotator.tagger, annotator.encoder = (folder if folder.is_dir() else None for folder in folders)
        if manifest.format_version == 1:
            familiarity = format_1.familiarity_of(system, manifest.language, "tags" in sources_of(manifest.recipe))
        else:
            familiarity = state.load(io.BytesIO(archive.read("familiarity.npz")))
        return cls(manifest, system, annotator, familiarity, unpacked)
