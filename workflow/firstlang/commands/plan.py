"""What the Snakefile must know before any job runs. It is read on every start, so it imports nothing heavy."""

import math
import os
import re
import zipfile
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from firstlang.annotation.registry import ANNOTATORS, are_available, with_their_needs
from firstlang.corpus.download import KNOWN, cached_path
from firstlang.corpus.files.listing import refuse_missing, walk
from firstlang.errors import UserError
from firstlang.files import read_json, workflow_root
from firstlang.patterns.catalog import PATTERNS
from firstlang.results import OWN_CORPUS, Results
from firstlang.settings import CorpusSettings, Settings, load_settings, merged, nested, read_settings_file
from firstlang.systems.named import CUNI_SYSTEMS, MANGALORE_SYSTEMS, Systems, known_patterns
from firstlang.systems.specs import Spec, SystemSpec, sources_of
from firstlang.systems.variants import EXPERIMENTS, Variant, variants_of

DEMO_BYTES = 700_000
MOST_SHARDS = 200
# About how many bytes of text a byte of each kind of file holds.
TEXT_SHARES = {"xlsx": 3, "xlsm": 3, "ods": 3, "parquet": 2, "conllu": 0.12, "docx": 0.15}
TEXT_SHARES |= dict.fromkeys(["gz", "jpg", "mp3", "mp4", "pdf", "png", "wav"], 0)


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
    for key, value in overrides.items():
        own = merged(own, nested(key, value))
    return load_settings(own)


def scored_systems(settings: Settings) -> list[str]:
    """Name those that the default run scores."""
    cuni = CUNI_SYSTEMS if are_available(sources_of(Systems(settings).get("vote")), settings) else []
    return list(
        dict.fromkeys([*settings.compare, *settings.audit.systems, *settings.systems, *cuni, *MANGALORE_SYSTEMS])
    )


def analysis(settings: Settings) -> set[str]:
    """Name the annotator that the measures read, if there is a tagger."""
    return {"trees"} if are_available(["trees"], settings) else set()


def one_spelling(path: Path | str | None) -> str | None:
    """Write a path so that naming it in another way, or moving the working folder with it inside, reruns nothing."""
    if path is None:
        return None
    whole = Path(path).parent.resolve() / Path(path).name
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)


