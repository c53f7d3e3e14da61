"""What the Snakefile must know before any job runs. It is read on every start, so it imports nothing heavy."""

import math
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from hashlib import sha256
from pathlib import Path
from typing import Any

from firstlang.corpus.download import KNOWN, cached_path
from firstlang.corpus.files.fingerprint import Survey, survey
from firstlang.errors import UserError
from firstlang.files import PACKAGE, read_json, workflow_root
from firstlang.patterns.catalog import PATTERNS
from firstlang.results import EXPERIMENTS, Results, corpus_files
from firstlang.settings import Settings, load_settings, merged, read_settings_file
from firstlang.systems.recipes import CUNI_SYSTEMS, MANGALORE_SYSTEMS, Recipe, Recipes, known_patterns, sources_of
from firstlang.systems.variants import Variant, variants_of

DEMO_BYTES = 700_000
MOST_SHARDS = 200
COMPACT_TAGGER = PACKAGE / "tagging" / "compact" / "resources.json"  # holds a checksum of each of its models


def settings_here(overrides: Mapping[str, Any]) -> Settings:
    """The defaults, then any config.yaml in the working folder, then the command line."""
    local = Path("config.yaml")
    if not local.is_file() or local.samefile(workflow_root() / "config.yaml"):
        return load_settings(overrides)
    own = read_settings_file(local)
    try:
        load_settings(own)
    except UserError as error:
        raise UserError(f"{local.resolve()}: {error}") from None
    return load_settings(merged(own, overrides))


