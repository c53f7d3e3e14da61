"""The graph of the rules, drawn without Graphviz."""

from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter

from matplotlib.figure import Figure

from firstlang.report.figures.style import BLUE, new_figure

IN_A_ROW = 6


def rule_graph(edges: Sequence[Sequence[str]]) -> Figure:
    """Each edge runs from a rule to one that needs it. One that a longer path implies is left out."""
    needs = defaultdict[str, set[str]](set)
    for earlier, later in edges:
        if earlier != later:  # a vote may have a vote among its members
            needs[later].add(earlier)
    depth: dict[str, int] = {}
    above: dict[str, set[str]] = {}
    for rule in list(TopologicalSorter(needs).static_order()):
        depth[rule] = 1 + max((depth[need] for need in needs[rule]), default=0)
        above[rule] = needs[rule].union(*(above[need] for need in needs[rule]))
    places: dict[str, tuple[float, float]] = {}
    line = 0
    for level in sorted(set(depth.values())):
        rules = sorted(rule for rule in depth if depth[rule] == level)
        for start in range(0, len(rules), IN_A_ROW):
            row, line = rules[start : start + IN_A_ROW], line + 1
            places |= {rule: ((n + 0.5) / len(row), -line) for n, rule in enumerate(row)}
    figure = new_figure(9, 0.55 * line + 0.3)
    axes = figure.subplots()
    for rule, place in places.items():
        axes.text(*place, rule, ha="center", va="center", bbox={"boxstyle": "round", "fc": "#eef5fb", "ec": BLUE})
        for need in sorted(needs[rule].difference(*(above[need] for need in needs[rule]))):
            axes.plot(*zip(places[need], place, strict=True), color="#999999", linewidth=0.7, zorder=0)
    axes.set(xlim=(0, 1), ylim=(-line - 0.5, -0.5))
    axes.set_axis_off()
    return figure
