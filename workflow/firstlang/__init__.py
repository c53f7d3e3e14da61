"""Identify a writer's first language from what they wrote in another."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from firstlang.errors import UserError

if TYPE_CHECKING:
    from firstlang.api.models import Classifier, predict
    from firstlang.api.studies import audit, measures, read_corpus, search, tables

__all__ = ["Classifier", "UserError", "audit", "measures", "predict", "read_corpus", "search", "tables"]


def __getattr__(name: str) -> Any:
    """Import the API on first use, since every job imports this package."""
    if name not in __all__:
        raise AttributeError(f"module 'firstlang' has no attribute '{name}'")
    return getattr(import_module(f"firstlang.api.{'models' if name in ('Classifier', 'predict') else 'studies'}"), name)
