"""Confusion matrices, and CUNI's Figure 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstlang.arrays import Array
from firstlang.evaluation.metrics import share
from firstlang.report.figures.style import BLUE, SKY, new_figure, shortened

NUMBERED_UP_TO = 20


def _heat_map(axes: Axes, shades: Array, cells: Array | None, names: list[str], most: float) -> Any:
    image = axes.imshow(shades, cmap="Blues", vmin=0, vmax=most, interpolation="none")
    size = 9 if len(names) <= NUMBERED_UP_TO else 8
    axes.set_xticks(range(len(names)), names, rotation=45, ha="right", rotation_mode="anchor", fontsize=size)
    axes.set_yticks(range(len(names)), names, fontsize=size)
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    for (row, column), cell in np.ndenumerate(cells) if cells is not None else ():
        if cell:
            colour = "white" if shades[row, column] > 0.6 * most else "black"
            axes.text(column, row, cell, ha="center", va="center", fontsize=8, color=colour, in_layout=False)
    return image


def confusion_figure(matrix: Array, classes: Sequence[str], title: str) -> Figure:
    used = np.flatnonzero(matrix.sum(0) + matrix.sum(1))
    matrix, names = matrix[np.ix_(used, used)], shortened(classes[label] for label in used.tolist())
    numbered = len(names) <= NUMBERED_UP_TO
    side = max(len(names) * (0.36 if numbered else 0.17), 2.2) + 0.06 * max(map(len, names))
    figure = new_figure(side + 1.7, side + 1)
    axes = figure.subplots()
    cells = np.where(matrix > 0, matrix.astype(str), "") if numbered else None
    image = _heat_map(axes, 100 * share(matrix, matrix.sum(1, keepdims=True)), cells, names, 100)
    axes.set(xlabel="Predicted L1", ylabel="True L1", title=title)
    figure.colorbar(image, shrink=0.7, label="% of the true L1's texts").ax.spines[:].set_visible(False)
    return figure


def information_figure(features: pd.DataFrame, shared: Array, of_l1: float) -> Figure:
    """Show a few binary features' entropy and gain, and the information that each pair shares."""
    figure, names = new_figure(8.5, 3.8), shortened(features["feature"])
    if not names:
        figure.text(0.5, 0.5, "No feature of the pattern n survives basic filtering.", ha="center")
        return figure
    bars, pairs = figure.subplots(1, 2)
    bars.barh(range(len(names)), features["entropy"], color=SKY, label="entropy H(A)")
    bars.barh(range(len(names)), features["gain"], color=BLUE, label="gain IG(A) = I(L1; A)")
    bars.set_yticks(range(len(names)), names)
    bars.invert_yaxis()
    bars.set(xlabel="bits", xlim=(0, 1), title=f"The L1 holds {of_l1:.2f} bits")
    bars.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=2)
    is_diagonal = np.eye(len(names), dtype=bool)
    shades, cells = np.where(is_diagonal, 0, shared), np.where(is_diagonal, "", np.char.mod("%.3f", shared))
    _heat_map(pairs, shades, cells, names, max(shades.max(), 0.01))
    pairs.set_title("Mutual information I(A; B), in bits")
    return figure
