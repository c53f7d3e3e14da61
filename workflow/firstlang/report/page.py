"""Fill the HTML templates. A page is one file, with no script and nothing to fetch."""

import base64
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd

from firstlang.corpus import summary
from firstlang.corpus.corpus import Corpus
from firstlang.files import read_json


def template(name: str, **functions: Any) -> jinja2.Template:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(functions)
    return environment.get_template(f"{name}.html")


def render(page: str, tables: Mapping[str, Path], pictures: Mapping[str, Path], **values: Any) -> str:
    """`tables` has each table's JSON file by name, and `pictures` each figure's SVG."""
    return template(
        page,
        read_table=lambda name: read_json(tables[name]),
        picture=lambda name: "data:image/svg+xml;base64," + base64.b64encode(pictures[name].read_bytes()).decode(),
    ).render(**values)


def corpus_tables(corpus: Corpus) -> dict[str, dict[str, Any]]:
    frames = {
        "l1s": (summary.texts_by_l1(corpus), "Texts and writers for each L1."),
        "left_out": (
            summary.left_out_by_reason(corpus).drop(columns="ids"),
            "Texts that were left out. left-out.csv lists each one.",
        ),
        "proficiency": (summary.l1_by(corpus, "proficiency"), "Texts by L1 and proficiency."),
        "prompt": (summary.l1_by(corpus, "prompt"), "Texts by L1 and prompt."),
    }
    return {name: _shown(frame, caption) for name, (frame, caption) in frames.items()}


def _shown(frame: pd.DataFrame, caption: str) -> dict[str, Any]:
    ours = {"l1": "L1", "l1s": "L1s", "median_words": "median words"}
    return {
        "caption": caption,
        "header": [ours.get(name, name) for name in frame.columns],
        "rows": [
            [f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in frame.itertuples(index=False)
        ],
        "numeric": [pd.api.types.is_numeric_dtype(kind) for kind in frame.dtypes],
        "notes": [],
    }
