"""What a reader needs in order to repeat a run."""

import platform
from importlib.metadata import version
from typing import Any

PACKAGES = ("firstlang", "snakemake", "numpy", "scipy", "scikit-learn", "pandas", "stanza")
TAGGERS = {
    "compact": "firstlang's compact English model for Stanza, trained on UD English EWT",
    "official": "Stanza's official models",
    "folder": "Stanza models from the folder in tagger.source",
    "file": "the CoNLL-U file in tagged",
    "none": "none",
}


def provenance(about: dict[str, Any], settings: dict[str, Any], tagger: str, folds: str) -> dict[str, str]:
    return {
        "Corpus": f"{about['path']} ({about['format']})",
        "Corpus fingerprint": about["fingerprint"],
        "Language": about["language"],
        "Folds": folds,
        "Seed": str(settings["seed"]),
        "Tagger": TAGGERS[tagger],
        "Versions": ", ".join(
            [*(f"{name} {version(name)}" for name in PACKAGES), f"Python {platform.python_version()}"]
        ),
    }
