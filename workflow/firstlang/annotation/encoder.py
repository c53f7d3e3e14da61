"""A frozen pretrained network as a view of the text.

A text's features are the peak of each feed-forward unit over its tokens. Those units respond to particular words,
constructions and mistakes, which an average of the hidden states would blur.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Self

import numpy as np

from firstlang.annotation.annotator import Annotator, Texts
from firstlang.arrays import Array
from firstlang.errors import UserError
from firstlang.settings import Settings

LONGEST_WINDOW = 512  # tokens
OVERLAP = 1 / 16  # of a window, so that no token is seen only at an edge
UNUSED_LAYERS = 1 / 6  # the last ones serve the network's own training task
MODEL_FILES = ["*.json", "*.safetensors", "*.model", "vocab.txt", "merges.txt", "LICENSE*", "README.md"]


class Encoder(Annotator):
    name = bundle = "encoder"

    @classmethod
    def prepare(cls, settings: Settings, corpus: Texts, needs: Mapping[str, Annotator]) -> Self:
        model = settings.encoder.model
        return cls(corpus.language, download(model, settings.cache_folder() / "encoders"), model)

    @classmethod
    def download_needed(cls, settings: Settings, corpus: Texts) -> str | None:
        model, cache = settings.encoder.model, settings.cache_folder()
        return None if Path(model).is_dir() else f"The encoder {model} from Hugging Face, unless {cache} has it."

    def annotate(self, texts: Sequence[str], needs: Mapping[str, Any]) -> Array:
        return self._network.encode(texts)

    def model_files(self) -> list[Path]:
        """Return the files that a copy of the model needs, with its licence."""
        assert self.folder is not None
        return sorted({path for pattern in MODEL_FILES for path in self.folder.glob(pattern) if path.is_file()})

    @cached_property
    def _network(self) -> "Network":
        assert self.folder is not None
        return Network(self.folder)


ANNOTATOR = Encoder


def download(model: str, cache: Path) -> Path:
    """Return the folder of a model, given that folder or its name on Hugging Face."""
    _require_transformers()
    folder = Path(model).expanduser()
    if not folder.is_dir():
        folder = _fetch(model, cache)
    if not (folder / "config.json").is_file() or not any(folder.glob("*.safetensors")):
        raise UserError(
            f"Setting encoder.model: {model} lacks config.json or weights in a .safetensors file. "
            "Choose a model that has both, or save this one again with save_pretrained."
        )
    return folder.resolve()


def _fetch(name: str, cache: Path) -> Path:
    from huggingface_hub import snapshot_download

    try:
        return Path(snapshot_download(name, cache_dir=cache, allow_patterns=MODEL_FILES, ignore_patterns="*/*"))
    except Exception as error:  # the hub's client, its HTTP library and its file store share no other base class
        raise UserError(
            f"Setting encoder.model: {name} is not a folder, and could not be fetched from Hugging Face "
            f"({type(error).__name__}). Check the name and the connection, or give the folder of a downloaded copy."
        ) from error


def _require_transformers() -> None:
    if find_spec("transformers") is None:
        raise UserError("The encoder needs the transformers package. Install it: pip install 'firstlang[encoder]'")


def _load(folder: Path) -> tuple[Any, Any]:
    """Return the tokenizer, and the network without its last layers."""
    _require_transformers()
    import transformers
    from safetensors import SafetensorError

    # Leaving out the last layers is deliberate, so the loader's list of unused weights would only alarm.
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    offline = {"local_files_only": True, "trust_remote_code": False}
    try:
        config = transformers.AutoConfig.from_pretrained(folder, **offline)
        config.num_hidden_layers -= int(config.num_hidden_layers * UNUSED_LAYERS)
        network = transformers.AutoModel.from_pretrained(folder, config=config, use_safetensors=True, **offline)
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **offline)
    except (OSError, ValueError, AttributeError, RuntimeError, SafetensorError) as error:
        reason = str(error).strip().partition("\n")[0]
        raise UserError(f"{folder}: the encoder cannot be loaded ({reason}). Set encoder.model to another.") from error
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise UserError(f"{folder}: the encoder has no vocabulary. Save its tokenizer in the same folder.")
    return tokenizer, network.get_encoder() if config.is_encoder_decoder else network


class Network:
    """Use one from one thread at a time."""

    def __init__(self, folder: Path) -> None:
        import torch

        self.tokenizer, network = _load(folder)
        self.device = "cuda" if torch.cuda.is_available() else "cpu"
        self.network = network.float().to(self.device).eval()
        # Some networks keep two positions for themselves.
        positions = getattr(network.config, "max_position_embeddings", LONGEST_WINDOW) - 2
        self.window = min(LONGEST_WINDOW, self.tokenizer.model_max_length, positions)
        self._units: list[Any] = []
        for module in network.modules():
            if getattr(module, "weight", torch.empty(0)).ndim == 2:
                module.register_forward_pre_hook(self._record_units)
        self.width = len(self._peaks([0], [0]))

    def encode(self, texts: Sequence[str]) -> Array:
        """Return texts by units. Each window runs alone, so no text can change another's last digits."""
        peaks = np.zeros((len(texts), self.width), np.float32)
        for row, text in enumerate(texts):
            windows = self.tokenizer(
                text.encode("utf-8", "replace").decode(),
                truncation=True,
                max_length=self.window,
                stride=int(self.window * OVERLAP),
                return_overflowing_tokens=True,
                return_special_tokens_mask=True,
            )
            pairs = zip(windows["input_ids"], windows["special_tokens_mask"], strict=True)
            if found := [self._peaks(tokens, special) for tokens, special in pairs if not all(special)]:
                peaks[row] = np.max(found, axis=0)
        return peaks

    def _record_units(self, _module: Any, inputs: tuple[Any, ...]) -> None:
        """In any architecture, the feed-forward units are the input of a product that is wider than a hidden state."""
        if inputs and inputs[0].ndim == 3 and inputs[0].shape[2] > self.network.config.hidden_size:
            self._units.append(inputs[0][0])

    def _peaks(self, tokens: list[int], special: list[int]) -> Array:
        import torch

        self._units.clear()
        own = torch.tensor(special, device=self.device) == 0
        with torch.inference_mode():
            self.network(input_ids=torch.tensor([tokens], device=self.device))
        if not self._units:
            raise UserError("The encoder has no feed-forward layers. Set encoder.model to a model such as BERT.")
        return torch.cat([units[own].amax(0) for units in self._units]).cpu().numpy()
