"""The SRN on Reber's grammar and on its embedded form: results from outside the paper, as a check on the networks."""

from collections.abc import Collection
from itertools import product

import numpy as np
import pandas as pd

from seqknow.grammar import Grammar
from seqknow.networks.probe import probe
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks
from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.tables import Tables

# Each node's upper and lower arc, as symbol and target, in the usual drawing. Strings run from node 0 to node 5.
FORKS = {
    "0": [("T", "1"), ("P", "2")],
    "1": [("S", "1"), ("X", "3")],
    "2": [("V", "4"), ("T", "2")],
    "3": [("S", "5"), ("X", "2")],
    "4": [("P", "3"), ("V", "5")],
}
# The nodes at which a head tilts the odds: none, those without a loop, or all.
BIASED = {"symmetrical": [], "branches": ["0", "3", "4"], "all": list(FORKS)}
HEADS = ("T", "P")


def reber_grammar() -> Grammar:
    arcs = [("start", "B", "0")]
    for node, fork in FORKS.items():
        arcs += [(node, symbol, target) for symbol, target in fork]
    arcs.append(("5", "E", "start"))
    return Grammar.from_arcs(arcs)


def embedded_grammar(biased: Collection[str] = (), bias: float = 0.5) -> Grammar:
    """B, a head, a Reber string without its B and E, the head again, E. T favours upper arcs, and P lower ones."""
    arcs: list[tuple] = [("start", "B", "head"), ("end", "E", "start")]
    for head, upper in zip(HEADS, (bias, 1 - bias), strict=True):
        arcs += [("head", head, f"{head}0"), (f"{head}5", head, "end")]
        for node, fork in FORKS.items():
            probabilities = (upper, 1 - upper) if node in biased else (0.5, 0.5)
            for (symbol, target), probability in zip(fork, probabilities, strict=True):
                arcs.append((head + node, symbol, head + target, probability))
    return Grammar.from_arcs(arcs)


def embedded_sets(
    network: NetworkSettings, sets: int, set_size: int, strings: int, test_strings: int, bias: float, seed: int
) -> Tables:
    """`reber_sets`: the two forms of the embedded grammar that the ledger compares."""
    cases = [("symmetrical", strings), ("branches", strings)]
    return {"reber_sets": tails_predicted(cases, network, sets, set_size, test_strings, bias, seed)}


def embedded_others(
    network: NetworkSettings,
    sets: int,
    set_size: int,
    strings: int,
    shorter_training: list[int],
    test_strings: int,
    bias: float,
    seed: int,
) -> Tables:
    """`reber_others`: the form that is biased at every node, and all three forms after shorter training."""
    cases = [("all", strings)]
    for fewer_strings, embedding in product(sorted(set(shorter_training) - {strings}), BIASED):
        cases.append((embedding, fewer_strings))
    return {"reber_others": tails_predicted(cases, network, sets, set_size, test_strings, bias, seed)}


def tails_predicted(
    cases: list[tuple[str, int]],
    network: NetworkSettings,
    sets: int,
    set_size: int,
    test_strings: int,
    bias: float,
    seed: int,
) -> pd.DataFrame:
    """For each network, the percentage of neutral test strings on which it expects the right tail over the other.

    A case is a key of BIASED and a number of training strings. Its networks are dealt out into `sets` replications.
    """
    neutral = embedded_grammar()
    tail_codes = [neutral.symbols.index(head) for head in HEADS]
    end_code = neutral.symbols.index("E")
    network_count = sets * set_size
    set_numbers = np.arange(network_count) // set_size + 1
    cells = []
    for embedding, strings in counted(cases):
        case_seed = derive(seed, embedding)
        training = walks(embedded_grammar(BIASED[embedding], bias), strings, network_count, case_seed, "training")
        test = walks(neutral, test_strings, network_count, case_seed, "test")
        outputs = frozen_outputs(training, test, neutral, network, case_seed)

        is_tail_next = (test[:, 2:] == end_code) & settled(test)[:, :-1]  # a tail is the symbol before E
        preferred = np.take(tail_codes, outputs[:, :-1, tail_codes].argmax(axis=2))
        is_right = preferred == test[:, 1:-1]
        percent = 100 * (is_right & is_tail_next).sum(axis=1) / is_tail_next.sum(axis=1)
        cell = {"replication": set_numbers, "embedding": embedding, "strings": strings, "percent": percent}
        cells.append(pd.DataFrame(cell))
    return pd.concat(cells, ignore_index=True)


def plain_reber(
    network: NetworkSettings, network_count: int, strings: int, test_strings: int, threshold: float, seed: int
) -> Tables:
    """Whether a network always ranks the legal successors first, and always has just those above a threshold."""
    grammar = reber_grammar()
    training = walks(grammar, strings, network_count, seed, "training")
    test = walks(grammar, test_strings, network_count, seed, "test")
    outputs = frozen_outputs(training, test, grammar, network, seed)

    is_legal = legal_successors(grammar, test[:, :-1])
    weakest_legal = np.where(is_legal, outputs, 1).min(axis=2)
    strongest_illegal = np.where(is_legal, 0, outputs).max(axis=2)
    only_legal_above_threshold = ((outputs > threshold) == is_legal).all(axis=2)
    table = {
        "network": range(network_count),
        "ranked": (weakest_legal > strongest_illegal).all(axis=1, where=settled(test)),
        "strict": only_legal_above_threshold.all(axis=1, where=settled(test)),
    }
    return {"reber_plain": pd.DataFrame(table)}


def walks(grammar: Grammar, strings: int, network_count: int, seed: int, purpose: str) -> np.ndarray:
    """For each network, about so many strings end to end, as networks x trials."""
    trials = round(strings / grammar.stationary[0])  # a string passes the first node once
    generators = [np.random.default_rng(derive(seed, purpose, network)) for network in range(network_count)]
    return np.array([grammar.walk(generator.random(trials)) for generator in generators])


def frozen_outputs(
    training: np.ndarray, test: np.ndarray, grammar: Grammar, network: NetworkSettings, seed: int
) -> np.ndarray:
    """Each network's outputs on its test strings after training, as networks x (trials - 1) x symbols."""
    trained = train_networks(training, range(len(grammar.symbols)), seed=seed, keep="weights", **network.model_dump())
    return np.array(probe(trained, test).outputs)


def settled(codes: np.ndarray) -> np.ndarray:
    """The outputs after the first test string, which is read from a blank context such as training never leaves."""
    begins_a_string = codes[:, :-1] == codes[:, :1]
    return np.cumsum(begins_a_string, axis=1) > 1


def legal_successors(grammar: Grammar, codes: np.ndarray) -> np.ndarray:
    """Which symbols may follow each one, as walks x trials x symbols. A node's arcs must have different symbols."""
    source, symbol, target, _ = grammar.arrays
    next_node = np.full((len(grammar.nodes), len(grammar.symbols)), -1)
    next_node[source, symbol] = target
    nodes = np.zeros((len(codes), codes.shape[1] + 1), int)
    for trial, shown in enumerate(codes.T):
        nodes[:, trial + 1] = next_node[nodes[:, trial], shown]
    return next_node[nodes[:, 1:]] >= 0
