"""Grammars, hidden Markov models, networks and rule graphs, drawn with matplotlib alone."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Circle, FancyBboxPatch, Rectangle
from matplotlib.path import Path

from seqknow.errors import InputError, listing, suggestion
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM
from seqknow.report import layout
from seqknow.report.markup import figure_text
from seqknow.report.style import BLUE, GREY, INK, VERMILLION
from seqknow.symbols import label

Positions = Mapping[Any, tuple[float, float]]
MOST_NODES, MOST_ARCS = 12, 36  # beyond which a heat map is the clearer picture
FILL, WARM_FILL = "#E1EEF6", "#FAE8DB"
DASHED = (0, (3, 1.6))
SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


class Arrow(NamedTuple):
    source: int
    target: int
    probability: float
    words: str
    legal: bool = True


def draw_grammar(
    ax: Axes,
    grammar: Grammar,
    positions: Positions | None = None,
    *,
    end: str | None = None,
    probabilities: bool = False,
) -> None:
    """Nodes, and arcs labelled with their symbols and, if asked, their `probabilities`. `positions` is by node.

    With `end`, arcs back to the first node lead to a last node of that name, so that strings read across the page.
    """
    names = [label(node) for node in grammar.nodes] + [end or ""] * (end is not None)
    source, _, target, probability = grammar.arrays
    target = target if end is None else np.where(target, target, len(grammar.nodes))
    alike = defaultdict(list)
    for arc, start, stop in zip(grammar.arcs, source, target, strict=True):
        alike[start, stop, arc.probability].append(label(arc.symbol))
    steps = np.zeros((len(names), len(names)))
    np.add.at(steps, (source, target), probability)
    if len(names) > MOST_NODES or len(alike) > MOST_ARCS:
        _heat_map(ax, steps, names, "node")
        return
    arrows = []
    for (start, stop, share), symbols in alike.items():
        odds = f" ({_share(share)}{' each' * (len(symbols) > 1)})" if probabilities and share < 1 else ""
        arrows.append(Arrow(start, stop, share * len(symbols), ", ".join(symbols) + odds))
    _automaton(ax, _points(names, positions, steps > 0), names, arrows, size=8)


def draw_hmm(
    ax: Axes, model: HMM, reference: HMM | None = None, positions: Positions | None = None, least: float = 0.1
) -> None:
    """States named after what they emit, and transitions with their probabilities. `positions` is by state, from 0.

    The transitions that `reference` has are solid, however weak. Others are dashed, and left out below `least`.
    """
    if reference is not None and reference.transitions.shape != model.transitions.shape:
        raise InputError("The model and its reference must have the same states.")
    legal = model.transitions >= max(least, 1e-12) if reference is None else reference.transitions > 0
    shown = legal | (model.transitions >= max(least, 1e-12))
    names = state_names(model)
    if len(names) > MOST_NODES or shown.sum() > MOST_ARCS:
        _heat_map(ax, model.transitions, names, "state", None if reference is None else legal)
        return
    arrows = [
        Arrow(start, stop, model.transitions[start, stop], _share(model.transitions[start, stop]), legal[start, stop])
        for chosen in (legal, shown & ~legal)  # legal arcs first, so that they lie alike in every panel
        for start, stop in np.argwhere(chosen)
    ]
    _automaton(ax, _points(range(len(names)), positions, legal), names, arrows, size=7)


def state_names(model: HMM) -> list[str]:
    """Each state's symbol, or its likeliest two where it has several, with a subscript where states share a name."""
    likeliest = np.argsort(-model.emissions, axis=1, kind="stable")
    names = [
        "/".join(label(model.symbols[code]) for code in order[: 1 if row.max() > 0.8 else 2])
        for row, order in zip(model.emissions, likeliest, strict=True)
    ]
    counts = Counter(names)
    return [
        name + str(names[: place + 1].count(name)).translate(SUBSCRIPTS) * (counts[name] > 1)
        for place, name in enumerate(names)
    ]


