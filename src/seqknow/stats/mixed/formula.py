"""lme4's notation for a model. It is parsed over column names, and never run."""

import re
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from seqknow.errors import InputError

MAX_LENGTH = 20_000
MAX_BRACKETS = 100
MAX_TERMS = 256

Term = tuple[str, ...]  # the columns of a main effect or an interaction
INTERCEPT: Term = ()
OTHER_GROUPING = (
    "The random effects can have only one grouping factor, the participant. For items, or for nested or crossed "
    "factors, take the trial table (results/tables/*_trial_table.csv, after `seqknow run`) to lme4."
)
_TOKEN = re.compile(r"`[^`]+`|\w[\w.]*|\|\||\S")
_NAME = re.compile(r"`[^`]+`|[^\W\d][\w.]*")


class RandomEffects(NamedTuple):
    """One bracket of a formula, such as (1 + kind | id)."""

    terms: list[Term]
    correlated: bool = True  # false for ||, under which the effects of different terms are independent


@dataclass(frozen=True)
class Formula:
    response: str
    fixed: list[Term]  # in R's order: the intercept, the main effects, and then the interactions
    random: list[RandomEffects]
    subject: str  # the grouping factor, or nothing if there are no random effects

    @property
    def predictors(self) -> list[str]:
        terms = list(self.fixed)
        for effects in self.random:
            terms += effects.terms
        return columns_of(terms)

    def __str__(self) -> str:
        """In lme4's notation, with every term written out."""
        parts = [_written(self.fixed)]
        for effects in self.random:
            bar = "|" if effects.correlated else "||"
            parts.append(f"({_written(effects.terms)} {bar} {quoted(self.subject)})")
        return f"{quoted(self.response)} ~ {' + '.join(parts)}"


def quoted(name: str) -> str:
    return name if _NAME.fullmatch(name) else f"`{name}`"


def _written(terms: Sequence[Term]) -> str:
    parts = [":".join(map(quoted, term)) for term in terms if term != INTERCEPT]
    return " + ".join(["1" if INTERCEPT in terms else "0", *parts])


def columns_of(terms: Iterable[Term]) -> list[str]:
    return list(dict.fromkeys(name for term in terms for name in term))


def parse_formula(formula: str) -> Formula:
    """The terms of a formula, or an InputError.

    >>> parsed = parse_formula("rt ~ epoch * kind + (1 + kind | id)")
    >>> parsed.fixed, parsed.random[0].terms
    ([(), ('epoch',), ('kind',), ('epoch', 'kind')], [(), ('kind',)])
    """
    if not isinstance(formula, str):
        raise InputError(f"The formula must be text, such as 'rt ~ kind + (1 | id)', not {type(formula).__name__}.")
    if len(formula) > MAX_LENGTH or formula.count("(") > MAX_BRACKETS:
        raise InputError(f"A formula is limited to {MAX_LENGTH:,} characters and {MAX_BRACKETS} pairs of brackets.")
    try:
        return _Parser(_TOKEN.findall(formula)).formula()
    except SyntaxError as error:
        raise InputError(f"Cannot read the formula {formula[:200]!r}: {error.msg}") from None


