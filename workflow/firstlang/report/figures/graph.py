"""The graph of the rules, drawn without Graphviz."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence
from graphlib import TopologicalSorter

import numpy as np
from matplotlib.figure import Figure

from firstlang.report.figures.style import BLUE, GREY, SKY, new_figure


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
    rules = sorted(depth, key=lambda rule: (depth[rule], rule))
    figure = new_figure(9, 0.22 * len(rules) + 0.3)
    axes, turn = figure.subplots(), np.linspace(0, np.pi, 40)
    for line, rule in enumerate(rules):
        direct = sorted(needs[rule].difference(*(above[need] for need in needs[rule])))
        axes.text(1, line, rule, va="center")
        axes.text(13, line, textwrap.shorten("← " + ", ".join(direct), 80) if direct else "", va="center", color=GREY)
        for start in map(rules.index, direct):
            radius = (line - start) / 2
            axes.plot(-radius * np.sin(turn), start + radius * (1 - np.cos(turn)), color=SKY, linewidth=0.8)
    axes.plot([0] * len(rules), range(len(rules)), "o", color=BLUE, markersize=4)
    axes.set(xlim=(-len(rules) / 2, 55), ylim=(len(rules), -1))
    axes.set_axis_off()
    return figure
