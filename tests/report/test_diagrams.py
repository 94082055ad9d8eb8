import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.grammar import Grammar
from seqknow.hmm.model import HMM, from_grammar
from seqknow.material import Material
from seqknow.report import diagram_layout as layout
from seqknow.report import style
from seqknow.report.diagrams import draw_grammar, draw_graph, draw_hmm, draw_network

pairs = st.sets(st.tuples(st.integers(0, 9), st.integers(0, 9)), min_size=1, max_size=16)


def drawn(draw, *arguments, **options):
    figure, ax = style.subplots()
    draw(ax, *arguments, **options)
    figure.draw_without_rendering()
    return ax


def words(ax):
    return sorted(text.get_text() for text in ax.texts)


def test_a_grammar_shows_each_node_and_arc(visser_grammar):
    assert "".join(words(drawn(draw_grammar, visser_grammar))) == "123456AABBCCDDD"
    assert "".join(words(drawn(draw_grammar, visser_grammar, end="7"))) == "1234567AABBCCDDD"
    assert words(drawn(draw_grammar, Grammar.from_arcs(["1A1", "1B1"]), probabilities=True)) == ["1", "A, B (.50 each)"]


def test_an_arrow_points_at_its_target():
    ax = drawn(draw_grammar, Grammar.from_arcs(["1A2", "2B2"]), {1: (0, 0), 2: (2, 0)})
    head = next(line for line in ax.lines if len(line.get_xdata()) == 1)
    assert head.get_xydata()[0] == pytest.approx([2 - layout.RADIUS, 0], abs=0.02)
    assert head.get_marker().vertices[:, 0].max() == 0  # the tip is its rightmost point


def test_illegal_transitions_are_dashed_or_left_out_and_legal_ones_always_drawn():
    reference = HMM("ABC", [1, 0, 0], np.roll(np.eye(3), 1, axis=1), np.eye(3))
    fitted = HMM("ABC", [1, 0, 0], [[0.05, 0.65, 0.3], [0, 0, 1], [0.02, 0, 0.98]], np.eye(3))
    ax = drawn(draw_hmm, fitted, reference)
    assert words(ax) == [".02", ".30", ".65", ".98", "1", "A", "B", "C"]
    assert sum(line.is_dashed() for line in ax.lines) == 2


def test_a_large_model_is_a_heat_map():
    model = from_grammar(Grammar.from_arcs([(node, node % 6, (node + 1) % 30) for node in range(30)]))
    np.testing.assert_array_equal(drawn(draw_hmm, model).images[0].get_array(), model.transitions)


def test_a_large_model_shows_the_grammars_strong_transitions_however_its_states_are_numbered():
    cycle = "121314151623242526343536454656"
    reference, weaker = (from_grammar(grammar_of(Material(second_order=cycle, noise=noise))) for noise in (0.1, 0.4))
    order = np.random.default_rng(0).permutation(30)
    shuffled = HMM(weaker.symbols, weaker.initial[order], weaker.transitions[order][:, order], weaker.emissions[order])
    ax = drawn(draw_hmm, shuffled, reference)

    pairs = [tick.get_text().replace("\n", "") for tick in ax.get_xticklabels()]
    cells = [path.vertices[:4].mean(axis=0).round().astype(int) for path in ax.collections[0].get_paths()]
    outlined = {f"{pairs[column]}{row + 1}": ax.images[0].get_array()[row, column] for column, row in cells}
    assert outlined == pytest.approx({(cycle * 2)[place : place + 3]: 0.6 for place in range(30)})


def test_only_the_aarn_rebuilds_its_inputs():
    assert [words(drawn(draw_network, kind)).count("Context") for kind in ("srn", "aarn")] == [1, 2]


@given(pairs)
def test_nodes_lie_apart_and_arcs_run_from_rim_to_rim(arcs):
    joined = np.zeros((10, 10), bool)
    joined[tuple(zip(*arcs, strict=True))] = True
    points = layout.spread(joined)
    assert np.sort(abs(points[:, None] - points))[:, 1].min() > 2 * layout.RADIUS
    for arc, curve in zip(sorted(arcs), layout.route(points, sorted(arcs)), strict=True):
        assert abs(curve[[0, -1]] - points[list(arc)]) == pytest.approx(layout.RADIUS, abs=0.1)


@given(pairs)
def test_a_graph_runs_downwards_and_keeps_every_path(arcs):
    edges = {(str(min(arc)), str(max(arc) + 1)) for arc in arcs}
    rows, parents = layout.layers(edges)
    depth = {node: place for place, row in enumerate(rows) for node in row}

    def leads_to(upper, lower):
        return upper == lower or any(leads_to(upper, parent) for parent in parents[lower])

    assert set(depth) == {node for edge in edges for node in edge}
    assert {(parent, node) for node in depth for parent in parents[node]} <= edges
    assert all(depth[upper] < depth[lower] and leads_to(upper, lower) for upper, lower in edges)


def test_an_implied_edge_is_left_out():
    assert len(drawn(draw_graph, [("a", "b"), ("b", "c"), ("a", "c")]).lines) == 2


def test_what_cannot_be_drawn_is_refused(visser_grammar):
    for message, *call in [
        ("no position for 2, 3", draw_grammar, visser_grammar, {"1": (0, 0)}),
        ("overlap", draw_grammar, visser_grammar, dict.fromkeys("123456", (0, 0))),
        ("cycle", draw_graph, [("a", "b"), ("b", "a")]),
        ("no diagram", draw_network, "lstm"),
    ]:
        with pytest.raises(InputError, match=message):
            drawn(*call)
