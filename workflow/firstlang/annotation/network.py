"""A frozen pretrained network, read for how strongly each of its feed-forward units responds to a text.

Those units respond to particular words, constructions and mistakes, which an average of the hidden states would blur.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
import torch
import transformers

from firstlang.annotation.precision import quickest_precision, set_precision
from firstlang.arrays import Array
from firstlang.errors import UserError

OVERLAP = 1 / 16  # of a window, so that no token is seen only at an edge
PROBE_TOKENS = 64


@dataclass(frozen=True)
class Reading:
    """How a network is read. A saved model keeps these, so the defaults may change."""

    pooling: Literal["rms", "peak"] = "rms"  # over a text's tokens; rms is of the positive part
    window: int = 256  # tokens
    # Shares of the layers. The first see little more than words, and the last serve the network's own training task.
    first_skipped: float = 1 / 3
    last_skipped: float = 1 / 3
    precision: str = "auto"


class _EnoughLayers(Exception):
    """Ends a pass through the network, whatever its architecture."""


class Network:
    """Each window of a text runs alone, so no text can change another's numbers. Use it from one thread at a time."""

    def __init__(self, folder: Path, reading: Reading) -> None:
        self.reading, self.device = reading, "cuda" if torch.cuda.is_available() else "cpu"
        self._units: list[Any] = []
        self._layers = slice(None)
        try:
            self._load(folder)
        except UserError:
            raise
        except Exception as error:  # each architecture and file format fails in a way of its own
            reason = str(error).strip().partition("\n")[0]
            raise UserError(
                f"{folder}: the encoder cannot be loaded ({reason}). Set encoder.model to another."
            ) from error

    def _load(self, folder: Path) -> None:
        transformers.logging.set_verbosity_error()  # its list of unused weights would only alarm
        transformers.logging.disable_progress_bar()
        offline = {"local_files_only": True, "trust_remote_code": False}
        # On a processor, the plain attention is the quicker one in low precision.
        network = transformers.AutoModel.from_pretrained(
            folder, use_safetensors=True, attn_implementation="eager", **offline
        )
        self.tokenizer, config = _tokenizer(folder, offline), network.config
        self.network = (network.get_encoder() if config.is_encoder_decoder else network).float().to(self.device).eval()
        # Some networks keep two positions for themselves, and some state no limit.
        limits = self.reading.window, self.tokenizer.model_max_length, getattr(config, "max_position_embeddings", 0) - 2
        self.window = min(limit for limit in limits if limit > 0)
        for module in self.network.modules():
            if getattr(module, "weight", torch.empty(0)).ndim == 2:
                module.register_forward_pre_hook(self._record_units)
        probe = np.linspace(0, self.tokenizer.vocab_size - 1, min(PROBE_TOKENS, self.window), dtype=int).tolist()
        if not (layers := len(self._run(probe))):
            raise UserError(f"{folder}: the encoder has no feed-forward layers. Set encoder.model to one such as BERT.")
        skipped = self.reading.first_skipped, self.reading.last_skipped
        self._layers = slice(int(layers * skipped[0]), layers - int(layers * skipped[1]))
        is_free = self.reading.precision == "auto" or self.device == "cuda"
        precision = quickest_precision(self.device) if is_free else self.reading.precision
        set_precision(self.network, precision, lambda: self._run(probe))
        self.width = sum(units.shape[1] for units in self._run(probe))

    def encode(self, texts: Sequence[str]) -> Array:
        """Return texts by units."""
        rows = np.zeros((len(texts), self.width), np.float32 if self.reading.pooling == "peak" else np.float16)
        for row, text in zip(rows, texts, strict=True):
            row[:] = self._pooled(text)[0].cpu().numpy()
        return rows

    def credit(self, text: str, slopes: Array) -> tuple[Array, Array]:
        """Split Σ_u slopes[u] × feature[u] among the text's tokens. Return their spans, (tokens, 2), and their parts.

        A root mean square f over T tokens is Σ_t a_t² / (T f). A peak belongs to the token that has it.
        """
        features, count = self._pooled(text)
        weights, spans, parts = torch.as_tensor(slopes, dtype=torch.float32, device=self.device), [], []
        for own_spans, layers in self._windows(text):
            units = torch.cat(layers, 1).float()  # (tokens, units)
            if self.reading.pooling == "peak":
                shares = (units == features) * features
            else:
                shares = units.relu().square() / (count * features).clamp(min=1e-12)
            spans += own_spans
            parts += (shares @ weights).tolist()
        return np.array(spans, int).reshape(-1, 2), np.array(parts)

    def _pooled(self, text: str) -> tuple[Any, int]:
        """Return a number for each unit, and how many tokens were read."""
        pooled, count = torch.zeros(self.width, device=self.device), 0
        for spans, layers in self._windows(text):
            if self.reading.pooling == "peak":
                peaks = torch.cat([units.amax(0) for units in layers]).float()
                pooled = torch.maximum(pooled, peaks) if count else peaks
            else:
                pooled += torch.cat([units.relu().square_().sum(0) for units in layers])
            count += len(spans)
        return (pooled if self.reading.pooling == "peak" else (pooled / max(count, 1)).sqrt()), count

    def _windows(self, text: str) -> Iterator[tuple[list[tuple[int, int]], list[Any]]]:
        """For each window, yield where its tokens stand in the text, and each layer's tokens by units."""
        windows = self.tokenizer(
            text.encode("utf-8", "replace").decode(),
            truncation=True,
            max_length=self.window,
            stride=int(self.window * OVERLAP),
            return_overflowing_tokens=True,
            return_special_tokens_mask=True,
            return_offsets_mapping=True,
        )
        for tokens, special, spans in zip(
            windows["input_ids"], windows["special_tokens_mask"], windows["offset_mapping"], strict=True
        ):
            if not all(special):
                own = slice(special.index(0), len(special) - special[::-1].index(0))
                yield spans[own], [units[own] for units in self._run(tokens)]

    def _run(self, tokens: list[int]) -> list[Any]:
        self._units = []
        with torch.no_grad(), suppress(_EnoughLayers):
            self.network(input_ids=torch.tensor([tokens], device=self.device))
        return self._units[self._layers]

    def _record_units(self, _module: Any, inputs: tuple[Any, ...]) -> None:
        """In any architecture, the feed-forward units are the input of a product that is wider than a hidden state."""
        if inputs and inputs[0].ndim == 3 and inputs[0].shape[2] > self.network.config.hidden_size:
            self._units.append(inputs[0].flatten(0, 1))
            if len(self._units) == self._layers.stop:
                raise _EnoughLayers


def _tokenizer(folder: Path, options: dict[str, bool]) -> Any:
    tokenizer = None
    with suppress(ImportError, OSError, TypeError, ValueError):  # their messages speak of packages that would not help
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **options)
    if not getattr(tokenizer, "is_fast", False) or len(tokenizer or ()) <= len(
        getattr(tokenizer, "all_special_ids", ())
    ):
        raise UserError(
            f"{folder}: the encoder has no fast tokenizer that can be read. Put its tokenizer.json in that folder, or "
            "set encoder.model to a model that has one."
        )
    return tokenizer
