"""Plots of scores with their intervals. Each is drawn from a table's data."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from firstlang.report.audit import check_of
from firstlang.report.figures.style import BLUE, COLOURS, GREY, MARKERS, RED, new_figure, shortened

# For each experiment that varies a number: what goes across, what makes a line, and what makes a panel.
CURVES = {
    "svm-grid": ("cost", "gamma", "kernel"),
    "forest-grid": ("trees", "split_features", None),
    "thresholds": ("min_df", "gain", None),
    "learning-curve": ("share", "system", None),
}


def _accuracy(rows: pd.DataFrame) -> tuple["pd.Series[float]", list["pd.Series[float]"]]:
    value, low, high = (100 * rows[f"accuracy{end}"].astype(float) for end in ("", "_low", "_high"))
    return value, [(value - low).clip(lower=0), (high - value).clip(lower=0)]


def _dots(axes: Axes, rows: pd.DataFrame, label: str, title: str) -> None:
    rows = rows.reset_index(drop=True)
    warned = rows["status"] == "warning" if "status" in rows else pd.Series(False, rows.index)
    for chosen, colour, marker in ((~warned, BLUE, "o"), (warned, RED, "D")):
        value, errors = _accuracy(rows[chosen])
        axes.errorbar(value, value.index, xerr=errors, fmt=marker, color=colour, markersize=5)
    names = [
        f"{name} (warning)" if warn else name for name, warn in zip(shortened(rows[label], 40), warned, strict=True)
    ]
    axes.set_yticks(rows.index, names)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlabel="Accuracy (%), with 95% interval", title=title)
    axes.grid(axis="both")


def dot_figure(data: pd.DataFrame, label: str, panel: str | None = None) -> Figure:
    """Draw a dot for each row."""
    panels = [(str(name), rows) for name, rows in data.groupby(panel, sort=False)] if panel else [("", data)]
    heights = [len(rows) + 1 for _, rows in panels]
    figure = new_figure(7.5, 0.21 * sum(heights) + 0.35 * len(panels) + 0.6)
    grid = figure.subplots(len(panels), squeeze=False, sharex=True, height_ratios=heights)[:, 0]
    for axes, (name, rows) in zip(grid, panels, strict=True):
        _dots(axes, rows, label, name)
        axes.label_outer()
    return figure


def audit_figure(checks: pd.DataFrame, ordinary: Mapping[Any, float]) -> Figure:
    """`ordinary` has each system's usual accuracy, and that of guessing. Each panel says which way is good."""
    checks = checks.assign(label=[check_of(name).label for name in checks["check"]]).query("label != ''")
    is_clue = checks["check"].str.endswith("-only") | (checks["check"] == "shuffled-labels")
    titles = np.where(
        is_clue, "← good: with no language to go on, near guessing", "good: in harder tests, near its usual score →"
    )
    names = checks["system"] + ": " if checks["system"].nunique() > 1 else ""
    checks = checks.assign(panel=names + pd.Series(titles.tolist(), checks.index, dtype=str))
    figure = dot_figure(checks, "label", "panel")
    for axes, system in zip(figure.axes, checks.drop_duplicates("panel")["system"], strict=True):
        axes.axvline(100 * ordinary["majority"], color=GREY, linestyle=":", label="guessing the commonest L1")
        axes.axvline(100 * ordinary[system], color=GREY, linestyle="--", linewidth=1, label="the usual score")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2)
    return figure


def experiment_figure(experiment: str, data: pd.DataFrame, title: str) -> Figure:
    if data.empty:
        return new_figure(4, 1)
    if experiment not in CURVES:
        figure = dot_figure(data, data.columns[0])
    else:
        across, line, panel = CURVES[experiment]
        panels = list(data.groupby(panel, sort=False)) if panel else [("", data)]
        figure = new_figure(max(2.2 * len(panels), 6), 3.8)
        grid, lines = figure.subplots(1, len(panels), sharey=True, squeeze=False)[0], list(data[line].dropna().unique())
        for axes, (name, rows) in zip(grid, panels, strict=True):
            _curves(axes, rows, across, line, lines)
            axes.set(title=name, xlabel=across.replace("_", " "))
        grid[0].set_ylabel("Accuracy (%), with 95% interval")
        named = {name: handle for axes in grid for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)}
        figure.legend(named.values(), named, title=line.replace("_", " "), loc="outside right center")
    figure.suptitle(title)
    return figure


def _curves(axes: Axes, rows: pd.DataFrame, across: str, line: str, lines: list[object]) -> None:
    ticks = sorted(rows[across].unique())
    for name, own in rows.groupby(line, sort=False, dropna=False):
        style = lines.index(name) % len(COLOURS) if name in lines else -1
        places = own[across] if across == "share" else own[across].map(ticks.index)
        value, errors = _accuracy(own)
        aside = (0.008 if across == "share" else 0.04) * max(style, 0)  # so that intervals do not hide each other
        label = str(name) if name in lines else "none"
        axes.errorbar(
            places + aside,
            value,
            errors,
            fmt=f"{MARKERS[style]}-",
            color=COLOURS[style],
            label=label,
            markersize=4,
            elinewidth=0.6,
        )
    axes.set_xticks(ticks if across == "share" else range(len(ticks)), [f"{tick:g}" for tick in ticks])
    axes.grid(axis="y")
