"""Run a network's matrix products in the lowest precision that the processor is quick at."""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import torch

TYPICAL_TOKENS = 256


def quickest_precision(device: str) -> str:
    """Without instructions for it, bfloat16 is slower than float32, and 8-bit integers are the quick way."""
    if device == "cuda":
        return "float32"
    if torch.cpu.get_capabilities().get("avx512_bf16"):
        return "bfloat16"
    return "int8" if "fbgemm" in torch.backends.quantized.supported_engines else "float32"


def set_precision(network: Any, precision: str, run_probe: Callable[[], object]) -> None:
    """Change a float32 network in place. `run_probe` passes the same tokens through it on every machine."""
    products = [module for module in network.modules() if isinstance(module, torch.nn.Linear)]
    network.requires_grad_(False)
    if precision == "bfloat16":
        network.bfloat16()
        for product in products:
            # Laid out once for the processor, and not again for each window.
            weight = torch.ops.mkldnn._reorder_linear_weight(product.weight, TYPICAL_TOKENS)
            product.forward = partial(_packed_product, weight, product.bias)
    elif precision == "int8":
        for product, sizes in _input_sizes(products, run_probe).items():
            product.forward = _integer_product(product, sizes)


def _packed_product(weight: Any, bias: Any, inputs: Any) -> Any:
    return torch.ops.mkldnn._linear_pointwise(inputs, weight, bias, "none", [], "")


def _input_sizes(products: list[Any], run_probe: Callable[[], object]) -> dict[Any, Any]:
    """Return the root mean square of each input of each product that is reached."""
    sizes = {}

    def record(product: Any, inputs: tuple[Any, ...]) -> None:
        sizes[product] = inputs[0].flatten(0, -2).square().mean(0).sqrt()

    hooks = [product.register_forward_pre_hook(record) for product in products]
    run_probe()
    for hook in hooks:
        hook.remove()
    return sizes


def _integer_product(product: Any, sizes: Any) -> Callable[[Any], Any]:
    """x Wᵀ = m ((x / s / m) (W s)ᵀ), with both factors rounded to 8 bits.

    A few inputs are far larger than the rest, and would leave those no digits. So s, for each input, moves half of that
    size into the weights (SmoothQuant, Xiao et al. 2023), and m, for each token, is its largest remaining input.
    """
    evening = (sizes / sizes.mean()).clamp(min=1).sqrt()  # s
    weight, bias = product.weight * evening, 0 if product.bias is None else product.bias
    steps = weight.abs().amax(1).clamp(min=1e-12) / 127
    with warnings.catch_warnings(action="ignore"):  # PyTorch means to move these functions to another package
        rounded = torch.quantize_per_channel(weight, steps, torch.zeros(len(steps), dtype=torch.long), 0, torch.qint8)
    packed = torch.ops.quantized.linear_prepack(rounded, None)

    def forward(inputs: Any) -> Any:
        evened = inputs / evening
        largest = evened.abs().amax(-1, keepdim=True).clamp_(min=1e-12)  # m
        return torch.ops.quantized.linear_dynamic(evened.div_(largest), packed, True).mul_(largest).add_(bias)

    return forward
