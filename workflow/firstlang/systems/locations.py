"""Find the models that the settings name, and download those that the cache lacks."""

from pathlib import Path

from firstlang.errors import UserError
from firstlang.settings import Settings
from firstlang.systems.recipes import Recipes, sources_of
from firstlang.tagging import sources


def tagger_folder(kind: str, source: str, language: str, cache: Path) -> Path:
    if kind == "none":
        raise UserError(
            "Setting tagger.source is none, but a pattern needs tags. Choose a tagger, or give tagged=FILE."
        )
    if kind == "official":
        return sources.download(language, cache / "stanza")
    folder = sources.COMPACT if kind == "compact" else Path(source)
    sources.model_files(folder, language)
    return folder


def encoder_folder(model: str, cache: Path) -> Path:
    from firstlang.patterns import encoder

    return encoder.download(model, cache / "encoders")


def downloads(settings: Settings, has_tags: bool) -> list[str]:
    """Name the models that the default run needs from the network, unless the cache has them."""
    recipes, cache, found = Recipes(settings), settings.cache_folder(), []
    uses_own_tags = has_tags and settings.tagger.source == "auto"
    if (
        not uses_own_tags
        and settings.tagger_kind() == "official"
        and not (cache / "stanza" / settings.language).exists()
    ):
        found.append(
            f"Stanza's models for '{settings.language}', to {cache}. The targets stack, audit and mangalore need none."
        )
    systems = ["stack", *settings.compare, *settings.systems, *settings.audit.systems]
    if (
        any("encoder" in sources_of(recipes.get(name)) for name in systems)
        and not Path(settings.encoder.model).is_dir()
    ):
        found.append(f"The encoder {settings.encoder.model} from Hugging Face, unless {cache} has it.")
    return found
