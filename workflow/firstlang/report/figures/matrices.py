"""Confusion matrices, and CUNI's Figure 2."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstlang.arrays import Array, Matrix
from firstlang.evaluation.metrics import share
from firstlang.report.figures.style import BLUE, SKY, new_figure, shortened
from firstlang.selection.information import class_counts, entropy, gain, mutual_information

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


def information_figure(matrix: Matrix, labels: Array, names: Sequence[str]) -> Figure:
    """Show a few binary features' entropy and gain, and the information that each pair shares."""
    figure = new_figure(8.5, 3.8)
    if not names:
        figure.text(0.5, 0.5, "No feature of the pattern n survives basic filtering.", ha="center")
        return figure
    bars, pairs = figure.subplots(1, 2)
    counts, sizes = class_counts(matrix, labels)
    texts, names, dense = counts.sum(0), shortened(names), matrix.toarray().astype(int)
    bars.barh(range(len(names)), entropy(np.stack([texts, len(labels) - texts])), color=SKY, label="entropy H(A)")
    bars.barh(range(len(names)), gain(counts, sizes), color=BLUE, label="gain IG(A) = I(L1; A)")
    bars.set_yticks(range(len(names)), names)
    bars.invert_yaxis()
    bars.set(xlabel="bits", xlim=(0, 1), title=f"The L1 holds {entropy(sizes):.2f} bits")
    bars.legend(loc="upper center", bbox_to_anchor=(0.5, -0.18), ncols=2)
    shared = mutual_information(dense.T @ dense, texts[:, None], texts, len(labels)).clip(0)
    np.fill_diagonal(shared, 0)
    cells = np.where(np.eye(len(names)), "", np.char.mod("%.3f", shared))
    _heat_map(pairs, shared, cells, names, max(shared.max(), 0.01))
    pairs.set_title("Mutual information I(A; B), in bits")
    return figure
