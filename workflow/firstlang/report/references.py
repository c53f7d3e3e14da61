"""The works that a write-up cites, in its text, as a list, and for BibTeX."""

from pathlib import Path
from typing import Any

import yaml

from firstlang.corpus.names import listed
from firstlang.report.latex import latex_text

WORKS = yaml.safe_load((Path(__file__).parent / "references.yaml").read_bytes())


class Citations:
    """It remembers what was cited."""

    def __init__(self) -> None:
        self.cited: dict[str, dict[str, Any]] = {}

    def cite(self, key: str, in_sentence: bool = False) -> str:
        work = self.cited[key] = WORKS[key]
        families = [author.partition(",")[0] for author in work["author"]]
        names = listed(families) if len(families) < 3 else f"{families[0]} et al."
        return f"{names} ({work['year']})" if in_sentence else f"({names}, {work['year']})"

    def as_list(self) -> list[str]:
        lines = []
        for _, work in sorted(self.cited.items()):
            where = (work[name] for name in ("journal", "booktitle", "howpublished", "volume", "pages") if name in work)
            parts = (
                f"{listed(map(_with_initials, work['author']))} ({work['year']})",
                work["title"],
                ", ".join(map(str, where)),
            )
            lines.append(". ".join(filter(None, parts)) + ".")
        return lines

    def as_bibtex(self) -> str:
        entries = []
        for key, work in sorted(self.cited.items()):
            fields = {name: latex_text(str(value)).replace("–", "--") for name, value in work.items() if name != "kind"}
            fields |= {"author": " and ".join(work["author"]), "title": f"{{{fields['title']}}}"}  # keeps the capitals
            lines = "".join(f"  {name} = {{{value}}},\n" for name, value in fields.items())
            entries.append(f"@{work['kind']}{{{key},\n{lines}}}\n")
        return "\n".join(entries)


def _with_initials(author: str) -> str:
    family, _, given = author.partition(", ")
    return f"{family}, {' '.join(f'{name[0]}.' for name in given.split())}"
