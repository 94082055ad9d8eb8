"""The ways in which a config describes its material. Each comes down to the arcs of a grammar."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, NonNegativeInt, model_validator

import seqknow.material_arcs as material_arcs
from seqknow.arcs import Arc, weighted
from seqknow.errors import InputError, listing, located
from seqknow.settings import Probability, Settings, validated
from seqknow.trials.syntax import Expression

KINDS = ("arcs", "cycle", "first_order", "second_order", "asrt", "graph", "random", "embedded")
ORDERS = {"first_order": 1, "second_order": 2}  # how many of the last symbols decide the next
NOISY_KINDS = ("cycle", *ORDERS)
SEQUENCE_KINDS = (*NOISY_KINDS, "asrt")  # those that are written as one round of a sequence
MAX_CLOSEST = 8  # symbols. `assignment: closest` tries every order of them
MAX_EXCEPTIONS = 1000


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


Avoided = list[Literal["repeats", "reversals"]]


class _Kinds(Settings):
    arcs: list[tuple[str, str, str] | tuple[str, str, str, float]] | None = None
    cycle: Symbols | None = None
    first_order: Symbols | None = None
    second_order: Symbols | None = None
    asrt: Symbols | None = None
    graph: list[tuple[str, str]] | None = None
    random: Symbols | None = None
    embedded: Embedded | None = None

    @property
    def kinds(self) -> list[str]:
        """Those that are given."""
        return [kind for kind in KINDS if getattr(self, kind) is not None]


class MaterialException(_Kinds):
    """What some groups or blocks had instead. Whatever it leaves out is as in the study's material."""

    where: Expression
    noise: float | None = Field(None, ge=0, lt=1)
    loop: float | None = Field(None, ge=0, lt=1)
    avoid: Avoided | None = None
    warm_up: NonNegativeInt | None = None
    assignment: Literal["infer", "closest"] | None = None
    including: Symbols | None = None

    @model_validator(mode="before")
    @classmethod
    def _says_where(cls, values: Any) -> Any:
        if isinstance(values, dict) and "where" not in values:
            raise ValueError("say which trials had it, as in `where: group == 'B'` or `where: 5 <= block <= 6`")
        return values

    @property
    def changes_the_rule(self) -> bool:
        """Random order has no rule, so its trials are judged by the one that they would otherwise have had."""
        return not self.random or self.assignment is not None