class Plan:
    """A corpus is named OWN_CORPUS, or transfer/NAME."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.named = Systems(settings)
        self.spec = cache(self.named.get)
        given = Path(settings.corpus)
        built_in = settings.corpus in ("demo", *KNOWN) and not given.exists()
        self.origin = ("demo" if settings.corpus == "demo" else "download") if built_in else "own"
        self.results = Results(Path("results", _name(settings, given)))
        self.corpus = {"demo": self.results.demo, "own": given}.get(self.origin) or cached_path(
            settings.corpus, settings.cache_folder()
        )
        self.megabytes = cache(self._megabytes)
        self.megabytes(OWN_CORPUS)
        self._refuse_mixing()
        self._check_names()

    @cached_property
    def systems(self) -> list[str]:
        return scored_systems(self.settings)

    @property
    def has_cuni(self) -> bool:
        return "vote" in self.systems

    @property
    def evaluations(self) -> list[str]:
        return ["cv", *(f"cv-{n}" for n in range(2, self.settings.cross_validation.repeats + 1)), "dev", "test"]

    @property
    def votes(self) -> list[str]:
        return [name for name, system in self.named.named.items() if system.vote]

    @cached_property
    def experiments(self) -> dict[str, list[Variant]]:
        return {experiment: variants_of(experiment, self.named) for experiment in EXPERIMENTS}

    @cached_property
    def variants(self) -> dict[str, Variant]:
        return {variant.name: variant for variants in self.experiments.values() for variant in variants}

    @property
    def marker_patterns(self) -> list[str]:
        """With no tagger, phrases of raw words stand in for any pattern of tags."""
        patterns = known_patterns(self.settings.markers.patterns)
        return list(
            dict.fromkeys(
                name if are_available([PATTERNS[name].source], self.settings) else "phrases" for name in patterns
            )
        )

    def shards(self, annotator: str, corpus: str) -> int:
        """An even number, to keep two cores busy. It ignores --cores, so that changing that reruns nothing."""
        wanted = self.megabytes(corpus) / self.settings.tagger.shard_megabytes
        if any(ANNOTATORS[name].is_brought(self.settings) for name in with_their_needs([annotator])):
            return 0
        return 1 if wanted < 0.1 else min(2 * math.ceil(wanted / 2), MOST_SHARDS)

    def annotator_settings(self, annotator: str) -> dict[str, Any]:
        entry = ANNOTATORS[annotator]
        own = self.settings.model_dump(include=set(entry.settings), exclude={"tagger": {"shard_megabytes"}})
        return own | ({"tagged": one_spelling(self.settings.tagged)} if entry.is_brought(self.settings) else {})

    def shared_filters(self, spec: Spec) -> list[str]:
        """Return the patterns that a system takes from the shared filtering rule, rather than select from itself."""
        parts = spec.parts if isinstance(spec, SystemSpec) else {}
        return [name for name, steps in parts.items() if PATTERNS[name].is_from_tokens and steps == self.steps(name)]

    def steps(self, pattern: str) -> Any:
        """Return the selection steps that a pattern has by default."""
        spec = self.spec(pattern)
        assert isinstance(spec, SystemSpec)
        return spec.parts[pattern]

    def path(self, corpus: str) -> str | None:
        return one_spelling(self.corpus if corpus == OWN_CORPUS else self.settings.transfer[Path(corpus).name].corpus)

    def tagged(self, annotator: str, corpus: str) -> str | None:
        """Return the CoNLL-U file that an annotator may take its annotations from."""
        if corpus != OWN_CORPUS:
            return one_spelling(self.settings.transfer[Path(corpus).name].tagged)
        return one_spelling(self.settings.tagged) if ANNOTATORS[annotator].is_brought(self.settings) else None

    def reading(self, corpus: str) -> CorpusSettings:
        """Another corpus has its own columns and files, and takes no part in this one's study design."""
        if corpus == OWN_CORPUS:
            return self.settings.corpus_settings()
        own = self.settings.transfer[Path(corpus).name].model_dump(include=set(CorpusSettings.model_fields))
        return load_settings({**own, "language": self.settings.language, "study": {"min_writers": 1}}).corpus_settings()

    def _megabytes(self, corpus: str) -> float:
        """Guess how much text there is from the files' sizes, for the number of shards and a cluster's resources."""
        if corpus == OWN_CORPUS and self.origin != "own":
            return (DEMO_BYTES if self.origin == "demo" else KNOWN[self.settings.corpus].size // 6) / 1e6
        refuse_missing(path := Path(self.corpus if corpus == OWN_CORPUS else self.path(corpus) or ""))
        if path.is_dir():
            sizes = {name: entry.stat().st_size for name, entry in walk(path) if entry.is_file()}
        elif path.suffix.lower() == ".zip" and zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                sizes = {member.filename: member.file_size for member in archive.infolist()}
        else:
            sizes = {path.name: path.stat().st_size}
        # TOEFL11 holds each text twice.
        own = (
            name for name in sizes if "original/" not in name or name.replace("original/", "tokenized/") not in sizes
        )
        return sum(sizes[name] * TEXT_SHARES.get(name.rpartition(".")[2].lower(), 1) for name in own) / 1e6

    def _refuse_mixing(self) -> None:
        root = self.results.root
        if self.origin == "own" and root.resolve().is_relative_to(self.corpus.resolve()):
            raise UserError(f"{self.corpus}: the results would be written inside the corpus. Run from another folder.")
        with suppress(OSError, ValueError):
            earlier = Path(read_json(self.results.corpus().info)["path"])
            if self.origin != "demo" and earlier.exists() and earlier.resolve() != self.corpus.resolve():
                raise UserError(
                    f"{root} holds the results for {earlier}, not for {self.corpus}. "
                    "Give this corpus a name of its own with name=NAME, or delete that folder."
                )

    def _check_names(self) -> None:
        settings = self.settings
        for name in (*settings.compare, *settings.systems, *settings.audit.systems, "stack"):
            if not are_available(sources_of(self.spec(name)), settings):
                raise UserError(
                    f"The system {name} needs tags, and tagger.source is none. Choose a tagger, or drop it."
                )
        for name in settings.experiments.curve_systems:
            self.spec(name)
        known_patterns([settings.experiments.pattern])
        if settings.measures:
            from firstlang.linguistics.measures.catalog import own_measures

            own_measures(settings.measures, settings.language)
        for pattern in self.marker_patterns:
            if PATTERNS[pattern].value != "presence":
                raise UserError(
                    f"Setting markers.patterns: '{pattern}' is not binary. Use one such as n, sp or phrases."
                )
        for name, other in settings.transfer.items():
            if not re.fullmatch(r"\w[\w.-]*", name):
                raise UserError(f"Setting transfer: write '{name}' with letters, digits and hyphens only.")
            for system in other.systems:
                self.spec(system)
            if other.tagged and not settings.tagged and self.corpus.suffix != ".conllu":
                raise UserError(
                    f"Setting transfer.{name}: both corpora need the same tagger. Give tagged for both or neither."
                )
            try:
                self.reading(f"transfer/{name}")
            except UserError as error:
                raise UserError(str(error).replace("Setting ", f"Setting transfer.{name}.", 1)) from None


def _name(settings: Settings, corpus: Path) -> str:
    if settings.name is not None:
        if re.search(r"[/\\{}]|^[.\s]*$", settings.name):
            raise UserError(f"Setting name: '{settings.name}' cannot name a folder. Use no slashes or braces.")
        return settings.name
    whole = Path(os.path.abspath(corpus))  # noqa: PTH100 (a link keeps its own name)
    # Snakemake would take braces for wildcards.
    return (whole.name if whole.is_dir() else whole.stem).replace("{", "(").replace("}", ")").strip() or "corpus"