def draw_network(ax: Axes, architecture: str) -> None:
    """The pools of units of an SRN or an AARN. Solid arrows are trained weights."""
    if architecture not in ("srn", "aarn"):
        raise InputError(f"There is no diagram of {architecture!r}. {suggestion(architecture, ['srn', 'aarn'])}")
    hidden, element, context = 1.25j, -0.95 + 0j, 0.95 + 0j
    pools = {element: "Element $t$", context: "Context", hidden: "Hidden units", 2.5j: "Element $t + 1$"}
    rebuilt = {-1.7 + 2.5j: "Element $t$", 1.7 + 2.5j: "Context"} if architecture == "aarn" else {}
    for centre, name in (pools | rebuilt).items():
        fill, edge = (WARM_FILL, VERMILLION) if centre in rebuilt else (FILL, BLUE)
        corner = (centre.real - 0.72, centre.imag - 0.3)
        ax.add_patch(FancyBboxPatch(corner, 1.44, 0.6, boxstyle="round,pad=0,rounding_size=0.08", fc=fill, ec=edge))
        ax.text(centre.real, centre.imag + 0.12, name, ha="center", va="center_baseline")
        for offset in np.linspace(-0.5, 0.5, 6):
            ax.add_patch(Circle((centre.real + offset, centre.imag - 0.14), 0.07, fc="white", ec=edge))
    for below, above in [(element, hidden), (context, hidden), *((hidden, top) for top in (2.5j, *rebuilt))]:
        lean = 0.2 * (above - below).real
        _arrow(ax, np.array([below + lean + 0.3j, above - 1.6 * lean - 0.3j]), 1.2, INK)
    turn = np.linspace(0, np.pi / 2, 30)
    _arrow(ax, 0.72 + 0.3j + 0.7 * np.sin(turn) + 0.95j * np.cos(turn), 1, INK, DASHED)
    ax.text(1.33, 0.98, "copy", style="italic", fontsize=7.5)
    _frame(ax, np.array([-2.45 - 0.35j, 2.45 + 2.85j] if rebuilt else [-1.9 - 0.35j, 1.9 + 2.85j]))


def draw_graph(ax: Axes, edges: Iterable[tuple[str, str]]) -> None:
    """A graph without cycles, from top to bottom. An edge that a longer path implies is left out."""
    rows, chains = layout.layers(edges)
    widths = {node: len(node) + 4.0 if isinstance(node, str) else 1.5 for row in rows for node in row}  # in letters
    x = layout.across(rows, chains, widths)
    points = {node: x[node] - 1j * depth for depth, row in enumerate(rows) for node in row}
    span = max(1, *(sum(widths[node] for node in row) for row in rows))
    width, height = np.array(ax.bbox.size) / ax.figure.dpi * 72  # in points
    size = min(7.5, width / span / 0.55)
    half = {node: 0.8j * size * len(rows) / height * isinstance(node, str) for node in points}
    for chain in chains:
        corners = [
            points[chain[0]] - half[chain[0]],
            *map(points.get, chain[1:-1]),
            points[chain[-1]] + half[chain[-1]],
        ]
        curve = layout.flow(np.array(corners))
        ax.plot(curve.real, curve.imag, color=GREY, linewidth=0.7)
    box = {"boxstyle": "round,pad=0.35", "fc": FILL, "ec": BLUE}
    for node, point in points.items():
        if isinstance(node, str):
            ax.text(point.real, point.imag, figure_text(node), ha="center", va="center", size=size, bbox=box)
    ax.set(xlim=(0, span), ylim=(0.5 - len(rows), 0.5))
    ax.set_axis_off()


def _share(probability: float) -> str:
    return f"{probability:.2f}".replace("1.00", "1").removeprefix("0")


def _points(nodes: Sequence[Hashable], positions: Positions | None, joined: np.ndarray) -> np.ndarray:
    if positions is None:
        return layout.spread(joined)
    given = {label(node): complex(*point) for node, point in positions.items()}
    if missing := [node for node in nodes if label(node) not in given]:
        raise InputError(f"The diagram has no position for {listing(missing)}.")
    points = np.array([given[label(node)] for node in nodes])
    if (abs(points[:, None] - points) < 2.5 * layout.RADIUS).sum() > len(points):
        raise InputError("Two nodes of the diagram overlap. Set neighbours about 1.5 apart.")
    return points


