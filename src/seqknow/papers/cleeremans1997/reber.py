"""The SRN on Reber's grammar and on its embedded form: results from outside the paper, as a check on the networks."""

from collections.abc import Collection

import numpy as np
import pandas as pd

from seqknow.grammar import Grammar
from seqknow.networks.probe import probe
from seqknow.networks.train import train_networks
from seqknow.papers.cleeremans1997.settings import ReberCheck
from seqknow.seeds import derive
from seqknow.tables import Tables

# Each node's upper and lower arc, as symbol and target, in the usual drawing. Strings run from node 0 to node 5.
FORKS = {"0": ("T1", "P2"), "1": ("S1", "X3"), "2": ("V4", "T2"), "3": ("S5", "X2"), "4": ("P3", "V5")}
# The nodes at which a head tilts the odds: none, those without a loop, or all.
BIASED = {"symmetrical": "", "branches": "034", "all": "01234"}
HEADS = "TP"


def reber_grammar() -> Grammar:
    inner = [node + arc for node, fork in FORKS.items() for arc in fork]
    return Grammar.from_arcs([("start", "B", "0"), *inner, ("5", "E", "start")])


def embedded_grammar(biased: Collection[str] = "", bias: float = 0.5) -> Grammar:
    """B, a head, a Reber string without its B and E, the head again, E. T favours upper arcs, and P lower ones."""
    arcs: list[tuple] = [("start", "B", "head"), ("end", "E", "start")]
    for head, upper in zip(HEADS, (bias, 1 - bias), strict=True):
        arcs += [("head", head, f"{head}0"), (f"{head}5", head, "end")]
        for node, fork in FORKS.items():
            odds = (upper, 1 - upper) if node in biased else (0.5, 0.5)
            arcs += [(head + node, arc[0], head + arc[1], p) for arc, p in zip(fork, odds, strict=True)]
    return Grammar.from_arcs(arcs)


def embedded_reber(check: ReberCheck, cases: list[tuple[str, int]], sets: int, table: str, seed: int) -> Tables:
    """For each network, the percentage of neutral test strings on which it expects the right tail over the other.

    A case is a key of BIASED and a number of training strings. Its networks are dealt out into `sets` replications.
    """
    neutral, count, cells = embedded_grammar(), sets * check.networks, []
    tails, end = [neutral.symbols.index(head) for head in HEADS], neutral.symbols.index("E")
    for name, strings in cases:
        grammar = embedded_grammar(BIASED[name], check.bias)
        codes, outputs = train_and_test(grammar, strings, neutral, check, count, derive(seed, name))
        due = (codes[:, 2:] == end) & settled(codes)[:, :-1]  # a tail is the symbol before E
        right = np.take(tails, outputs[:, :-1, tails].argmax(axis=2)) == codes[:, 1:-1]
        percent = 100 * (right & due).sum(axis=1) / due.sum(axis=1)
        numbers = np.arange(count) // check.networks + 1
        cells.append(pd.DataFrame({"replication": numbers, "embedding": name, "strings": strings, "percent": percent}))
    return {table: pd.concat(cells, ignore_index=True)}


def plain_reber(check: ReberCheck, network_count: int, seed: int) -> Tables:
    """Whether a network always ranks the legal successors first, and always has just those above a threshold."""
    grammar = reber_grammar()
    codes, outputs = train_and_test(grammar, check.strings, grammar, check, network_count, seed)
    legal = legal_successors(grammar, codes[:, :-1])
    right = {
        "ranked": np.where(legal, outputs, 1).min(axis=2) > np.where(legal, 0, outputs).max(axis=2),
        "strict": ((outputs > check.threshold) == legal).all(axis=2),
    }
    passed = {name: trials.all(axis=1, where=settled(codes)) for name, trials in right.items()}
    return {"reber_plain": pd.DataFrame({"network": range(network_count), **passed})}


def settled(codes: np.ndarray) -> np.ndarray:
    """The outputs after the first test string, which is read from a blank context such as training never leaves."""
    return np.cumsum(codes[:, :-1] == codes[:, :1], axis=1) > 1


def legal_successors(grammar: Grammar, codes: np.ndarray) -> np.ndarray:
    """Which symbols may follow each one, as walks x trials x symbols. A node's arcs must have different symbols."""
    source, symbol, target, _ = grammar.arrays
    after = np.full((len(grammar.nodes), len(grammar.symbols)), -1)
    after[source, symbol] = target
    nodes = np.zeros((len(codes), codes.shape[1] + 1), int)
    for trial, shown in enumerate(codes.T):
        nodes[:, trial + 1] = after[nodes[:, trial], shown]
    return after[nodes[:, 1:]] >= 0


def train_and_test(
    training: Grammar, strings: int, test: Grammar, check: ReberCheck, count: int, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    """Each network's test strings, end to end, and its outputs on them with the weights frozen."""

    def walks(grammar: Grammar, strings: int, stream: str) -> np.ndarray:
        trials = round(strings / grammar.stationary[0])  # a string passes the first node once
        draws = (np.random.default_rng(derive(seed, stream, network)).random(trials) for network in range(count))
        return np.array([grammar.walk(own) for own in draws])

    lessons, codes = walks(training, strings, "training"), walks(test, check.test_strings, "test")
    trained = train_networks(lessons, range(len(test.symbols)), seed=seed, keep="weights", **check.network.model_dump())
    return codes, np.array(probe(trained, codes).outputs)
