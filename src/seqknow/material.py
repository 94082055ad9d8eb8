"""The ways in which a config describes its material. Each comes down to the arcs of a grammar."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, model_validator

from seqknow.arcs import Arc, weighted
from seqknow.errors import InputError, listing
from seqknow.settings import Probability, Settings

KINDS = ("arcs", "cycle", "second_order", "asrt", "graph", "random", "embedded")
State = tuple[str, ...]  # what the material must remember. Each becomes a node


class Move(NamedTuple):
    """A symbol that may come in some state."""

    symbol: str
    after: State
    weight: float  # relative to the other moves of that state


def split_symbols(value: Any) -> Any:
    """Read '1 2 10' or '1,2,10' as a list, and 'ABCD' or 1234 as one of characters."""
    if not isinstance(value, str | int):
        return value
    parts = re.findall(r"[^\s,;\[\]]+", str(value))
    return list(parts[0]) if len(parts) == 1 else parts


def split_keys(cell: str) -> list[str]:
    """A person's stimulus for each symbol: '1|2|3', as the lists have it, or anything that `split_symbols` reads."""
    if "|" in cell and " " not in cell:
        return cell.split("|")
    return split_symbols(cell)


Symbols = Annotated[list[str], BeforeValidator(split_symbols), Field(min_length=2)]


class Embedded(Settings):
    """Head, one or more embedded tokens, tail. A head's likely tail is the next outer symbol, and heads the next."""

    outer: Annotated[Symbols, Field(min_length=3)]
    tokens: Symbols
    likely: Probability = 0.8
    favour: float = Field(1, gt=0)  # the odds of a head's own token against each other one; 1 is symmetrical


class Material(Settings):
    arcs: list[tuple[str, str, str] | tuple[str, str, str, float]] | None = None
    cycle: Symbols | None = None
    second_order: Symbols | None = None
    asrt: Symbols | None = None
    graph: list[tuple[str, str]] | None = None
    random: Symbols | None = None
    embedded: Embedded | None = None

    noise: float = Field(0, ge=0, lt=1)  # the share of trials that depart from a cycle or a second-order rule
    loop: float = Field(2 / 3, ge=0, lt=1)  # the chance that an embedding goes on
    avoid: list[Literal["repeats", "reversals"]] = ["repeats"]  # wherever a symbol is drawn at random
    assignment: str | None = None  # a column with each person's stimuli, in the order of the symbols they stand for

    @model_validator(mode="after")
    def _is_one_grammar(self) -> Self:
        given = [kind for kind in KINDS if getattr(self, kind) is not None]
        if len(given) != 1:
            raise ValueError(f"give exactly one of {listing(KINDS)}; found {listing(given) or 'none'}")
        if self.noise and not (self.cycle or self.second_order):
            raise ValueError("noise applies only to a cycle or a second_order rule")
        self.to_arcs()
        return self

    def to_arcs(self) -> list[Arc]:
        if self.graph:
            return _graph(self.graph)
        if self.cycle:
            return self._cycle(self.cycle)
        if self.second_order:
            return self._second_order(self.second_order)
        if self.asrt:
            return _asrt(self.pattern)
        if self.random:
            return self.random_arcs(self.random)
        if self.embedded:
            return _embedded(self.embedded, self.loop)
        return weighted(self.arcs or [])

    @property
    def pattern(self) -> list[str]:
        """An ASRT pattern without the r's that mark its random trials."""
        return [symbol for symbol in self.asrt or [] if symbol not in ("r", "R")]

    def random_arcs(self, symbols: Sequence[str]) -> list[Arc]:
        """Random order over `symbols`, but for what is to be avoided. A node is the last symbol or two."""

        def moves(last: State) -> list[Move]:
            return [Move(symbol, (*last, symbol)[-self._memory :], 1) for symbol in self._allowed(symbols, last)]

        return _explore(tuple(symbols[: self._memory]), moves)

    @property
    def _memory(self) -> int:
        """How many symbols must be remembered to know what to avoid."""
        return 2 if "reversals" in self.avoid else 1

    def _allowed(self, symbols: Sequence[str], last: State) -> list[str]:
        """The symbols that may be drawn at random after those of `last`."""
        banned: set[str] = set()
        if "repeats" in self.avoid:
            banned.update(last[-1:])
        if "reversals" in self.avoid:
            banned.update(last[-2:-1])
        return [symbol for symbol in dict.fromkeys(symbols) if symbol not in banned]

    def _noisy(self, due: str, allowed: list[str]) -> dict[str, float]:
        """The probability of the symbol that is due, and of each that may stand in for it."""
        deviants = [symbol for symbol in allowed if symbol != due]
        if self.noise and not deviants:
            raise InputError(f"No symbol is left to stand in for {due!r}: set noise to 0, or avoid less.")
        return {due: 1 - self.noise} | {symbol: self.noise / len(deviants) for symbol in deviants}

    def _cycle(self, cycle: list[str]) -> list[Arc]:
        """A deviant stands in for the symbol that was due, and the cycle goes on. A node is (place, last symbols)."""
        memory = self._memory if self.noise and self.avoid else 0

        def moves(state: State) -> list[Move]:
            place = int(state[0]) - 1
            last = state[1:]
            next_place = (place + 1) % len(cycle)
            allowed = self._allowed(cycle, last)
            if "repeats" in self.avoid:  # nor may a deviant be the symbol that is due next
                allowed = [symbol for symbol in allowed if symbol != cycle[next_place]]
            options = []
            for symbol, probability in self._noisy(cycle[place], allowed).items():
                remembered = (*last, symbol)[1:]
                options.append(Move(symbol, (str(next_place + 1), *remembered), probability))
            return options

        return _explore(("1", *cycle[len(cycle) - memory :]), moves)

    def _second_order(self, cycle: list[str]) -> list[Arc]:
        """The last two symbols shown decide the next, as they do in `cycle`. A node is that pair."""
        rule: dict[State, str] = {}
        for first, second, due in zip(cycle, cycle[1:] + cycle[:1], cycle[2:] + cycle[:2], strict=True):
            if rule.setdefault((first, second), due) != due:
                raise InputError(f"{first} {second} has two successors, so this is no second-order rule. Use cycle.")

        def moves(last: State) -> list[Move]:
            allowed = self._allowed(cycle, last)
            weights = self._noisy(rule[last], allowed) if last in rule else dict.fromkeys(allowed, 1.0)
            return [Move(symbol, (last[1], symbol), weight) for symbol, weight in weights.items()]

        return _explore(tuple(cycle[-2:]), moves)