class _Parser:
    """Reads the tokens from the left, with a method for each level of precedence. Each returns a list of terms."""

    def __init__(self, tokens: Sequence[str]) -> None:
        self.tokens = deque(tokens)
        self.names = list(dict.fromkeys(token.strip("`") for token in tokens))  # a term lists its columns in this order
        self.random: list[RandomEffects] = []
        self.subject = ""

    def formula(self) -> Formula:
        response = self.name()
        self.expect("~")
        fixed = self.model(allows_random=True)
        if self.tokens:
            raise SyntaxError(f"{self.tokens[0]!r} is out of place. Random effects are written + (1 + kind | id).")
        return Formula(response, fixed, self.random, self.subject)

    def model(self, allows_random: bool = False) -> list[Term]:
        """A sum that has an intercept unless it says + 0 or - 1."""
        terms = [INTERCEPT]
        sign = self.take("+", "-") or "+"
        while sign:
            if self.take("0"):
                terms = self.changed(terms, "-" if sign == "+" else "+", [INTERCEPT])
            elif self.take("1"):
                terms = self.changed(terms, sign, [INTERCEPT])
            elif allows_random and sign == "+" and self.random_effects_follow():
                self.random_effects()
            else:
                terms = self.changed(terms, sign, self.product())
            sign = self.take("+", "-")
        if not terms:
            raise SyntaxError("a part of it has no term, and no intercept.")
        return sorted(terms, key=len)

    def random_effects(self) -> None:
        self.expect("(")
        terms = self.model()
        correlated = not self.take("||")
        if correlated:
            self.expect("|")
        subject = self.name()
        if self.take(":", "/", "+", "*") or self.subject not in ("", subject):
            raise InputError(OTHER_GROUPING)
        self.expect(")")
        self.subject = subject
        self.random.append(RandomEffects(terms, correlated))

    def sum(self) -> list[Term]:
        terms = self.product()
        sign = self.take("+", "-")
        while sign:
            terms = self.changed(terms, sign, self.product())
            sign = self.take("+", "-")
        return terms

    def product(self) -> list[Term]:
        terms = self.interaction()
        operator = self.take("*", "/")
        while operator:
            others = self.interaction()
            if operator == "*":
                terms = self.changed(terms, "+", [*others, *self.crossed(terms, others)])
            else:
                terms = self.changed(terms, "+", self.crossed([tuple(columns_of(terms))], others))
            operator = self.take("*", "/")
        return terms

    def interaction(self) -> list[Term]:
        terms = self.power()
        while self.take(":"):
            terms = self.crossed(terms, self.power())
        return terms

    def power(self) -> list[Term]:
        if self.take("("):
            base = self.sum()
            self.expect(")")
        else:
            base = [(self.name(),)]
        if not self.take("^"):
            return base
        exponent = self.take(*"123456789")
        if not exponent:
            raise SyntaxError("^ needs a number from 1 to 9, as in (a + b + c)^2.")
        terms = base
        for _ in range(int(exponent) - 1):
            terms = self.changed(terms, "+", self.crossed(terms, base))
        return terms

    def name(self) -> str:
        if not self.tokens or not _NAME.fullmatch(self.tokens[0]):
            raise SyntaxError(f"expected a column, but found {self.next_in_words()}. Put an unusual name in backticks.")
        name = self.tokens.popleft().strip("`")
        if self.take("("):
            raise SyntaxError(f"it holds column names only, so make {name}(...) a column first.")
        return name

    def crossed(self, terms: list[Term], others: list[Term]) -> list[Term]:
        joined = [tuple(sorted({*term, *other}, key=self.names.index)) for term in terms for other in others]
        return self.changed([], "+", joined)

    def changed(self, terms: list[Term], sign: str, others: list[Term]) -> list[Term]:
        if sign == "-":
            return [term for term in terms if term not in others]
        terms = list(dict.fromkeys([*terms, *others]))
        if len(terms) > MAX_TERMS:
            raise SyntaxError(f"it has more than {MAX_TERMS} terms.")
        return terms

    def random_effects_follow(self) -> bool:
        """Whether a bracket opens here, and has a bar before it closes."""
        depth = 0
        for token in self.tokens:
            depth += {"(": 1, ")": -1}.get(token, 0)
            if depth < 1:
                return False
            if depth == 1 and token in ("|", "||"):
                return True
        return False

    def take(self, *wanted: str) -> str:
        """The next token if it is one of these, and else nothing."""
        return self.tokens.popleft() if self.tokens and self.tokens[0] in wanted else ""

    def expect(self, token: str) -> None:
        if not self.take(token):
            raise SyntaxError(f"expected {token}, but found {self.next_in_words()}.")

    def next_in_words(self) -> str:
        return repr(self.tokens[0]) if self.tokens else "its end"
