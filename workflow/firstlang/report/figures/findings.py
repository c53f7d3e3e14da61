"""Plots of the measures. Each is drawn from the rows of tables/measures, in standard deviations."""

from collections.abc import Mapping

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from firstlang.linguistics.findings import FINDING, ONLY_IGNORING_PROMPT
from firstlang.linguistics.measures.catalog import OWN
from firstlang.report.figures.style import BLUE, GREY, RED, shortened, sized_figure, text_inches
from firstlang.report.findings import listed_findings

MOST_ROWS, MOST_FINDINGS, LONGEST_LABEL = 30, 15, 56
ROW = 0.21  # inches


def heat_map(measures: pd.DataFrame, l1_names: Mapping[str, str]) -> Figure:
    """Show each L1's largest findings for all the L1s. With none, show the largest differences."""
    measures = measures.dropna(subset="effect")
    if measures.empty:
        return _message("No measure could be compared between the L1s.")
    measures = measures.assign(size=measures["effect"] * (measures["size"] / _own_effect(measures)).fillna(0))
    listed = listed_findings(measures)
    firm, in_turn = (
        listed[listed["status"] == FINDING],
        listed.iloc[np.argsort(listed.groupby("l1").cumcount().to_numpy(), kind="stable")],
    )
    largest = measures.iloc[np.argsort(-measures["size"].abs().to_numpy())].drop_duplicates("measure")[:10]
    names = (in_turn if len(listed) else largest)["measure"].drop_duplicates()[:MOST_ROWS]
    sizes, status = (measures.pivot(index="measure", columns="l1", values=own).loc[names] for own in ("size", "status"))
    strongest = sizes.abs().fillna(0).to_numpy().argmax(1)
    order = np.lexsort((-sizes.to_numpy()[np.arange(len(sizes)), strongest], strongest))
    sizes, status = sizes.iloc[order], status.iloc[order]
    labels = shortened(measures.groupby("measure")["label"].first()[sizes.index], LONGEST_LABEL)
    l1s, most = shortened(map(l1_names.get, sizes.columns)), max(float(np.nanmax(sizes.abs())), 0.1)
    width, height = max(min(0.36 * len(l1s), 14), 1.5), max(ROW * len(labels), 1.8)
    figure, axes = sized_figure(width, height, text_inches(labels), 0.5, 1.5, 0.75 * text_inches(l1s) + 0.15)
    image = axes.pcolormesh(
        sizes.to_numpy(float), cmap="RdBu_r", vmin=-most, vmax=most, edgecolors="white", linewidth=0.5
    )
    rows, columns = np.nonzero(status.to_numpy() == FINDING)
    axes.plot(columns + 0.5, rows + 0.5, "o", markersize=4, color="black", markeredgecolor="white", markeredgewidth=0.6)
    axes.set_xticks(np.arange(len(l1s)) + 0.5, l1s, rotation=45, ha="left", rotation_mode="anchor")
    axes.set_yticks(np.arange(len(labels)) + 0.5, labels)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    axes.spines[:].set_visible(False)
    axes.set_xlabel("A dot marks a finding." if len(firm) else "None of these passes the test.", color=GREY)
    bar = axes.inset_axes((1 + 0.3 / width, 0, 0.14 / width, min(2 / height, 1)))
    figure.colorbar(image, bar, label="Difference from other L1s (SD)").ax.spines[:].set_visible(False)
    return figure


def _own_effect(measures: pd.DataFrame) -> "pd.Series[float]":
    """Return the effect that each row's size was worked out from."""
    return measures["effect"].where(measures["status"] != ONLY_IGNORING_PROMPT, measures["effect_ignoring_prompt"])


def l1_figure(measures: pd.DataFrame, name: str) -> Figure:
    """Draw one L1's largest findings. A hollow mark does not pass the full test."""
    listed = listed_findings(measures).dropna(subset="size")
    listed = listed[(listed["status"] != "") | (listed["family"] == OWN)][:MOST_FINDINGS].sort_values("size")
    [name] = shortened([name])
    if listed.empty:
        return _message(f"{name}: no measure passes the test.")
    labels = shortened(listed["label"], LONGEST_LABEL)
    figure, axes = sized_figure(3.6, ROW * (len(labels) + 1), text_inches(labels), 0.75, 0.3, 0.35)
    places, colours = np.arange(len(labels)), np.where(listed["size"] > 0, RED, BLUE)
    colours = np.where(listed["status"] == "", GREY, colours)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(places, listed["size_low"], listed["size_high"], colours.tolist())
    faces = np.where(listed["status"] == FINDING, colours, "white")
    axes.scatter(listed["size"], places, 24, faces.tolist(), edgecolors=colours.tolist(), zorder=3)
    axes.set_yticks(places, labels)
    hollow = "\nHollow marks do not pass the full test." * int((listed["status"] != FINDING).any())
    axes.set(ylim=(-1, len(labels)), title=f"{name} against the other L1s")
    axes.set_xlabel(f"← less  |  Difference (SD), with 95% interval  |  more →{hollow}")
    axes.tick_params(axis="y", length=0)
    return figure


def _message(text: str) -> Figure:
    figure = Figure((5, 0.6))
    figure.text(0.5, 0.6, text, ha="center", va="center")
    return figure
