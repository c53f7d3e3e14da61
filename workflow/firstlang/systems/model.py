"""A saved model: one zip file with a manifest, the fitted system, and the models of any annotators that it needs.

The format is a promise to users. Any change to what is stored, or to how a text becomes features, needs a new
FORMAT_VERSION and a migration such as `format_1.py`.
"""

import io
import json
import shutil
import zipfile
import zlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any, Self

import numpy as np

from firstlang import storage
from firstlang.annotation.annotator import Annotator, annotate_all
from firstlang.annotation.registry import ANNOTATORS
from firstlang.errors import UserError, explained
from firstlang.files import replacing
from firstlang.patterns.documents import Documents
from firstlang.systems import format_1
from firstlang.systems.answers import Answers
from firstlang.systems.evidence import find_evidence
from firstlang.systems.familiarity import Familiarity
from firstlang.systems.predictions import NO_LABEL
from firstlang.systems.system import System, Vote, features_for
from firstlang.tagging.tokens import Tokens

FORMAT_VERSION = 2
SHORT_SHARE = 0.25  # of the median training text


@dataclass
class Manifest:
    system: str
    recipe: dict[str, Any]  # its specification, for people to read
    labels: list[str]
    language: str
    corpus: dict[str, Any]  # name, fingerprint, texts, synthetic
    median_characters: float
    coverage: float = 0.9  # that the candidates aim at, unless another is asked for
    spells_out: bool = True
    annotators: dict[str, dict[str, Any]] = field(default_factory=dict)  # each one's description, options and revision
    format_version: int = FORMAT_VERSION
    firstlang_version: str = field(default_factory=lambda: version("firstlang"))


@dataclass
class Model:
    manifest: Manifest
    system: System | Vote
    annotators: dict[str, Annotator]
    familiarity: Familiarity | format_1.TaggerLanguage
    unpacked: TemporaryDirectory[str] | None = None  # holds the annotators' models for as long as this one lives

    @property
    def needs_tags(self) -> bool:
        """Say whether the texts must bring their own, as those that the model was trained on did."""
        return any(annotator.is_brought for annotator in self.annotators.values())

    def answer(self, texts: Sequence[str], tags: Tokens | None = None, explain: bool = False) -> Answers:
        if tags is None and self.needs_tags:
            raise UserError(
                f"The model of {self.manifest.system} was trained on tags from a CoNLL-U file. Tag the new texts with "
                "the same tagger, and give that file with --tagged."
            )
        manifest, objections = self.manifest, self.familiarity.objections(texts)
        documents = Documents(manifest.language, texts, annotate_all(self.annotators, texts, tags), manifest.spells_out)
        features = features_for(self.system, documents)
        found = self.system.predict(features, np.arange(len(texts)), len(manifest.labels))
        shortest = SHORT_SHARE * manifest.median_characters
        return Answers(
            manifest.labels,
            replace(found, predicted=np.where(list(map(bool, objections)), NO_LABEL, found.predicted)),
            [why or "short" * (len(text) < shortest) for text, why in zip(texts, objections, strict=True)],
            find_evidence(self.system, documents, features, self.annotators, found.predicted) if explain else None,
        )

    def save(self, path: Path) -> None:
        # Weights do not compress, but trees do.
        has_trees = any(member.spec.learner.name == "forest" for member in self.system.systems())
        stated = {
            name: {key: getattr(annotator, key) for key in ("description", "options", "revision")}
            for name, annotator in self.annotators.items()
        }
        bundled = {
            f"{annotator.bundle}/{file.relative_to(annotator.folder).as_posix()}": file
            for annotator in self.annotators.values()
            if annotator.folder
            for file in annotator.model_files()
        }
        method = zipfile.ZIP_DEFLATED if has_trees else zipfile.ZIP_STORED
        with replacing(path) as partial, zipfile.ZipFile(partial, "w", method, compresslevel=1) as archive:

            def member(name: str) -> IO[bytes]:
                return archive.open(name, "w", force_zip64=True)  # undated, so that the same model has the same bytes

            with member("manifest.json") as file:
                manifest = asdict(replace(self.manifest, annotators=stated))
                file.write(json.dumps(manifest, ensure_ascii=False, indent=1).encode())
            for name, fitted in (("system.npz", self.system), ("familiarity.npz", self.familiarity)):
                with member(name) as file:
                    storage.write(file, fitted)
            for name, source in bundled.items():
                with member(name) as file, source.open("rb") as original:
                    shutil.copyfileobj(original, file)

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
        if stated["format_version"] == 1:
            system = storage.load(io.BytesIO(archive.read("system.npz")), format_1.upgraded_settings)
            manifest = Manifest(**format_1.upgraded_manifest(stated, system))
            familiarity = format_1.familiarity_of(system, manifest.language)
        else:
            manifest = Manifest(**stated)
            system, familiarity = (
                storage.load(io.BytesIO(archive.read(f"{name}.npz"))) for name in ("system", "familiarity")
            )
        annotators, unpacked = {}, TemporaryDirectory(prefix="firstlang-")
        archive.extractall(unpacked.name, [name for name in archive.namelist() if "/" in name])
        for name, own in manifest.annotators.items():
            kind = ANNOTATORS[name].load()
            folder = Path(unpacked.name, kind.bundle)
            annotators[name] = kind(manifest.language, folder if folder.is_dir() else None, **own)
        return cls(manifest, system, annotators, familiarity, unpacked)
