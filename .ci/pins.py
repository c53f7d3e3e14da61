"""Turn pip's report of what it would install into the lock file: python pins.py REPORT LOCK."""

import json
import sys
from pathlib import Path

HEADER = "# The versions that `make` installs. Written by `make lock`.\n"

report, lock = map(Path, sys.argv[1:])
packages = [entry["metadata"] for entry in json.loads(report.read_bytes())["install"]]
# A label such as +cpu names one machine's build, not a version.
pins = {package["name"].lower().replace("_", "-"): package["version"].partition("+")[0] for package in packages}
del pins["firstlang"]
lock.write_text(HEADER + "".join(f"{name}=={version}\n" for name, version in sorted(pins.items())))
