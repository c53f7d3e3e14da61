"""How every figure looks and is saved."""

import logging
import warnings
from collections.abc import Iterable
from pathlib import Path

import matplotlib
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.text import Text
from matplotlib.textpath import text_to_path

from firstlang.files import replacing

# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness.
BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY = (
    "#0072B2",
    "#E69F00",
    "#009E73",
    "#D55E00",
    "#CC79A7",
    "#56B4E9",
    "#666666",
)
COLOURS = (BLUE, ORANGE, GREEN, RED, PURPLE, SKY, GREY)
MARKERS = "osD^vPX"
MAIN_FONT = "DejaVu Sans"
LONGEST_LABEL = 32

matplotlib.rcParams.update(
    {
        "font.size": 9,
        "axes.titlesize": 10,
        "axes.spines.top": False,
        "axes.spines.right": False,
        "axes.axisbelow": True,
        "grid.color": "#e5e5e5",
        "legend.frameon": False,
        "text.parse_math": False,  # a label such as $x$ stays as it was written
        "pdf.fonttype": 42,
        "svg.fonttype": "none",  # the browser draws the text, in any script
        "svg.hashsalt": "firstlang",
    }
)
logging.getLogger("matplotlib").setLevel(logging.ERROR)
logging.getLogger("fontTools").setLevel(logging.ERROR)


def new_figure(width: float, height: float) -> Figure:
    return Figure((width, height), layout="constrained")


def sized_figure(width: float, height: float, *margins: float) -> tuple[Figure, Axes]:
    """Give one panel its size and margins (left, bottom, right, top) in inches. That spares a slow search for them."""
    left, bottom, right, top = margins
    figure = Figure((left + width + right, bottom + height + top))
    return figure, figure.add_axes(
        tuple(np.array([left, bottom, width, height]) / np.tile(figure.get_size_inches(), 2))
    )


def text_inches(labels: Iterable[str]) -> float:
    """Return the room that the widest of some labels needs."""
    font = FontProperties(MAIN_FONT)
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        widths = [text_to_path.get_text_width_height_descent(label, font, False)[0] for label in labels]
    return max(widths, default=0) / 72 + 0.25


def shortened(labels: Iterable[object], longest: int = LONGEST_LABEL) -> list[str]:
    lines = ["".join(filter(str.isprintable, " ".join(str(label).split()))) for label in labels]
    return [line if len(line) <= longest else line[: longest - 1] + "…" for line in lines]


def fonts_for(text: str) -> list[str]:
    """Add installed fonts until every character is covered, or none is left to try."""
    fonts, missing = [MAIN_FONT], {ord(character) for character in text if character.isprintable()}
    upright = [
        font for font in font_manager.fontManager.ttflist if font.style == "normal" and "Last Resort" not in font.name
    ]
    for font in sorted(upright, key=lambda font: (font.name != MAIN_FONT, "Sans" not in font.name, font.name)):
        if not missing:
            break
        if covered := missing & font_manager.get_font(font.fname).get_charmap().keys():
            missing -= covered
            fonts.append(font.name)
    return [*dict.fromkeys(fonts), "sans-serif"]


def save(figure: Figure, paths: Iterable[Path], synthetic: bool) -> None:
    if synthetic:
        figure.supxlabel("Synthetic corpus", x=0.995, ha="right", fontsize=8, color=GREY)
    texts = figure.findobj(Text)
    fonts = fonts_for("".join(text.get_text() for text in texts))
    for text in texts:
        text.set_fontfamily(fonts)
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # of characters that no font has
        for form, path in ((path.suffix[1:], path) for path in paths):
            with replacing(path) as partial:
                undated = {"pdf": {"CreationDate": None}, "svg": {"Date": None}}.get(form)
                figure.savefig(partial, format=form, dpi=200, metadata=undated)
            figure.set_layout_engine("none")  # the first form has settled it