class Material(_Kinds):
    """A study's material. Those of its `exceptions` are numbered from 1, and 0 stands for its own."""

    noise: float = Field(0, ge=0, lt=1)  # the share of trials that depart from a cycle or a rule
    loop: float = Field(2 / 3, ge=0, lt=1)  # the chance that an embedding goes on
    avoid: Avoided = ["repeats"]  # wherever a symbol is drawn at random
    warm_up: NonNegativeInt = 0  # the random trials that open each block of an ASRT
    # A column with each person's stimuli, in the order of the symbols they stand for; or else `infer` or `closest`.
    assignment: str | None = None
    including: Symbols | None = None  # stimuli that follow each other in every sequence that `closest` tries
    exceptions: list[MaterialException] = Field([], max_length=MAX_EXCEPTIONS)

    @model_validator(mode="after")
    def _is_one_grammar(self) -> Self:
        if len(self.kinds) != 1:
            raise ValueError(f"give exactly one of {listing(KINDS)}; found {listing(self.kinds) or 'none'}")
        if self.noise and self.kind not in NOISY_KINDS:
            raise ValueError("noise applies only to a cycle, and to a first_order or second_order rule")
        if self.warm_up and not self.asrt:
            raise ValueError("warm_up applies only to an asrt. List other random trials under exceptions")
        self._check_assignment()
        symbols = {arc.symbol for arc in self.to_arcs()}
        for number in range(1, len(self.exceptions) + 1):
            with located(f"exception {number}"):
                self._check_exception(number, symbols)
        return self

    @property
    def kind(self) -> str:
        return self.kinds[0]

    @property
    def pattern(self) -> list[str]:
        """An ASRT pattern without the r's that mark its random trials."""
        return [symbol for symbol in self.asrt or [] if symbol not in ("r", "R")]

    @property
    def sequence(self) -> list[str]:
        """One round of a cycle, of a rule or of an ASRT's pattern."""
        return self.cycle or self.first_order or self.second_order or self.pattern

    @property
    def is_inferred(self) -> bool:
        """Whether each person's own sequence is found from their stimuli."""
        return self.assignment in ("infer", "closest")

    @property
    def has_inferred(self) -> bool:
        """Whether that holds here or under any exception."""
        return self.is_inferred or any(exception.assignment for exception in self.exceptions)

    @property
    def assignment_column(self) -> str | None:
        return None if self.is_inferred else self.assignment

    def with_sequence(self, sequence: list[str]) -> Self:
        """The same kind of material, with another `sequence`."""
        return self.model_copy(update={self.kind: sequence})

    def rule(self, number: int) -> Self:
        """The material by which the trials of an exception are judged."""
        changes: dict[str, Any] = {"exceptions": []}
        if number == 0:
            return self.model_copy(update=changes) if self.exceptions else self
        exception = self.exceptions[number - 1]
        if exception.assignment:
            changes |= {"assignment": exception.assignment, "including": exception.including}
        if exception.random:
            return self.model_copy(update=changes)
        for kind in exception.kinds:
            changes[self.kind] = None
            changes["noise"] = self.noise if kind in NOISY_KINDS else 0.0
            changes["warm_up"] = self.warm_up if kind == "asrt" else 0
        given = {name: value for name, value in exception if value is not None and name != "where"}
        return self.model_copy(update=changes | given)

    def random_order(self, number: int) -> "Material":
        """The material of an exception that is `random`. Beside an ASRT, its symbols may repeat."""
        exception = self.exceptions[number - 1]
        usual = [] if self.asrt else self.avoid
        return Material(random=exception.random, avoid=usual if exception.avoid is None else exception.avoid)

    def to_arcs(self) -> list[Arc]:
        if self.graph:
            return material_arcs.graph_arcs(self.graph)
        if self.cycle:
            return material_arcs.cycle_arcs(self.cycle, self.noise, self.avoid)
        if self.kind in ORDERS:
            return material_arcs.rule_arcs(self.sequence, ORDERS[self.kind], self.noise, self.avoid)
        if self.asrt:
            return material_arcs.asrt_arcs(self.pattern)
        if self.random:
            return material_arcs.random_arcs(self.random, self.avoid)
        if self.embedded:
            return material_arcs.embedded_arcs(**dict(self.embedded), loop=self.loop)
        return weighted(self.arcs or [])

    def _check_assignment(self) -> None:
        if self.assignment == "infer" and self.kind not in SEQUENCE_KINDS:
            raise ValueError(f"assignment: infer applies only to {listing(SEQUENCE_KINDS)}")
        if self.assignment == "closest" and (self.kind not in ORDERS or len(set(self.sequence)) > MAX_CLOSEST):
            raise ValueError(
                f"assignment: closest applies only to a first_order or second_order rule of up to {MAX_CLOSEST} symbols"
            )
        if self.including and self.assignment != "closest":
            raise ValueError("including applies only beside assignment: closest")
        if self.including and not set(self.including) <= set(self.sequence):
            raise ValueError(f"including must be written in the rule's symbols: {listing(sorted(set(self.sequence)))}")

    def _check_exception(self, number: int, symbols: set) -> None:
        exception = self.exceptions[number - 1]
        if len(exception.kinds) > 1:
            raise InputError(f"give at most one of {listing(KINDS)}; found {listing(exception.kinds)}")
        if exception.random and (exception.noise or exception.warm_up):
            raise InputError("random order has no noise and no warm_up")
        if exception.including and exception.assignment != "closest":
            raise InputError("including applies only beside assignment: closest")
        if exception.embedded and not (self.embedded and self.embedded.outer == exception.embedded.outer):
            raise InputError("it can be embedded only if the study's material is, with the same outer symbols")
        rule = validated(Material, self.rule(number).model_dump())
        shown = self.random_order(number) if exception.random else rule
        found = {arc.symbol for arc in shown.to_arcs()}
        if found != symbols:
            raise InputError(
                f"its symbols are {listing(sorted(map(str, found)))}, but they must be those of the study's material: "
                f"{listing(sorted(symbols))}"
            )