@cache
def source_hash(*parts: str) -> str:
    """Hash some of the library's folders and modules, since Snakemake does not notice when they are edited."""
    paths = [PACKAGE / part for part in ("arrays.py", "state.py", *parts)]
    files = [file for path in paths for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
    return sha256(b"".join(map(_content, files))).hexdigest()[:16]


@cache
def _content(path: Path) -> bytes:
    return path.read_bytes()


def fingerprint(path: str | None) -> str | None:
    return survey(Path(path)).fingerprint if path else None


def one_spelling(path: Path) -> str:
    """Write a path so that naming it in another way, or moving the working folder with it inside, reruns nothing."""
    whole = path.parent.resolve() / path.name
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


class Plan:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.recipes = Recipes(settings)
        self.recipe = cache(self.recipes.get)
        given = Path(settings.corpus)
        built_in = settings.corpus in ("demo", *KNOWN) and not given.exists()
        self.origin = ("demo" if settings.corpus == "demo" else "download") if built_in else "own"
        self.results = Results(Path("results", _name(settings, given)))
        self.corpus = {"demo": self.results.demo, "own": given}.get(self.origin) or cached_path(
            settings.corpus, settings.cache_folder()
        )
        if self.origin == "own":
            self.survey = survey(given)
        else:
            self.survey = Survey("", DEMO_BYTES if self.origin == "demo" else KNOWN[settings.corpus].size // 6)
        self.megabytes = self.survey.size / 1e6
        self.tagger = settings.tagger_kind()
        self._refuse_mixing()
        self._check_names()

    @cached_property
    def systems(self) -> list[str]:
        """Those that the default run scores."""
        settings, cuni = self.settings, [] if self.tagger == "none" else list(CUNI_SYSTEMS)
        return list(
            dict.fromkeys([*settings.compare, *settings.audit.systems, *settings.systems, *cuni, *MANGALORE_SYSTEMS])
        )

    @property
    def evaluations(self) -> list[str]:
        return ["cv", *(f"cv-{n}" for n in range(2, self.settings.cross_validation.repeats + 1)), "dev", "test"]

    @property
    def votes(self) -> list[str]:
        return [name for name, system in self.recipes.named.items() if system.vote]

    @cached_property
    def experiments(self) -> dict[str, list[Variant]]:
        return {experiment: variants_of(experiment, self.recipes) for experiment in EXPERIMENTS}

    @cached_property
    def variants(self) -> dict[str, Variant]:
        return {variant.name: variant for variants in self.experiments.values() for variant in variants}

    @property
    def marker_patterns(self) -> list[str]:
        """With no tagger, phrases of raw words stand in for any pattern of tags."""
        patterns = known_patterns(self.settings.markers.patterns)
        if self.tagger == "none":
            patterns = ["phrases" if PATTERNS[name].source == "tags" else name for name in patterns]
        return list(dict.fromkeys(patterns))

    @property
    def shards(self) -> int:
        """An even number, to keep two cores busy. It ignores --cores, so that changing that reruns nothing."""
        wanted = self.megabytes / self.settings.tagger.shard_megabytes
        return 1 if wanted < 0.1 else min(2 * math.ceil(wanted / 2), MOST_SHARDS)

    def annotator_version(self, source: str) -> str:
        """Identify all that a text's tags, or its encoding, depend on besides the text."""
        settings = self.settings
        model = settings.tagger.source if source == "tags" else settings.encoder.model
        folder = Path(model)
        identity = survey(folder).fingerprint if folder.is_dir() else model
        if source == "tags" and self.tagger in ("compact", "official"):
            identity = COMPACT_TAGGER.read_text() if self.tagger == "compact" else self.tagger
        code = source_hash("tagging" if source == "tags" else "patterns/encoder.py", "patterns/annotation.py")
        return sha256(f"{identity} {settings.language} {code}".encode()).hexdigest()[:16]

    def filtered(self, recipe: Recipe) -> list[str]:
        """Return the patterns that a system takes from the shared filtering rule, rather than select from itself."""
        return [
            pattern
            for pattern, steps in recipe.get("parts", {}).items()
            if PATTERNS[pattern].source == "tags" and steps == self.recipe(pattern)["parts"][pattern]
        ]

    def trained(self, system: str) -> list[str]:
        """Return the systems in a vote, at any depth, or else the system itself."""
        members = self.recipe(system).get("members")
        return [name for member in members for name in self.trained(member)] if members else [system]

    def other_settings(self, other: str) -> dict[str, Any]:
        """Another corpus is read with the defaults, since this one's columns and study design are its own."""
        columns = self.settings.transfer[other].model_dump(include={"text_column", "l1_column", "author_column"})
        study = {"min_writers": 1, "groups": self.settings.study.groups}
        return (
            load_settings({**columns, "language": self.settings.language, "study": study})
            .corpus_settings()
            .model_dump()
        )

    def _refuse_mixing(self) -> None:
        root = self.results.root
        if self.origin == "own" and root.resolve().is_relative_to(self.corpus.resolve()):
            raise UserError(f"{self.corpus}: the results would be written inside the corpus. Run from another folder.")
        with suppress(OSError, ValueError):
            earlier = Path(read_json(corpus_files(self.results.corpus)[2])["path"])
            if earlier.exists() and earlier.resolve() != self.corpus.resolve():
                raise UserError(
                    f"{root} holds the results for {earlier}, not for {self.corpus}. "
                    "Give this corpus a name of its own with name=NAME, or delete that folder."
                )

    def _check_names(self) -> None:
        settings = self.settings
        for name in (*settings.compare, *settings.systems, *settings.audit.systems, "stack"):
            if "tags" in sources_of(self.recipe(name)) and self.tagger == "none":
                raise UserError(
                    f"The system {name} needs tags, and tagger.source is none. Choose a tagger, or drop it."
                )
        for name in settings.experiments.curve_systems:
            self.recipe(name)
        known_patterns([settings.experiments.pattern])
        for pattern in self.marker_patterns:
            if PATTERNS[pattern].value != "presence" or PATTERNS[pattern].source == "encoder":
                raise UserError(
                    f"Setting markers.patterns: '{pattern}' is not binary. Use one such as n, sp or phrases."
                )
        for name, other in settings.transfer.items():
            if not re.fullmatch(r"\w[\w.-]*", name):
                raise UserError(f"Setting transfer: write '{name}' with letters, digits and hyphens only.")
            needs_tags = any("tags" in sources_of(self.recipe(system)) for system in other.systems)
            if needs_tags and bool(settings.tagged) != bool(other.tagged):
                raise UserError(
                    f"Setting transfer.{name}: both corpora need the same tagger. Give tagged for both or neither."
                )


def _name(settings: Settings, corpus: Path) -> str:
    if settings.name is not None:
        if re.search(r"[/\\{}]|^[.\s]*$", settings.name):
            raise UserError(f"Setting name: '{settings.name}' cannot name a folder. Use no slashes or braces.")
        return settings.name
    whole = Path(os.path.abspath(corpus))  # noqa: PTH100 (a link keeps its own name)
    # Snakemake would take braces for wildcards.
    return (whole.name if whole.is_dir() else whole.stem).replace("{", "(").replace("}", ")").strip() or "corpus"
