"""The ways in which a config describes its material. Each comes down to the arcs of a grammar."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from seqknow.arcs import Arc, weighted
from seqknow.errors import InputError, listing
from seqknow.settings import Probability, Settings

KINDS = ("arcs", "cycle", "second_order", "asrt", "graph", "random", "embedded")
State = tuple[str, ...]
Moves = Callable[[State], list[tuple[str, State, float]]]  # a state's symbols, where each leads, and their weights


def split_symbols(value: Any) -> Any:
    """Read '1 2 10' or '1,2,10' as a list, and 'ABCD' or 1234 as one of characters."""
    if not isinstance(value, str | int):
        return value
    parts = re.findall(r"[^\s,;\[\]]+", str(value))
    return list(parts[0]) if len(parts) == 1 else parts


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
            return weighted(dict.fromkeys((a, b, b) for edge in self.graph for a, b in (edge, edge[::-1])))
        if self.cycle:
            return self._cycle(self.cycle)
        if self.second_order:
            return self._second_order(self.second_order)
        if self.asrt:
            return _asrt(self.pattern)
        if self.random:
            return self.random_arcs(self.random)
        return _embedded(self.embedded, self.loop) if self.embedded else weighted(self.arcs or [])

    @property
    def pattern(self) -> list[str]:
        """An ASRT pattern without the r's that mark its random trials."""
        return [symbol for symbol in self.asrt or [] if symbol not in ("r", "R")]

    def random_arcs(self, symbols: Sequence[str]) -> list[Arc]:
        """Random order over `symbols`, but for what is to be avoided: the material of a random block."""
        memory = 2 if "reversals" in self.avoid else 1

        def moves(last: State) -> list[tuple[str, State, float]]:
            return [(symbol, (*last, symbol)[-memory:], 1) for symbol in self._allowed(symbols, last)]

        return _explore(tuple(symbols[:memory]), moves)

    def _allowed(self, symbols: Sequence[str], last: State) -> list[str]:
        banned = {
            *(last[-1:] if "repeats" in self.avoid else ()),
            *(last[-2:-1] if "reversals" in self.avoid else ()),
        }
        return [symbol for symbol in dict.fromkeys(symbols) if symbol not in banned]

    def _noisy(self, due: str, others: list[str]) -> list[tuple[str, float]]:
        others = [symbol for symbol in others if symbol != due]
        if self.noise and not others:
            raise InputError(f"No symbol is left to stand in for {due!r}: set noise to 0, or avoid less.")
        return [(due, 1 - self.noise), *((symbol, self.noise / len(others)) for symbol in others)]

    def _cycle(self, cycle: list[str]) -> list[Arc]:
        """A deviant stands in for the symbol that was due, and the cycle goes on. A node is (place, last symbols)."""
        memory = 0 if not (self.noise and self.avoid) else 2 if "reversals" in self.avoid else 1

        def moves(state: State) -> list[tuple[str, State, float]]:
            place, last = int(state[0]) - 1, state[1:]
            after = (place + 1) % len(cycle)
            clash = cycle[after] if "repeats" in self.avoid else None
            others = [symbol for symbol in self._allowed(cycle, last) if symbol != clash]
            options = self._noisy(cycle[place], others)
            return [(symbol, (str(after + 1), *(*last, symbol)[1:]), odds) for symbol, odds in options]

        return _explore(("1", *cycle[len(cycle) - memory :]), moves)

    def _second_order(self, cycle: list[str]) -> list[Arc]:
        """The last two symbols shown decide the next, as they do in `cycle`. A node is that pair."""
        rule: dict[State, str] = {}
        for first, second, due in zip(cycle, cycle[1:] + cycle[:1], cycle[2:] + cycle[:2], strict=True):
            if rule.setdefault((first, second), due) != due:
                raise InputError(f"{first} {second} has two successors, so this is no second-order rule. Use cycle.")

        def moves(last: State) -> list[tuple[str, State, float]]:
            others = self._allowed(cycle, last)
            options = self._noisy(rule[last], others) if last in rule else [(symbol, 1.0) for symbol in others]
            return [(symbol, (last[1], symbol), odds) for symbol, odds in options]

        return _explore(tuple(cycle[-2:]), moves)


def _asrt(pattern: list[str]) -> list[Arc]:
    """Pattern trials alternate with trials drawn from all the symbols, repeats included."""
    arcs = []
    for place, due in enumerate(pattern, start=1):
        arcs.append((f"P{place}", due, f"r{place}"))
        arcs += [(f"r{place}", symbol, f"P{place % len(pattern) + 1}") for symbol in dict.fromkeys(pattern)]
    return weighted(arcs)


def _embedded(parts: Embedded, loop: float) -> list[Arc]:
    """A node is a head, or a head and the last token. Neither a token nor a head ever follows itself."""
    outer, tokens = parts.outer, parts.tokens
    if len({*outer, *tokens}) < len(outer) + len(tokens):
        raise InputError("The outer symbols and the tokens must all differ.")

    def moves(state: State) -> list[tuple[str, State, float]]:
        head, place = state[0], outer.index(state[0])
        odds = {token: parts.favour if token == tokens[place % len(tokens)] else 1 for token in tokens}
        if len(state) == 1:
            return [(token, (head, token), weight) for token, weight in odds.items()]
        del odds[state[1]]
        likely, *unlikely = outer[place + 1 :] + outer[:place]
        return [
            *((token, (head, token), loop * weight / sum(odds.values())) for token, weight in odds.items()),
            (likely, (likely,), (1 - loop) * parts.likely),
            *((tail, (tail,), (1 - loop) * (1 - parts.likely) / len(unlikely)) for tail in unlikely),
        ]

    return _explore((outer[0],), moves)


def _explore(start: State, moves: Moves) -> list[Arc]:
    """The arcs of every state that can be reached from `start`."""

    def arcs() -> Iterator[tuple[str, str, str, float]]:
        states, seen = [start], {start}
        for state in states:
            options = [move for move in moves(state) if move[2] > 0]
            total = sum(weight for _, _, weight in options)
            for symbol, after, weight in options:
                yield " ".join(state), symbol, " ".join(after), weight / total
                if after not in seen:
                    seen.add(after)
                    states.append(after)

    return weighted(arcs())
