"""A table in its three forms: numbers for programs, and Markdown and LaTeX as a paper would lay them out."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import pandas as pd

from firstlang.files import named, read_json, write_json, write_text
from firstlang.report.latex import latex_table
from firstlang.spreadsheet import write_csv

SYNTHETIC = "The corpus is synthetic, so these figures say nothing about real learners."
NUMERIC = re.compile(r"[-+−<≥ ]*[\d.,]+%?( (±|\[|\().{,20})?|")


@dataclass
class Table:
    caption: str
    data: pd.DataFrame
    header: Sequence[str]
    rows: Iterable[Sequence[object]]
    notes: list[str] = field(default_factory=list)
    headline: str = ""  # what the terminal says of it when a run ends
    details: list[str] = field(default_factory=list)  # notes that an article would not print
    extras: dict[str, Any] = field(default_factory=dict)  # for the report alone

    def write(self, paths: Iterable[Path], synthetic: bool) -> None:
        """Write each form, and the JSON that the report is made from."""
        files = {path.suffix[1:]: path for path in paths}
        caption = f"{self.caption} {SYNTHETIC}" if synthetic else self.caption
        header, rows = list(self.header), [[" ".join(str(cell).split()) for cell in row] for row in self.rows]
        numeric = [bool(n) and all(NUMERIC.fullmatch(row[n]) for row in rows) for n in range(len(header))]
        printed = [*self.notes, *[SYNTHETIC] * synthetic]
        cells = write_frame(files["csv"], self.data, synthetic)
        write_text(files["md"], markdown_table(caption, header, rows, numeric, self.notes + self.details))
        write_text(files["tex"], latex_table(files["tex"].stem, self.caption, header, rows, numeric, printed))
        shown = {
            "caption": self.caption,
            "header": header,
            "rows": rows,
            "numeric": numeric,
            "notes": self.notes,
            "details": self.details,
            "headline": self.headline,
        }
        write_json(
            files["json"], shown | self.extras | {"columns": list(cells.columns), "data": cells.to_numpy().tolist()}
        )


def write_frame(path: Path, frame: pd.DataFrame, synthetic: bool) -> pd.DataFrame:
    """Write a CSV file, and return its cells. A p-value keeps its digits, however small it is."""
    data = frame.assign(corpus="synthetic") if synthetic else frame
    rounded = {name: 10 for name in data.select_dtypes(float) if not re.fullmatch(r"[pq](_.*)?", str(name))}
    cells = data.round(rounded) if rounded else data
    cells = cells.astype(object).where(data.notna(), None)
    write_csv(path, data.columns, cells.to_numpy().tolist())
    return cells


def write_tables(tables: Mapping[str, Table], paths: Sequence[Path], synthetic: bool) -> None:
    for name, table in tables.items():
        table.write(named(name, paths), synthetic)


def data_of(path: Path) -> pd.DataFrame:
    """Load a table's numbers from its JSON."""
    saved = read_json(path)
    frame = pd.DataFrame(saved["data"], columns=saved["columns"])
    return frame.astype({name: float for name in frame if len(frame) and frame[name].isna().all()})


def markdown_text(text: str) -> str:
    """Keep text from becoming HTML, emphasis, mathematics, a link or a new cell."""
    text = re.sub(r"<(?=\S)", "&lt;", re.sub(r"&(?=\S)", "&amp;", " ".join(text.split())))
    return re.sub(r"[\\`*_|$~]|(?<=\])\(|(?<=:)/|(?<=www)\.", r"\\\g<0>", text)


def markdown_table(
    caption: str, header: list[str], rows: list[list[str]], numeric: list[bool], notes: list[str]
) -> str:
    lines = [header, ["---:" if right else "---" for right in numeric], *rows]
    grid = "\n".join(f"| {' | '.join(map(markdown_text, line))} |" for line in lines)
    return "\n\n".join([markdown_text(caption), grid, *map(markdown_text, notes)]) + "\n"


def percent(share: Any, digits: int = 1, sign: str = "") -> str:
    return "" if pd.isna(share) else f"{100 * share:{sign}.{digits}f}"


def with_interval(row: Mapping[Any, Any], name: str, sign: str = "") -> str:
    """Show a share as a percentage, followed by the interval in NAME_low and NAME_high."""
    value, low, high = (percent(row[name + end], sign=sign) for end in ("", "_low", "_high"))
    return f"{value} [{low}, {high}]" if value else ""


def whole(count: Any) -> str:
    return "" if pd.isna(count) else f"{int(count):,}"


def p_value(p: float) -> str:
    return "" if pd.isna(p) else "< 0.001" if p < 0.001 else f"{p:.3f}"


def records(frame: pd.DataFrame) -> list[dict[Any, Any]]:
    return frame.to_dict("records")
