"""The arcs of each kind of material."""

from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple

from seqknow.arcs import Arc, weighted
from seqknow.errors import InputError

State = tuple[str, ...]  # what the material must remember. Each becomes a node


class Move(NamedTuple):
    """A symbol that may come in some state."""

    symbol: str
    after: State
    weight: float  # relative to the other moves of that state


def random_arcs(symbols: Sequence[str], avoid: Collection[str]) -> list[Arc]:
    """Random order over `symbols`, but for what is to be avoided. A node is the last symbol or two."""
    memory = _memory(avoid)

    def moves(last: State) -> list[Move]:
        return [Move(symbol, (*last, symbol)[-memory:], 1) for symbol in _allowed(symbols, last, avoid)]

    return _explore(tuple(symbols[:memory]), moves)


def cycle_arcs(cycle: list[str], noise: float, avoid: Collection[str]) -> list[Arc]:
    """A deviant stands in for the symbol that was due, and the cycle goes on. A node is (place, last symbols)."""
    memory = _memory(avoid) if noise and avoid else 0

    def moves(state: State) -> list[Move]:
        place = int(state[0]) - 1
        last = state[1:]
        next_place = (place + 1) % len(cycle)
        allowed = _allowed(cycle, last, avoid)
        if "repeats" in avoid:  # nor may a deviant be the symbol that is due next
            allowed = [symbol for symbol in allowed if symbol != cycle[next_place]]
        options = []
        for symbol, probability in _noisy(cycle[place], allowed, noise).items():
            remembered = (*last, symbol)[1:]
            options.append(Move(symbol, (str(next_place + 1), *remembered), probability))
        return options

    return _explore(("1", *cycle[len(cycle) - memory :]), moves)


def rule_arcs(cycle: list[str], order: int, noise: float, avoid: Collection[str]) -> list[Arc]:
    """The last `order` symbols shown decide the next, as they do in `cycle`. A node is the last symbol or two."""
    rule = successors(cycle, order)
    memory = max(order, _memory(avoid))

    def moves(last: State) -> list[Move]:
        allowed = _allowed(cycle, last, avoid)
        due = rule.get(last[-order:])
        weights = dict.fromkeys(allowed, 1.0) if due is None else _noisy(due, allowed, noise)
        return [Move(symbol, (*last[1:], symbol), weight) for symbol, weight in weights.items()]

    return _explore(tuple(cycle[-memory:]), moves)


def successors(cycle: list[str], order: int) -> dict[State, str]:
    """The symbol that follows each `order` symbols in a row of `cycle`."""
    rule: dict[State, str] = {}
    twice = cycle + cycle
    for place in range(len(cycle)):
        context = tuple(twice[place : place + order])
        due = twice[place + order]
        if rule.setdefault(context, due) != due:
            name = "first-order" if order == 1 else "second-order"
            other_kinds = "second_order or cycle" if order == 1 else "cycle"
            raise InputError(f"{' '.join(context)} has two successors, so this is no {name} rule. Use {other_kinds}.")
    return rule


def graph_arcs(edges: list[tuple[str, str]]) -> list[Arc]:
    """A random walk that takes each edge both ways, and emits the node that it reaches."""
    arcs = []
    for one, other in edges:
        arcs += [(one, other, other), (other, one, one)]
    return weighted(dict.fromkeys(arcs))


def asrt_arcs(pattern: list[str]) -> list[Arc]:
    """Pattern trials alternate with trials drawn from all the symbols, repeats included."""
    arcs = []
    for place, due in enumerate(pattern, start=1):
        next_place = place % len(pattern) + 1
        arcs.append((f"P{place}", due, f"r{place}"))
        arcs += [(f"r{place}", symbol, f"P{next_place}") for symbol in dict.fromkeys(pattern)]
    return weighted(arcs)


def embedded_arcs(outer: list[str], tokens: list[str], likely: float, favour: float, loop: float) -> list[Arc]:
    """A node is a head, or a head and the last token. Neither a token nor a head ever follows itself."""
    if len({*outer, *tokens}) < len(outer) + len(tokens):
        raise InputError("The outer symbols and the tokens must all differ.")

    def moves(state: State) -> list[Move]:
        head = state[0]
        place = outer.index(head)
        favoured = tokens[place % len(tokens)]
        odds = {token: favour if token == favoured else 1 for token in tokens}
        if len(state) == 1:  # at least one token follows a head
            return [Move(token, (head, token), weight) for token, weight in odds.items()]

        del odds[state[1]]
        going_on = [Move(token, (head, token), loop * weight / sum(odds.values())) for token, weight in odds.items()]
        likely_tail, *unlikely = outer[place + 1 :] + outer[:place]
        tails = [Move(likely_tail, (likely_tail,), (1 - loop) * likely)]
        tails += [Move(tail, (tail,), (1 - loop) * (1 - likely) / len(unlikely)) for tail in unlikely]
        return going_on + tails

    return _explore((outer[0],), moves)


def _explore(start: State, moves: Callable[[State], list[Move]]) -> list[Arc]:
    """The arcs of every state that can be reached from `start`."""

    def arcs() -> Iterator[Arc]:  # one at a time, so that too many nodes are refused before they are all made
        states = [start]  # grows while we go through it
        seen = {start}
        for state in states:
            options = [move for move in moves(state) if move.weight > 0]
            total = sum(move.weight for move in options)
            for move in options:
                yield Arc(" ".join(state), move.symbol, " ".join(move.after), move.weight / total)
                if move.after not in seen:
                    seen.add(move.after)
                    states.append(move.after)

    return weighted(arcs())


def _memory(avoid: Collection[str]) -> int:
    """How many symbols must be remembered to know what to avoid."""
    return 2 if "reversals" in avoid else 1


def _allowed(symbols: Sequence[str], last: State, avoid: Collection[str]) -> list[str]:
    """The symbols that may be drawn at random after those of `last`."""
    banned: set[str] = set()
    if "repeats" in avoid:
        banned.update(last[-1:])
    if "reversals" in avoid:
        banned.update(last[-2:-1])
    return [symbol for symbol in dict.fromkeys(symbols) if symbol not in banned]


def _noisy(due: str, allowed: list[str], noise: float) -> dict[str, float]:
    """The probability of the symbol that is due, and of each that may stand in for it."""
    deviants = [symbol for symbol in allowed if symbol != due]
    if noise and not deviants:
        raise InputError(f"No symbol is left to stand in for {due!r}: set noise to 0, or avoid less.")
    return {due: 1 - noise} | {symbol: noise / len(deviants) for symbol in deviants}
