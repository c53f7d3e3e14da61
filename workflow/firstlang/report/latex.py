"""Tables for any LaTeX document. They need no package."""

import itertools
import re

SYMBOLS = {
    **{sign: "\\" + sign for sign in "&%$#_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    '"': r"\texttt{\char34}",
    "[": "{[}",  # after a line's end, a bracket or a star would be read as an argument
    "*": "{*}",
    "`": "{`}",
    "±": r"$\pm$",
    "≥": r"$\geq$",
    "→": r"$\rightarrow$",
    "−": "$-$",
    "…": r"\ldots{}",
}
# What pdfLaTeX can set with its default fonts.
SETTABLE = set("ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿĆćČčĚěĞğİıŁłŃńŇňŐőŒœŘřŚśŞşŠšŮůŰűŹźŻżŽž‘’“”–—")
ROWS_ON_A_PAGE = 45
CHARACTERS_ON_A_LINE = 70


def latex_text(text: str) -> str:
    pieces = []
    for settable, run in itertools.groupby(re.sub(r"[\s\x00-\x1f\x7f-\x9f]+", " ", text), _settable):
        characters = "".join(run)
        if settable:
            pieces.append("".join(SYMBOLS.get(character, character) for character in characters))
        else:  # XeLaTeX and LuaLaTeX set the characters; pdfLaTeX, which would stop, shows their numbers
            numbers = " ".join(f"U+{ord(character):04X}" for character in characters)
            pieces.append(rf"\ifdefined\Umathchar {characters}\else {numbers}\fi{{}}")
    return "".join(pieces)


def _settable(character: str) -> bool:
    return character.isascii() or character in SYMBOLS or character in SETTABLE


def latex_table(caption: str, header: list[str], rows: list[list[str]], numeric: list[bool], notes: list[str]) -> str:
    columns, lines_a_row = _columns(header, rows, numeric)
    step = max(ROWS_ON_A_PAGE // lines_a_row, 1)
    floats = []
    for start in range(0, max(len(rows), 1), step):
        lines = [
            r"\begin{table}[htbp]",
            r"\centering\footnotesize\setlength{\tabcolsep}{4pt}",
            rf"\begin{{tabular}}{{{columns}}}",
            r"\hline",
            _line(header),
            r"\hline",
            *map(_line, rows[start : start + step]),
            r"\hline",
            r"\end{tabular}",
            rf"\caption{{{'Continued.' if start else latex_text(' '.join([caption, *notes]))}}}",
            r"\end{table}",
        ]
        floats.append("\n".join(lines) + "\n")
    return "\\clearpage\n".join(floats)


def _line(cells: list[str]) -> str:
    return " & ".join(map(latex_text, cells)) + r" \\"


def _columns(header: list[str], rows: list[list[str]], numeric: list[bool]) -> tuple[str, int]:
    """Return the columns' specification, and about how many lines a row takes. Too wide a table wraps its cells."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    if sum(widths) + 2 * len(widths) <= CHARACTERS_ON_A_LINE + 10:
        return "".join("r" if right else "l" for right in numeric), 1
    words = [
        max(len(word) for cell in column for word in [*cell.split(), "xxx"])
        for column in zip(header, *rows, strict=True)
    ]
    wanted = [max(word, width**0.75) for word, width in zip(words, widths, strict=True)]
    shares = [want / sum(wanted) for want in wanted]
    lines = max(width / (share * CHARACTERS_ON_A_LINE) for width, share in zip(widths, shares, strict=True))
    room = 1 - 0.024 * len(widths)
    return "".join(rf"p{{{share * room:.3f}\linewidth}}" for share in shares), min(int(lines) + 1, 12)