def _graph(edges: list[tuple[str, str]]) -> list[Arc]:
    """A random walk that takes each edge both ways, and emits the node that it reaches."""
    arcs = []
    for one, other in edges:
        arcs += [(one, other, other), (other, one, one)]
    return weighted(dict.fromkeys(arcs))


def _asrt(pattern: list[str]) -> list[Arc]:
    """Pattern trials alternate with trials drawn from all the symbols, repeats included."""
    arcs = []
    for place, due in enumerate(pattern, start=1):
        next_place = place % len(pattern) + 1
        arcs.append((f"P{place}", due, f"r{place}"))
        arcs += [(f"r{place}", symbol, f"P{next_place}") for symbol in dict.fromkeys(pattern)]
    return weighted(arcs)


def _embedded(parts: Embedded, loop: float) -> list[Arc]:
    """A node is a head, or a head and the last token. Neither a token nor a head ever follows itself."""
    outer, tokens = parts.outer, parts.tokens
    if len({*outer, *tokens}) < len(outer) + len(tokens):
        raise InputError("The outer symbols and the tokens must all differ.")

    def moves(state: State) -> list[Move]:
        head = state[0]
        place = outer.index(head)
        favoured = tokens[place % len(tokens)]
        odds = {token: parts.favour if token == favoured else 1 for token in tokens}
        if len(state) == 1:  # at least one token follows a head
            return [Move(token, (head, token), weight) for token, weight in odds.items()]

        del odds[state[1]]
        going_on = [Move(token, (head, token), loop * weight / sum(odds.values())) for token, weight in odds.items()]
        likely, *unlikely = outer[place + 1 :] + outer[:place]
        tails = [Move(likely, (likely,), (1 - loop) * parts.likely)]
        tails += [Move(tail, (tail,), (1 - loop) * (1 - parts.likely) / len(unlikely)) for tail in unlikely]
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
