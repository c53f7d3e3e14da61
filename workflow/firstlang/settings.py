"""The schema of config.yaml. The defaults stand in that file alone."""

import os
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import platformdirs
import yaml
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    model_validator,
)

from firstlang.errors import UserError
from firstlang.files import workflow_root

T = TypeVar("T")


def nearest(word: str, known: Iterable[str]) -> str:
    """Suggest what the user meant."""
    known = list(known)
    close = get_close_matches(word.lower(), known, n=1, cutoff=0.5)
    return f"did you mean '{close[0]}'?" if close else f"use one of {', '.join(known)}."


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def _as_label(value: Any) -> Any:
    return str(value) if type(value) in (int, float) else value


def _as_language(value: Any) -> str:
    code = "no" if value is False else str(value).strip().lower()  # YAML reads Norwegian's code as false
    if not re.fullmatch(r"[a-z]{2,3}(-han[st])?", code):
        raise ValueError(f"'{value}' is not a language code; use one such as en, de or it.")
    return code


Several = Annotated[list[T], BeforeValidator(_as_list)]
Label = Annotated[str, BeforeValidator(_as_label)]
File = Annotated[str, AfterValidator(os.path.expanduser)]
Share = Annotated[float, Field(gt=0, le=1)]
Kernel = Literal["linear", "polynomial", "radial", "sigmoid"]


class Section(BaseModel):
    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def refuse_unknown_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        for key in given:
            if key not in cls.model_fields:
                raise ValueError(f"there is no setting '{key}'; {nearest(str(key), cls.model_fields)}")
        # Snakemake's --config passes null as text.
        return {key: None if value == "null" else value for key, value in given.items()}


class Reading(Section):
    encoding: str | None
    separator: str | None
    sheet: Label | None
    id_column: Label | None
    prompt_column: Label | None
    proficiency_column: Label | None
    split_column: Label | None
    fold_column: Label | None
    file_column: Label | None
    corrected_column: Label | None
    name_pattern: str | None
    check_labels: bool


class Study(Section):
    min_writers: PositiveInt
    min_words: NonNegativeInt
    keep: dict[str, Several[Label]]
    groups: dict[Label, Several[Label]]
    balance: Several[Label]


class CorpusSettings(Section):
    language: Annotated[str, BeforeValidator(_as_language)]
    text_column: Label | None
    l1_column: Label | None
    author_column: Label | None
    reading: Reading
    study: Study
    seed: Annotated[int, Field(ge=0, lt=2**31)]


class CrossValidation(Section):
    folds: Annotated[int, Field(ge=2)]
    repeats: Annotated[int, Field(ge=1, le=100)]


class Tagger(Section):
    source: File
    check_language: bool
    shard_megabytes: PositiveFloat


class Filter(Section):
    min_df: PositiveInt
    min_rf: NonNegativeFloat
    min_gain: NonNegativeFloat
    mdl: bool


class Frequent(Section):
    min_df: PositiveInt
    most: PositiveInt | None


class Comb(Section):
    operators: Annotated[Several[Literal["AND", "OR", "XOR", "AND NOT"]], Field(min_length=1)]
    rounds: PositiveInt
    candidates: Annotated[int, Field(ge=2, le=6000)]


class Bootstrap(Section):
    resamples: Annotated[int, Field(ge=1, le=10_000)]
    majority: Annotated[float, Field(ge=0, lt=1)]


class Svm(Section):
    kernel: Kernel
    degree: PositiveInt
    gamma: PositiveFloat
    cost: PositiveFloat


class LinearSvm(Section):
    cost: PositiveFloat
    balanced: bool


class Forest(Section):
    trees: PositiveInt
    split_features: PositiveInt | None


class MangaloreWeights(Section):
    bayes: NonNegativeFloat
    svm: NonNegativeFloat
    forest: NonNegativeFloat


class Mangalore(Section):
    weights: MangaloreWeights


class Stack(Section):
    extra_views: Several[str]


class Encoder(Section):
    model: File
    precision: Literal["auto", "float32", "int8"]


class Candidates(Section):
    coverage: Annotated[float, Field(ge=0.5, lt=1)]


class OwnSystem(Section):
    """A step or a learner is its name, or its name with the settings that differ: {svm: {cost: 10}}."""

    patterns: Several[str] = []
    selection: Several[str | dict[str, dict[str, Any]]] | None = None
    learner: str | dict[str, dict[str, Any]] | None = None
    vote: Several[str] = []
    weights: Several[NonNegativeFloat] = []


class Audit(Section):
    systems: Annotated[Several[str], Field(min_length=1)]
    columns: Several[Label]
    mask: Several[Label]


