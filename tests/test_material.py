import pytest

from seqknow.design.stimuli import grammar_of
from seqknow.errors import InputError
from seqknow.material import Material
from seqknow.settings import validated

SOC = "121342314324"


def grammar(**material):
    return grammar_of(validated(Material, material))


def chance(grammar, before, symbol):
    return grammar.probability(before + symbol, anywhere=True) / grammar.probability(before, anywhere=True)


def test_a_cycle_has_one_string_for_each_place():
    assert {"".join(ngram) for ngram in grammar(cycle=SOC).ngrams(12)} == {SOC[i:] + SOC[:i] for i in range(12)}


def test_a_noisy_cycle_goes_on_after_a_deviant_and_never_repeats():
    noisy = grammar(cycle="ABCD", noise=0.2)
    assert noisy.probability("ABCD") == pytest.approx(0.8**4)
    assert noisy.probability("ADCD") == pytest.approx(0.8**3 * 0.2)
    assert all(first != second for first, second in noisy.ngrams(2))


def test_a_second_order_rule_goes_by_the_last_two_symbols():
    rule = grammar(second_order=SOC, noise=0.3)
    assert [chance(rule, "12", symbol) for symbol in "1234"] == pytest.approx([0.7, 0, 0.15, 0.15])


def test_a_first_order_rule_goes_by_the_last_symbol():
    rule = grammar(first_order="2 6 5 3 4 1", noise=0.4)
    assert len(rule.nodes) == 6
    assert [chance(rule, "42", symbol) for symbol in "123456"] == pytest.approx([0.1, 0, 0.1, 0.1, 0.1, 0.6])
    rule = grammar(first_order="12345", noise=0.4, avoid=["repeats", "reversals"])
    assert [chance(rule, "42", symbol) for symbol in "12345"] == pytest.approx([0.2, 0, 0.6, 0, 0.2])


def test_asrt_triplets_have_their_known_frequencies():
    asrt = grammar(asrt="1r2r3r4r")
    assert [chance(asrt, "14", symbol) for symbol in "1234"] == pytest.approx([0.125, 0.625, 0.125, 0.125])


def test_a_graph_is_walked_both_ways():
    star = grammar(graph=[[1, 2], [1, 10], [2, 1]])
    assert star.symbols == ("1", "2", "10")
    assert star.ngrams(2) == pytest.approx(dict.fromkeys([("1", "2"), ("1", "10"), ("2", "1"), ("10", "1")], 0.25))


def test_six_symbols_without_repeats_or_reversals_take_thirty_nodes():
    random = grammar(random="1, 2, 3, 4, 5, 6", avoid=["repeats", "reversals"])
    assert (len(random.nodes), len(random.arcs)) == (30, 120)


def test_embeddings_say_nothing_about_the_tail_unless_favoured():
    plain = grammar(embedded={"outer": "ABC", "tokens": "XYZ"}, loop=0.6)
    assert [chance(plain, "CXY", symbol) for symbol in "ABCXYZ"] == pytest.approx([0.32, 0.08, 0, 0.3, 0, 0.3])
    favoured = grammar(embedded={"outer": "ABC", "tokens": "XYZ", "favour": 4})
    assert [chance(favoured, "B", token) for token in "XYZ"] == pytest.approx([1 / 6, 4 / 6, 1 / 6])


@pytest.mark.parametrize(
    ("material", "message"),
    [
        ({}, "exactly one of"),
        ({"cycle": "AB", "asrt": "AB"}, "found cycle, asrt"),
        ({"cycel": "AB"}, "Did you mean 'cycle'"),
        ({"asrt": "ABCD", "noise": 0.1}, "noise applies only"),
        ({"second_order": "ABCABD"}, "A B has two successors"),
        ({"cycle": "AB", "noise": 0.1}, "No symbol is left"),
        ({"embedded": {"outer": "ABC", "tokens": "CD"}}, "must all differ"),
        ({"first_order": "ABAC"}, "A has two successors"),
        ({"cycle": "ABC", "warm_up": 5}, "warm_up applies only"),
        ({"random": "ABC", "assignment": "infer"}, "infer applies only"),
        ({"cycle": "ABC", "assignment": "closest"}, "closest applies only"),
        ({"first_order": "ABC", "including": "AB"}, "including applies only"),
        ({"first_order": "ABC", "assignment": "closest", "including": "AD"}, "in the rule's symbols"),
        ({"cycle": "ABC", "exceptions": [{"group": "B", "cycle": "ACB"}]}, "say which trials had it"),
        ({"cycle": "ABC", "exceptions": [{"where": "block == 1", "cycle": "ABD"}]}, "exception 1: its symbols are"),
        ({"cycle": "ABC", "exceptions": [{"where": "block == 1", "asrt": "ABC", "noise": 0.1}]}, "exception 1: noise"),
        ({"cycle": "ABC", "exceptions": [{"where": "block == 1", "asrt": "ABC", "cycle": "ACB"}]}, "at most one"),
    ],
)
def test_impossible_material_is_named(material, message):
    with pytest.raises(InputError, match=message):
        validated(Material, material)
