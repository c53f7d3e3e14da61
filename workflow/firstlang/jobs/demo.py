"""The job that writes the demo corpus."""

from pathlib import Path

from firstlang.corpus.demo import generator


def write(folder: Path) -> None:
    generator.write_demo(folder)
