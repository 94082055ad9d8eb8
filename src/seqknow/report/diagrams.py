"""Grammars, hidden Markov models, networks and graphs, drawn with matplotlib alone."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Circle, FancyBboxPatch
from matplotlib.path import Path

from seqknow.errors import InputError, listing, suggestion
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM
from seqknow.report import diagram_layout as layout
from seqknow.report.heat_maps import draw_next_symbols, draw_steps, short_probability
from seqknow.report.markup import figure_text
from seqknow.report.style import BLUE, GREY, INK, VERMILLION
from seqknow.symbols import label

Positions = Mapping[Any, tuple[float, float]]
# Beyond either of these, a heat map is the clearer picture.
MOST_NODES = 12
MOST_ARCS = 36
FILL = "#E1EEF6"
WARM_FILL = "#FAE8DB"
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
    """Draw a grammar's nodes and its arcs, each labelled with its symbol and thicker where it is likelier.

    - `ax`: the axes to draw into. A grammar of over 12 nodes or 36 arcs is drawn as a heat map.
    - `positions`: each node's (x, y), with neighbours about 1.5 apart. Without them, the nodes are spread out.
    - `end`: the name of a last node that takes the arcs back to the first, so that strings read across the page.
    - `probabilities`: whether the labels give them too.

    >>> from seqknow.report import style
    >>> figure, ax = style.subplots()
    >>> draw_grammar(ax, Grammar.from_arcs([(1, "A", 2), (2, "B", 1)]), end="3")
    >>> [words.get_text() for words in ax.texts]
    ['A', 'B', '1', '2', '3']
    """
    names = [label(node) for node in grammar.nodes]
    source, _, target, probability = grammar.arrays
    if end is not None:
        target = np.where(target == 0, len(names), target)
        names.append(end)
    symbols_of_arrow = defaultdict(list)  # arcs that differ only in their symbol share an arrow
    for arc, start, stop in zip(grammar.arcs, source, target, strict=True):
        symbols_of_arrow[start, stop, arc.probability].append(label(arc.symbol))
    steps = np.zeros((len(names), len(names)))
    np.add.at(steps, (source, target), probability)
    if len(names) > MOST_NODES or len(symbols_of_arrow) > MOST_ARCS:
        draw_steps(ax, steps, names, "node")
        return
    arrows = []
    for (start, stop, share), symbols in symbols_of_arrow.items():
        words = ", ".join(symbols)
        if probabilities and share < 1:
            words += f" ({short_probability(share)} each)" if len(symbols) > 1 else f" ({short_probability(share)})"
        arrows.append(Arrow(start, stop, share * len(symbols), words))
    _automaton(ax, _points(names, positions, steps > 0), names, arrows, size=8)


def draw_hmm(
    ax: Axes, model: HMM, reference: HMM | None = None, positions: Positions | None = None, least: float = 0.1
) -> None:
    """Draw a model's states, named after what they emit, and its transitions with their probabilities.

    - `ax`: the axes to draw into. A model of over 12 states or 36 transitions is drawn as a heat map: of its
      transitions or, with a reference, as `heat_maps.draw_next_symbols` draws it.
    - `reference`: a model with the same states. Its transitions are solid, however weak, and any others are dashed.
    - `positions`: each state's (x, y), by its number from 0, with neighbours about 1.5 apart.
    - `least`: the probability below which a transition that the reference lacks is left out.

    >>> from seqknow.report import style
    >>> figure, ax = style.subplots()
    >>> draw_hmm(ax, HMM("AB", [1, 0], [[0.05, 0.95], [1, 0]], np.eye(2)))
    >>> [words.get_text() for words in ax.texts]
    ['.95', '1', 'A', 'B']
    """
    if reference is not None and reference.transitions.shape != model.transitions.shape:
        raise InputError("The model and its reference must have the same states.")
    names = state_names(model)
    if not has_room_for_arrows(model, reference, least):
        if reference is None:
            draw_steps(ax, model.transitions, names, "state")
        else:
            draw_next_symbols(ax, model, reference)
        return
    legal, illegal = _transitions_to_draw(model, reference, least)
    arrows = []
    for start, stop in [*np.argwhere(legal), *np.argwhere(illegal)]:  # legal first, to lie alike in every panel
        probability = model.transitions[start, stop]
        arrows.append(Arrow(start, stop, probability, short_probability(probability), legal[start, stop]))
    _automaton(ax, _points(range(len(names)), positions, legal), names, arrows, size=7)


def has_room_for_arrows(model: HMM, reference: HMM | None = None, least: float = 0.1) -> bool:
    """Whether `draw_hmm` draws this model with arrows, and not as a heat map."""
    legal, illegal = _transitions_to_draw(model, reference, least)
    return len(legal) <= MOST_NODES and (legal | illegal).sum() <= MOST_ARCS


def _transitions_to_draw(model: HMM, reference: HMM | None, least: float) -> tuple[np.ndarray, np.ndarray]:
    """States x states: those that are drawn solid, and those that are dashed."""
    strong = model.transitions >= max(least, 1e-12)
    legal = strong if reference is None else reference.transitions > 0
    return legal, strong & ~legal


def state_names(model: HMM) -> list[str]:
    """Each state's symbol, or its likeliest two where it has several, with a subscript where states share a name.

    >>> state_names(HMM("AB", [1, 0, 0], np.eye(3), [[1, 0], [1, 0], [0.4, 0.6]]))
    ['A₁', 'A₂', 'B/A']
    """
    names = []
    for emissions in model.emissions:
        likeliest = np.argsort(-emissions, kind="stable")
        named = likeliest[:1] if emissions.max() > 0.8 else likeliest[:2]
        names.append("/".join(label(model.symbols[code]) for code in named))
    totals = Counter(names)
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        subscript = str(seen[name]).translate(SUBSCRIPTS) if totals[name] > 1 else ""
        distinct.append(name + subscript)
    return distinct


def draw_network(ax: Axes, architecture: str) -> None:
    """Draw into `ax` the pools of units of an `architecture`, "srn" or "aarn". Solid arrows are trained weights.

    >>> from seqknow.report import style
    >>> figure, ax = style.subplots()
    >>> draw_network(ax, "srn")
    >>> [words.get_text() for words in ax.texts]
    ['Element $t$', 'Context', 'Hidden units', 'Element $t + 1$', 'copy']
    """
    if architecture not in ("srn", "aarn"):
        raise InputError(f"There is no diagram of {architecture!r}. {suggestion(architecture, ['srn', 'aarn'])}")
    # The centres of the pools.
    element = -0.95 + 0j
    context = 0.95 + 0j
    hidden = 1.25j
    output = 2.5j
    pools = {element: "Element $t$", context: "Context", hidden: "Hidden units", output: "Element $t + 1$"}
    rebuilt = {output - 1.7: "Element $t$", output + 1.7: "Context"} if architecture == "aarn" else {}
    for centre, name in pools.items():
        _pool(ax, centre, name, FILL, BLUE)
    for centre, name in rebuilt.items():
        _pool(ax, centre, name, WARM_FILL, VERMILLION)
    weights = [(element, hidden), (context, hidden), (hidden, output)] + [(hidden, centre) for centre in rebuilt]
    for below, above in weights:
        lean = 0.2 * (above - below).real
        _arrow(ax, np.array([below + lean + 0.3j, above - 1.6 * lean - 0.3j]), 1.2, INK)
    turn = np.linspace(0, np.pi / 2, 30)
    _arrow(ax, 0.72 + 0.3j + 0.7 * np.sin(turn) + 0.95j * np.cos(turn), 1, INK, DASHED)
    ax.text(1.33, 0.98, "copy", style="italic", fontsize=7.5)
    half_width = 2.45 if rebuilt else 1.9
    _frame(ax, np.array([-half_width - 0.35j, half_width + 2.85j]))


def draw_graph(ax: Axes, edges: Iterable[tuple[str, str]]) -> None:
    """Draw into `ax` a graph without cycles, from top to bottom.

    `edges` are pairs of names, the upper one first. An edge that a longer path implies is left out.

    >>> from seqknow.report import style
    >>> figure, ax = style.subplots()
    >>> draw_graph(ax, [("trials", "means"), ("means", "anova"), ("trials", "anova")])
    >>> len(ax.lines)
    2
    """
    rows, parents = layout.layers(edges)
    box = {"boxstyle": "round,pad=0.35", "fc": FILL, "ec": BLUE}
    points = {}
    for depth, row in enumerate(rows):
        for place, node in enumerate(row):
            points[node] = ((place + 0.5) / len(row), -depth)
            ax.text(*points[node], figure_text(node), ha="center", va="center", size=7.5, bbox=box)
            for parent in sorted(parents[node]):
                x, y = zip(points[parent], points[node], strict=True)
                ax.plot(x, y, color=GREY, linewidth=0.7)
    ax.set(xlim=(0, 1), ylim=(0.5 - max(len(rows), 1), 0.5))
    ax.set_axis_off()


def _pool(ax: Axes, centre: complex, name: str, fill: str, edge: str) -> None:
    corner = (centre.real - 0.72, centre.imag - 0.3)
    ax.add_patch(FancyBboxPatch(corner, 1.44, 0.6, boxstyle="round,pad=0,rounding_size=0.08", fc=fill, ec=edge))
    ax.text(centre.real, centre.imag + 0.12, name, ha="center", va="center_baseline")
    for offset in np.linspace(-0.5, 0.5, 6):
        ax.add_patch(Circle((centre.real + offset, centre.imag - 0.14), 0.07, fc="white", ec=edge))


def _points(nodes: Sequence[Hashable], positions: Positions | None, joined: np.ndarray) -> np.ndarray:
    if positions is None:
        return layout.spread(joined)
    given = {label(node): complex(*point) for node, point in positions.items()}
    missing = [node for node in nodes if label(node) not in given]
    if missing:
        raise InputError(f"The diagram has no position for {listing(missing)}.")
    points = np.array([given[label(node)] for node in nodes])
    if (abs(points[:, None] - points) < 2.5 * layout.RADIUS).sum() > len(points):
        raise InputError("Two nodes of the diagram overlap. Set neighbours about 1.5 apart.")
    return points


def _automaton(ax: Axes, points: np.ndarray, names: list[str], arrows: list[Arrow], size: float) -> None:
    curves = layout.route(points, [(arrow.source, arrow.target) for arrow in arrows])
    places = layout.label_places(points, curves)
    backing = {"boxstyle": "round,pad=0.13", "fc": "white", "ec": "none"}
    for arrow, curve, place in zip(arrows, curves.copy(), places, strict=True):
        colour = INK if arrow.legal else VERMILLION
        _arrow(ax, curve, 0.4 + 1.3 * arrow.probability, colour, "solid" if arrow.legal else DASHED)
        side = "center"
        level = "center"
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
    xlim = (points.real.min() - margin, points.real.max() + margin)
    ylim = (points.imag.min() - margin, points.imag.max() + margin)
    ax.set(xlim=xlim, ylim=ylim, aspect="equal")
    ax.set(xticks=[], yticks=[])  # or a title is placed by measuring ticks that are never drawn
    ax.set_axis_off()
