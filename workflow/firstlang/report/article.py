"""The study as a Word document: its method, its main tables and figures, and its references."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path
from typing import Any

import docx
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Inches, Pt, RGBColor

from firstlang.evaluation.audit.findings import WARNING
from firstlang.files import replacing
from firstlang.report import summary
from firstlang.report.profiles import Profile
from firstlang.report.study import Row, Study

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
WIDTH, TALLEST = Inches(6.5), Inches(7)
LETTER = Inches(0.068)  # its usual width in a table
FINDINGS_FOR_EACH_L1 = 5


def write_article(
    path: Path,
    study: Study,
    l1s: list[Profile],
    paragraphs: Mapping[str, str],
    references: list[str],
    pictures: Mapping[str, Path],
) -> None:
    article = _Article()
    article.paragraph(f"First-language identification in {study.name}", "Title")
    article.paragraph("Method", "Heading 1")
    for heading, text in paragraphs.items():
        article.paragraph(heading, "Heading 2")
        article.paragraph(text + " Table 1 gives the counts." * (heading == "Corpus"))
        if heading == "Corpus":
            article.table(study.tables["corpus"])
    article.paragraph("Results", "Heading 1")
    article.paragraph("Can the L1 be detected?", "Heading 2")
    pointers = "Table 2 has every system, and Table 3 and Figure 1 have each L1."
    article.paragraph(" ".join([*summary.detection(study).sentences, summary.ranking(study), pointers]))
    article.table(study.tables["scores"])
    article.table(study.tables["by-l1"])
    article.figure(pictures[f"confusion-{study.best}"], f"Each L1's texts by the L1 that {study.best} predicts.")
    article.paragraph("Is it language?", "Heading 2")
    warnings = [row["finding"] for row in study.rows("audit", status=WARNING) if row["system"] in (study.audited, "")]
    pointers = "Table 4 and Figure 2 show the checks."
    article.paragraph(" ".join([*summary.language_or_not(study).sentences, *warnings, pointers]))
    article.table(study.tables["audit"])
    article.figure(pictures["audit"], "Accuracy under each check, with 95% intervals.")
    article.paragraph("What does each L1 do differently?", "Heading 2")
    found = summary.differences(l1s)
    opening = f"There are {found.verdict}".replace("are 1 ", "is 1 ") if found.points else found.sentences[0]
    article.paragraph(f"{opening} Table 5 lists the largest for each L1, and Figure 3 sets them side by side.")
    article.table(_largest_findings(study.tables["measures"]))
    article.figure(pictures["measures"], "How far each L1 lies from the others, in standard deviations.")
    article.paragraph("References", "Heading 1")
    for reference in references:
        layout = article.paragraph(reference).paragraph_format
        layout.left_indent, layout.first_line_indent = Inches(0.3), Inches(-0.3)
    with replacing(path) as partial:
        article.document.save(str(partial))


def _largest_findings(table: Row) -> Row:
    """Keep a few rows for each L1, and the columns that a page has room for. The notes keep any doubt in view."""
    seen: dict[str, int] = {}
    rows = []
    for l1, label, unit, mean, others, effect, size, _, q, note in table["rows"]:
        seen[l1] = seen.get(l1, 0) + 1
        doubt = note.partition("; goes with")[0] if re.match("does not|passes|rests", note) else ""
        if seen[l1] <= FINDINGS_FOR_EACH_L1:
            rows.append([l1, f"{label} ({unit}){f'; {doubt}' * bool(doubt)}", mean, others, effect, size, q])
    header = ["L1", "Measure", "Mean", "Others", "Effect", "Size", "q"]
    notes = [re.sub(r"Writers are the share.*?\. ", "", note) for note in table["notes"]]
    return table | {"header": header, "rows": rows, "numeric": [False] * 2 + [True] * 5, "notes": notes}


class _Article:
    def __init__(self) -> None:
        self.document, self._tables, self._figures = docx.Document(), count(1), count(1)
        self.document.core_properties.author = self.document.core_properties.comments = ""
        for section in self.document.sections:
            section.left_margin = section.right_margin = Inches(1)
        for name in ("Title", "Heading 1", "Heading 2", "Caption"):
            self.document.styles[name].font.color.rgb = RGBColor(0, 0, 0)

    def paragraph(self, text: str, style: str | None = None) -> Any:
        return self.document.add_paragraph(NOT_IN_XML.sub("", text), style)

    def figure(self, png: Path, caption: str) -> None:
        picture = self.document.add_picture(str(png))
        scale = min(1, WIDTH / picture.width, TALLEST / picture.height)
        picture.width, picture.height = int(scale * picture.width), int(scale * picture.height)
        self.document.paragraphs[-1].paragraph_format.keep_with_next = True
        self.paragraph(f"Figure {next(self._figures)}. {caption}", "Caption")

    def table(self, shown: Row) -> None:
        """Rule it above, below and under the header, as journals do."""
        caption = self.paragraph(f"Table {next(self._tables)}. {shown['caption']}", "Caption")
        caption.paragraph_format.keep_with_next = True
        lines, grid = [shown["header"], *shown["rows"]], self.document.add_table(0, len(shown["header"]))
        needs = [LETTER * (max(map(len, column)) + 4) for column in zip(*lines, strict=True)]
        widest = max(needs)
        while sum(min(need, widest) for need in needs) > WIDTH:  # only the longest cells wrap
            widest -= LETTER
        grid.autofit = False
        for column, need in zip(grid.columns, needs, strict=True):
            column.width = min(need, widest)
        for number, line in enumerate(lines):
            row = grid.add_row()
            for flag in ("cantSplit", *["tblHeader"] * (number == 0)):
                row._tr.get_or_add_trPr().append(parse_xml(f"<w:{flag} {nsdecls('w')}/>"))
            sides = ("top", "bottom") if number == 0 else ("bottom",) if number == len(lines) - 1 else ()
            rules = "".join(f'<w:{side} w:val="single" w:sz="6"/>' for side in sides)
            for cell, text, is_numeric in zip(row.cells, line, shown["numeric"], strict=True):
                cell._tc.get_or_add_tcPr().append(parse_xml(f"<w:tcBorders {nsdecls('w')}>{rules}</w:tcBorders>"))
                [paragraph] = cell.paragraphs
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if is_numeric else WD_ALIGN_PARAGRAPH.LEFT
                paragraph.paragraph_format.space_after = Pt(1)
                paragraph.paragraph_format.keep_with_next = len(lines) < 25
                run = paragraph.add_run(NOT_IN_XML.sub("", text))
                run.font.size, run.bold = Pt(9), number == 0
        for run in self.paragraph(" ".join(shown["notes"])).runs:
            run.font.size = Pt(8)