class Transfer(Section):
    corpus: File
    labels: dict[Label, Label] = {}
    systems: Several[str] = ["stack"]
    tagged: File | None = None
    reading: dict[str, Any] = {}  # checked when it is merged with the defaults
    text_column: Label | None = None
    l1_column: Label | None = None
    author_column: Label | None = None


class Statistics(Section):
    resamples: Annotated[int, Field(ge=100, le=100_000)]


class Markers(Section):
    patterns: Several[str]
    top: PositiveInt
    false_discovery_rate: Share
    examples: bool


class Experiments(Section):
    pattern: str
    kernels: Several[Kernel]
    gammas: Several[PositiveFloat]
    costs: Several[PositiveFloat]
    trees: Several[PositiveInt]
    split_features: Several[PositiveInt]
    min_dfs: Several[PositiveInt]
    min_gains: Several[NonNegativeFloat]
    shares: Several[Share]
    curve_systems: Several[str]


class Cluster(Section):
    account: Label | None
    partition: Label | None
    gpu_partition: Label | None
    gpus: NonNegativeInt


class Settings(CorpusSettings):
    corpus: File
    name: str | None
    tagged: File | None
    folds: File | None
    cross_validation: CrossValidation
    tagger: Tagger
    cache: File | None
    filter: Filter
    frequent: Frequent
    comb: Comb
    bootstrap: Bootstrap
    svm: Svm
    linear_svm: LinearSvm
    forest: Forest
    mangalore: Mangalore
    stack: Stack
    encoder: Encoder
    candidates: Candidates
    systems: dict[str, OwnSystem]
    compare: Several[str]
    audit: Audit
    transfer: dict[str, Transfer]
    statistics: Statistics
    measures: dict[Label, str]
    markers: Markers
    experiments: Experiments
    cluster: Cluster

    def cache_folder(self) -> Path:
        return Path(self.cache) if self.cache else platformdirs.user_cache_path("firstlang")

    def corpus_settings(self) -> CorpusSettings:
        """Only a balanced sample depends on the seed, so otherwise a new seed does not read the corpus again."""
        own = {key: getattr(self, key) for key in CorpusSettings.model_fields}
        own["seed"] = self.seed if self.study.balance else 0
        return CorpusSettings.model_construct(**own)


S = TypeVar("S", bound=Section)


def validated(section: type[S], values: Any, place: str = "") -> S:
    try:
        return section.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        where = ".".join(str(part) for part in (place, *fault["loc"]) if part != "")
        if fault["type"] == "value_error":
            remedy = str(fault["ctx"]["error"])
        elif fault["type"] == "missing":
            remedy = "it is missing; add it to the configuration."
        elif fault["type"] == "string_type":
            remedy = (
                f"it was read as {fault['input']!r}, not as text. Put it in quotes, twice on a command line: "
                """--config name="'007'"."""
            )
        else:
            remedy = f"{fault['input']!r} will not do. {fault['msg']}."
        raise UserError(f"Setting {where}: {remedy}" if where else f"Settings: {remedy}") from None


class _StrictLoader(getattr(yaml, "CSafeLoader", yaml.SafeLoader)):  # type: ignore[misc]
    """YAML would let the second of two equal keys silently replace the first, with all that stands under it."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        keys = [key for key, _ in node.value if isinstance(key, yaml.ScalarNode)]
        for place, key in enumerate(keys):
            if key.value in (earlier.value for earlier in keys[:place]):
                raise UserError(f"line {key.start_mark.line + 1}: '{key.value}' is set twice. Put both under one key.")
        return super().construct_mapping(node, deep)


def read_settings_file(path: Path) -> dict[str, Any]:
    try:
        content = yaml.load(path.read_bytes(), _StrictLoader)
    except UserError as error:
        raise UserError(f"{path}, {error}") from None
    except (OSError, yaml.YAMLError) as error:
        cause = " ".join(str(error).replace('in "<byte string>", ', "at ").split())
        raise UserError(f"{path}: {cause}. Save it as UTF-8 YAML, indented with spaces.") from None
    if not isinstance(content, dict | None):
        raise UserError(f"{path} holds no settings. Write each as 'key: value' on a line of its own.")
    return content or {}


def nested(key: str, value: Any) -> dict[str, Any]:
    """Turn reading.encoding, and its value, into {"reading": {"encoding": value}}."""
    section, dot, rest = key.partition(".")
    return {section: nested(rest, value) if dot else value}


def merged(base: Mapping[str, Any], changes: Mapping[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        if isinstance(result.get(key), dict) and isinstance(value, dict | None):
            value = merged(result[key], value or {})
        result[key] = value
    return result


def load_settings(overrides: Mapping[str, Any] | None = None) -> Settings:
    values = read_settings_file(workflow_root() / "config.yaml")
    for key, value in (overrides or {}).items():
        values = merged(values, nested(str(key), value))
    return validated(Settings, values)
