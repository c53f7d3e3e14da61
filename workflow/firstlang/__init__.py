"""Identify a writer's first language from what they wrote in another."""

from typing import TYPE_CHECKING, Any

from firstlang.errors import UserError

if TYPE_CHECKING:
    from firstlang.api import Classifier, predict, read_corpus

__all__ = ["Classifier", "UserError", "predict", "read_corpus"]


def __getattr__(name: str) -> Any:
    """Import the API on first use, since every job imports this package."""
    if name not in __all__:
        raise AttributeError(f"module 'firstlang' has no attribute '{name}'")
    from firstlang import api

    return getattr(api, name)
