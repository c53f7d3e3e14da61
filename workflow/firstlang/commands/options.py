"""Settings on the command line, in the form that Snakemake takes them."""

from argparse import Namespace
from pathlib import Path
from typing import Any

import yaml

from firstlang.errors import UserError
from firstlang.settings import merged, read_settings_file


def overrides(options: Namespace) -> dict[str, Any]:
    found = read_settings_file(Path(options.configfile)) if options.configfile else {}
    for item in options.config:
        key, equals, value = item.partition("=")
        if not (equals and value):
            raise UserError(f"--config {item}: write a setting as KEY=VALUE, such as text_column=essay.")
        try:
            parsed = yaml.load(value, yaml.BaseLoader)
        except yaml.YAMLError:
            parsed = value
        found = merged(found, {key: parsed})
    return found
