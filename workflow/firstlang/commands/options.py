"""Settings on the command line, in the form that Snakemake takes them."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from firstlang.errors import UserError
from firstlang.settings import merged, nested, read_settings_file


def overrides(options: Namespace) -> dict[str, Any]:
    found = read_settings_file(Path(options.configfile)) if options.configfile else {}
    for item in options.config:
        found = merged(found, typed_setting(item))
    return found


def typed_setting(item: str) -> dict[str, Any]:
    """Read KEY=VALUE. Every value stays text, for the schema to convert."""
    key, equals, value = item.partition("=")
    if not (equals and value):
        raise UserError(f"--config {item}: write a setting as KEY=VALUE, such as text_column=essay.")
    try:
        # Only a list or a whole section is YAML: a pattern such as {l1}_{author}, or a colon or # in a name, is not.
        is_yaml = value[0] in "[\"'" or (value[0] == "{" and (":" in value or value == "{}"))
        return nested(key, yaml.load(value, yaml.BaseLoader) if is_yaml else value)
    except yaml.YAMLError:
        return nested(key, value)