def _automaton(ax: Axes, points: np.ndarray, names: list[str], arrows: list[Arrow], size: float) -> None:
    curves = layout.route(points, [arrow[:2] for arrow in arrows])
    places = layout.label_places(points, curves)
    backing = {"boxstyle": "round,pad=0.13", "fc": "white", "ec": "none"}
    for arrow, curve, place in zip(arrows, curves.copy(), places, strict=True):
        colour = INK if arrow.legal else VERMILLION
        _arrow(ax, curve, 0.4 + 1.3 * arrow.probability, colour, "solid" if arrow.legal else DASHED)
        side, level = "center", "center"
        if arrow.source == arrow.target:  # a loop is too small to carry its label, which stands beyond it
            outward = (curve[len(curve) // 2] - points[arrow.source]) / layout.RADIUS / 2.45
            place = curve[len(curve) // 2] + 0.06 * outward
            side = ("right", "center", "left")[1 + round(0.8 * outward.real)]
            level = ("top", "center", "bottom")[1 + round(0.8 * outward.imag)]
            curves.append(np.array([place + 0.15 * outward]))
        words = figure_text(arrow.words)
        ax.text(place.real, place.imag, words, color=colour, size=size, ha=side, va=level, bbox=backing)
    for point, name in zip(points, names, strict=True):
        ax.add_patch(Circle((point.real, point.imag), layout.RADIUS, fc=FILL, ec=BLUE, lw=0.9, zorder=3))
        fitting = np.clip(26 / max(len(name), 1), 5.5, 8.5)
        ax.text(point.real, point.imag, figure_text(name), size=fitting, ha="center", va="center_baseline", zorder=4)
    rims = (points[:, None] + layout.RADIUS * np.array([1 + 1j, -1 - 1j])).ravel()
    _frame(ax, np.concatenate([rims, *curves]), margin=0.12)


def _arrow(ax: Axes, curve: np.ndarray, width: float, colour: str, dashes: Any = "solid") -> None:
    """A line and its head apart, since a dashed head looks torn and a thick line would blunt the tip."""
    if len(curve) == 2:
        curve = curve[0] + (curve[1] - curve[0]) * layout.ALONG
    shaft = curve[: max(2, np.flatnonzero(abs(curve - curve[-1]) > 0.045).max(initial=0) + 1)]
    ax.plot(shaft.real, shaft.imag, color=colour, linewidth=width, linestyle=dashes, solid_capstyle="butt")
    # A marker keeps its size in points, whatever the scale of the axes.
    heading = curve[-1] - curve[np.flatnonzero(abs(curve - curve[-1]) > 0.09).max(initial=0)]
    head = np.array([0, -1 + 0.36j, -0.82, -1 - 0.36j, 0]) * heading
    marker = Path(np.column_stack([head.real, head.imag]), closed=True)
    reach = np.abs(marker.vertices).max() / abs(heading)  # by which matplotlib divides a marker
    ax.plot(curve[-1].real, curve[-1].imag, marker=marker, ms=2 * (4.6 + width) * reach, mew=0, color=colour)


def _frame(ax: Axes, points: np.ndarray, margin: float = 0) -> None:
    xlim, ylim = ((values.min() - margin, values.max() + margin) for values in (points.real, points.imag))
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set_axis_off()


def _heat_map(ax: Axes, steps: np.ndarray, names: list[str], noun: str, legal: np.ndarray | None = None) -> None:
    image = ax.imshow(steps, cmap="Blues", vmin=0, interpolation="none")
    ax.figure.colorbar(image, cax=ax.inset_axes((1.03, 0.2, 0.035, 0.6)), label="Probability")
    if legal is not None:
        cells = [Rectangle((column - 0.5, row - 0.5), 1, 1) for row, column in np.argwhere(legal)]
        ax.add_collection(PatchCollection(cells, facecolor="none", edgecolor=INK, linewidth=min(0.7, 25 / len(names))))
    ticks = range(0, len(names), -(-len(names) // 32))
    labels = [figure_text(names[tick]) for tick in ticks]
    ax.set_xticks(ticks, labels, rotation=90)
    ax.set_yticks(ticks, labels)
    ax.tick_params(length=0, labelsize=5.5 if len(names) > 16 else 7)
    ax.set(xlabel=f"To {noun}", ylabel=f"From {noun}")
    ax.spines[:].set_visible(True)
