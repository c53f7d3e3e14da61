"""A pretrained network as a view of the text: finding its files, and keeping them with a model."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from firstlang.annotation.annotator import Annotator, Texts
from firstlang.arrays import Array
from firstlang.errors import UserError
from firstlang.settings import Settings

if TYPE_CHECKING:
    from firstlang.annotation.network import Network

MODEL_FILES = ["*.json", "*.safetensors", "*.model", "vocab.txt", "merges.txt", "LICENSE*", "README.md"]
ENGLISH = "FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"
MULTILINGUAL = "FacebookAI/xlm-roberta-base@e73636d4f797dec63c3081bb6ed5c7b0bb3f2089"


class Encoder(Annotator):
    name = bundle = "encoder"

    @classmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Self:
        from firstlang.annotation.network import Reading

        model = _chosen(settings, corpus.language)
        folder = download(model, settings.cache_folder() / "encoders")
        # The hub's folder is named for the commit.
        described = model if Path(model).is_dir() else f"{model.partition('@')[0]}@{folder.name}"
        encoder = cls(corpus.language, folder, described, asdict(Reading(precision=settings.encoder.precision)))
        encoder.annotate(["A model that cannot read this is refused before any long job."], needs)
        return encoder

    @classmethod
    def download_needed(cls, settings: Settings, corpus: Texts) -> str | None:
        model, cache = _chosen(settings, corpus.language), settings.cache_folder()
        name = model.partition("@")[0]
        return None if Path(model).is_dir() else f"The encoder {name} from Hugging Face, unless {cache} has it."

    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Array:
        return self._network.encode(texts)

    def credit(self, text: str, slopes: Array) -> tuple[Array, Array]:
        return self._network.credit(text, slopes)

    def model_files(self) -> list[Path]:
        """Return the files that a copy of the model needs, with its licence."""
        assert self.folder is not None
        return sorted({path for pattern in MODEL_FILES for path in self.folder.glob(pattern) if path.is_file()})

    @cached_property
    def _network(self) -> "Network":
        from firstlang.annotation.network import Network, Reading  # it loads PyTorch

        assert self.folder is not None
        return Network(self.folder, Reading(**self.options))


ANNOTATOR = Encoder


def _chosen(settings: Settings, language: str) -> str:
    model = settings.encoder.model
    return (ENGLISH if language == "en" else MULTILINGUAL) if model == "auto" else model


def download(model: str, cache: Path) -> Path:
    """Return the folder of a model, given that folder, or NAME or NAME@REVISION on Hugging Face."""
    folder = Path(model) if Path(model).is_dir() else _fetch(model, cache)
    if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
        raise UserError(
            f"Setting encoder.model: {model} lacks config.json or weights in a .safetensors file. "
            "Choose a model that has both, or save this one again with save_pretrained."
        )
    return folder.resolve()


def _fetch(model: str, cache: Path) -> Path:
    from huggingface_hub import snapshot_download
    from huggingface_hub.utils.tqdm import disable_progress_bars

    disable_progress_bars()
    name, _, revision = model.partition("@")
    wanted: dict[str, Any] = {"revision": revision or None, "allow_patterns": MODEL_FILES, "ignore_patterns": "*/*"}
    try:
        return Path(snapshot_download(name, cache_dir=cache, **wanted))
    except Exception as error:  # the hub's client, its HTTP library and its file store share no other base class
        raise UserError(
            f"Setting encoder.model: {model} is not a folder, and could not be fetched from Hugging Face "
            f"({type(error).__name__}). Check the name and the connection, or give the folder of a downloaded copy."
        ) from error
