"""Confusion matrices, the tree of L1s, and CUNI's Figure 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstlang.arrays import Array
from firstlang.evaluation.metrics import share
from firstlang.report.figures.style import BLUE, SKY, new_figure, shortened, sized_figure, text_inches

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


def confusion_figure(matrix: Array, l1s: Sequence[str], title: str) -> Figure:
    """Both the shades and the numbers are percentages of a row. The table of the same name has the counts."""
    names, percents = shortened(l1s), 100 * share(matrix, matrix.sum(1, keepdims=True))
    numbered, room = len(names) <= NUMBERED_UP_TO, text_inches(names)
    side = max(len(names) * (0.33 if numbered else 0.16), 2.2)
    left = max(room + 0.3, (text_inches([title]) * 1.12 - side) / 2)
    figure, axes = sized_figure(side, side, left, 0.72 * room + 0.5, max(1.1, left - 0.3), 0.4)
    cells = np.where(percents >= 0.5, np.char.mod("%.0f", percents), "") if numbered else None
    image = _heat_map(axes, percents, cells, names, 100)
    axes.set(xlabel="Predicted L1", ylabel="True L1", title=title)
    bar = axes.inset_axes((1 + 0.2 / side, 0, 0.12 / side, min(2.2 / side, 1)))
    figure.colorbar(image, bar, label="% of the true L1's texts").ax.spines[:].set_visible(False)
    return figure


def tree_figure(matrix: Array, l1s: Sequence[str]) -> Figure:
    """Join the L1s by average linkage, on the mean share of each one's texts that is taken for the other."""
    from scipy.cluster import hierarchy
    from scipy.spatial.distance import squareform

    shares, names = 100 * share(matrix, matrix.sum(1, keepdims=True)), shortened(l1s)
    links = hierarchy.linkage(squareform(100 - (shares + shares.T) / 2, checks=False), "average")
    tree = hierarchy.dendrogram(links, no_plot=True)
    figure, axes = sized_figure(4.2, 0.24 * len(names) + 0.2, text_inches(names), 0.65, 0.3, 0.15)
    start = 1.15 * (100 - links[:, 2].min()) + 0.5
    for places, distances in zip(tree["icoord"], tree["dcoord"], strict=True):
        axes.plot(np.minimum(100 - np.array(distances), start), (np.array(places) - 5) / 10, color=BLUE)
    axes.set_yticks(range(len(names)), [names[leaf] for leaf in tree["leaves"]])
    axes.set(xlim=(start, -0.02 * start), ylim=(len(names) - 0.5, -0.5))
    axes.set_xlabel("Texts taken for each other (%)")
    axes.tick_params(axis="y", length=0)
    axes.spines["left"].set_visible(False)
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
