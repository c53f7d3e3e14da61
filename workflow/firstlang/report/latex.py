"""Tables for any LaTeX document. They need no package."""

import itertools
import re
import textwrap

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
LINES_ON_A_PAGE = 38
# For each size of type: the characters on a line, and how many of them each column's margins take.
SIZES = {"footnotesize": (78, 2.5), "scriptsize": (82, 1.8), "tiny": (96, 1.4)}
EM = 0.52  # a character's usual width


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


def latex_table(
    name: str, caption: str, header: list[str], rows: list[list[str]], numeric: list[bool], notes: list[str]
) -> str:
    """A table that is too wide for a page wraps its cells and then shrinks. One that is too long takes more floats."""
    for size, (room, gap) in SIZES.items():  # noqa: B007 (the last one tried is used)
        widths = _widths(header, rows, room - gap * len(header))
        if sum(widths) + gap * len(header) <= room:
            break
    columns = ""
    for width, right, cells in zip(widths, numeric, zip(header, *rows, strict=True), strict=True):
        columns += ("r" if right else "l") if width >= max(map(len, cells)) else f"p{{{EM * width + 0.3:.1f}em}}"
    heights = (
        max(len(textwrap.wrap(cell, width)) or 1 for cell, width in zip(row, widths, strict=True)) for row in rows
    )
    pages: dict[int, list[list[str]]] = {0: []}
    for row, lines_so_far in zip(rows, itertools.accumulate(heights), strict=True):
        pages.setdefault((lines_so_far - 1) // LINES_ON_A_PAGE, []).append(row)
    label = "tab:" + re.sub(r"[^A-Za-z0-9+.-]", lambda found: f"u{ord(found[0]):x}", name)
    below = rf"\par\smallskip\parbox{{\linewidth}}{{\footnotesize {latex_text(' '.join(notes))}}}"
    floats = (
        [
            r"\begin{table}[htbp]",
            r"\caption{Continued.}" if page else rf"\caption{{{latex_text(caption)}}}\label{{{label}}}",
            rf"\smallskip\centering\{size}\setlength{{\tabcolsep}}{{{gap * EM / 2.6:.2f}em}}",
            rf"\begin{{tabular}}{{{columns}}}",
            *(r"\hline", _line(header), r"\hline", *map(_line, own), r"\hline"),
            r"\end{tabular}",
            *[below] * (bool(notes) and page == max(pages)),
            r"\end{table}",
        ]
        for page, own in pages.items()
    )
    return "\n\\clearpage\n".join(map("\n".join, floats)) + "\n"


def _line(cells: list[str]) -> str:
    return " & ".join(map(latex_text, cells)) + r" \\"


def _widths(header: list[str], rows: list[list[str]], room: float) -> list[int]:
    """Return each column's width in characters. To fit a line, headings wrap first, and then the widest cells."""
    columns = list(zip(header, *rows, strict=True))
    widths = [max(1, *map(len, column)) for column in columns]
    words = [max(map(len, re.findall(r"[^\s-]+-?|$", " ".join(column)))) or 1 for column in columns]
    bodies = [max([word, *map(len, column[1:])]) for word, column in zip(words, columns, strict=True)]
    for least in (bodies, words):
        while sum(widths) > room and widths != least:
            widths[max(range(len(widths)), key=lambda n: (widths[n] - least[n]) / bodies[n] ** 0.6)] -= 1
    return widths
