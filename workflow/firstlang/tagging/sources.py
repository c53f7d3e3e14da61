"""Where Stanza models come from, and which files of a folder make up a tagger or a parser."""

import contextlib
import os
import tempfile
from pathlib import Path
from typing import Any

from firstlang.errors import UserError
from firstlang.files import read_json

COMPACT = Path(__file__).parent / "compact"
TAGGER, PARSER = ("tokenize", "mwt", "pos", "lemma"), ("depparse",)  # their processors
# In order of preference. The fast package does without character language models.
PACKAGES = ("default_fast", "default")
# What a package names in place of a model when each word is its own lemma.
NO_MODEL = "identity"


def model_files(folder: Path, language: str, processors: tuple[str, ...] = TAGGER) -> dict[str, Path]:
    """Return the files to load besides resources.json, each under its option of stanza.Pipeline."""
    code, listing = find_listing(read_resources(folder / "resources.json"), language)
    if not listing:
        raise UserError(f"{folder}: holds no Stanza models for '{language}'; change language or tagger.source.")
    files = {}
    for processor in processors:
        named = [package[processor] for package in preferred_packages(listing) if processor in package]
        model = choose_model(folder / code / processor, named)
        if model is None and (NO_MODEL in named or (processor == "mwt" and not named) or processor in PARSER):
            continue
        if model is None:
            raise UserError(f"{folder / code / processor}: no model here; download it, or change tagger.source.")
        files[f"{processor}_model_path"] = model
        for needed in listing.get(processor, {}).get(model.stem, {}).get("dependencies", []):
            path = folder / code / needed["model"] / f"{needed['package']}.pt"
            if not path.is_file():
                raise UserError(f"{path}: missing, and the {processor} model needs it; download that model again.")
            files[f"{processor}_{needed['model']}_path"] = path
    return files


def files_to_copy(folder: Path | None, language: str, processors: tuple[str, ...]) -> list[Path]:
    """Return all that a saved model needs of a folder, with its licence."""
    if folder is None:
        return []
    models = model_files(folder, language, processors).values()
    return sorted({*models, folder / "resources.json", *folder.glob("NOTICE")})


def read_resources(path: Path) -> dict[str, Any]:
    try:
        return dict(read_json(path))
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"{path}: missing or damaged; tagger.source must be a folder of Stanza models.") from error


def find_listing(resources: dict[str, Any], language: str) -> tuple[str, dict[str, Any]]:
    """Return Stanza's own code for a language, and what resources.json lists for it: nothing, if it is unknown."""
    languages = {code: listing for code, listing in resources.items() if isinstance(listing, dict)}
    code = languages.get(language.lower(), {}).get("alias", language.lower())
    return code, {"packages": {}, **languages[code]} if code in languages else {}


def preferred_packages(listing: dict[str, Any]) -> list[dict[str, str]]:
    return [listing["packages"][name] for name in PACKAGES if name in listing["packages"]]


def choose_model(folder: Path, named: list[str]) -> Path | None:
    """Pick the first of the named models that is in the folder, or else its only one."""
    present = {path.stem: path for path in folder.glob("[!.]*.pt")}
    for name in named:
        if name in present:
            return present[name]
    if len(present) > 1:
        raise UserError(f"{folder}: holds several models and resources.json makes none the default; keep only one.")
    return next(iter(present.values()), None)


def download(language: str, cache: Path, processors: tuple[str, ...] = TAGGER) -> Path:
    """Return a folder with Stanza's official models for a language, fetching them unless the cache has them."""
    folder = cache / language
    if (folder / "resources.json").is_file():
        return folder
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=cache) as scratch:
            partial = Path(scratch) / "models"
            fetch(language, partial, processors)
            # This fails if another run got there first, and then its copy serves.
            with contextlib.suppress(OSError):
                partial.rename(folder)
    except UserError:
        raise
    except Exception as error:  # Stanza downloads through two HTTP libraries, whose errors share no base class.
        raise UserError(
            f"Could not download Stanza's models for '{language}' ({type(error).__name__}); check the network "
            f"and that {cache} can be written, give tagged=FILE, or set tagger.source to a folder of models or to none."
        ) from error
    model_files(folder, language, processors)
    return folder


def fetch(language: str, folder: Path, processors: tuple[str, ...]) -> None:
    from stanza.resources import common  # slow to import

    # Stanza reads these variables only when it is first imported.
    resources_url = os.environ.get("STANZA_RESOURCES_URL", common.DEFAULT_RESOURCES_URL)
    model_url = os.environ.get("STANZA_MODEL_URL", common.DEFAULT_MODEL_URL)
    common.download_resources_json(str(folder), resources_url)
    code, listing = find_listing(read_json(folder / "resources.json"), language)
    package = next(iter(preferred_packages(listing)), {}) if listing else {}
    if not {"tokenize", "pos", "lemma"} <= package.keys():
        raise UserError(f"Stanza has no tagger for the language '{language}'; give a code such as de, or tagged=FILE.")
    models = {processor: package[processor] for processor in processors if package.get(processor, NO_MODEL) != NO_MODEL}
    if not models:
        return
    # Given any proxy settings, Stanza fetches each file itself. Otherwise it leaves a copy in Hugging Face's cache too.
    direct = {"no_proxy": os.environ.get("no_proxy", "")}
    common.download(
        code, str(folder), package=None, processors=models, model_url=model_url, download_json=False, proxies=direct
    )
