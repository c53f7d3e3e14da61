"""What a reader needs in order to repeat a run."""

import platform
from importlib.metadata import version
from typing import Any

from firstlang.corpus.corpus import Corpus
from firstlang.corpus.info import CorpusInfo
from firstlang.corpus.study import names_people
from firstlang.settings import merged

NOT_SHOWN = "(not shown)"
PACKAGES = ("firstlang", "snakemake", "numpy", "scipy", "scikit-learn", "pandas", "stanza")


def shown_settings(settings: dict[str, Any], corpus: Corpus) -> dict[str, Any]:
    """Leave out the lists that may name people: the words to mask, and any writers or texts that a study keeps."""
    keep = {
        name: NOT_SHOWN if names_people(corpus.table, own) else own for name, own in settings["study"]["keep"].items()
    }
    mask = NOT_SHOWN if settings["audit"]["mask"] else []
    return merged(settings, {"study": {"keep": keep}, "audit": {"mask": mask}})


def provenance(info: CorpusInfo, settings: dict[str, Any], annotators: dict[str, str], folds: str) -> dict[str, str]:
    return {
        "Corpus": f"{info.path} ({'synthetic' if info.synthetic else info.format})",
        "Corpus fingerprint": info.fingerprint,
        "Language": info.language,
        "Folds": folds,
        "Seed": str(settings["seed"]),
        **{name.capitalize(): description for name, description in annotators.items()},
        "Versions": ", ".join(
            [*(f"{name} {version(name)}" for name in PACKAGES), f"Python {platform.python_version()}"]
        ),
    }
