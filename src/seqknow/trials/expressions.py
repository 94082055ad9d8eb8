"""A config's expressions, worked out on a trial table: conditions, filters and derived columns."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property, reduce
from typing import Any

import numpy as np
import pandas as pd

from seqknow.errors import InputError
from seqknow.symbols import MISSING
from seqknow.trials.expression_values import (
    FALSE,
    TRUE,
    UNKNOWN,
    Labels,
    Numbers,
    Truths,
    Value,
    as_labels,
    as_numbers,
    as_truths,
    choose,
    equal,
    is_missing,
    of_column,
    of_constant,
    truths,
)
from seqknow.trials.levels import column
from seqknow.trials.schema import positions, run_starts
from seqknow.trials.syntax import parse

_ORDER = {ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal}
_ARITHMETIC: dict[object, Callable[..., np.ndarray]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.FloorDiv: np.floor_divide,
    ast.Mod: np.mod,
    ast.Pow: lambda base, power: np.where(np.isnan(base + power), np.nan, base**power),  # NaN ** 0 would be 1
    ast.USub: np.negative,
    ast.UAdd: np.positive,
    "abs": np.abs,
    "ceil": np.ceil,
    "floor": np.floor,
    "log": np.log,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "round": np.rint,
    "sqrt": np.sqrt,
}


def evaluate(expression: str, trials: pd.DataFrame) -> pd.Series:
    """The value of an expression on each trial.

    Parameters
    ----------
    expression
        Written as in a config, over the columns of `trials`. It is parsed, and never run as code.
    trials
        A trial table, in the order of the trials. A `lag` reaches back no further than the start of a run.

    Returns
    -------
    A series with the index of `trials`: numbers, nullable booleans or a categorical. What depends on a missing value
    is missing.

    Examples
    --------
    >>> trials = pd.DataFrame({"subject": [1, 1, 2, 2], "rt": [400, 450, 520, 500]})
    >>> evaluate("rt - lag(rt)", trials).tolist()
    [nan, 50.0, nan, -20.0]
    """
    tree = parse(expression)
    with _naming(expression):
        if isinstance(tree, ast.Name):
            return column(trials, tree.id)
        value = _Evaluator(trials).value(tree)
    data = np.broadcast_to(value.data, len(trials))
    if isinstance(value, Labels):
        return pd.Series(pd.Categorical.from_codes(data, value.levels), trials.index)
    if isinstance(value, Truths):
        return pd.Series(pd.arrays.BooleanArray(data == TRUE, data == UNKNOWN), trials.index)
    whole = ((data == np.rint(data)) & (np.abs(data) < 2**53)).all()
    return pd.Series(data.astype(int if whole else float), trials.index)


def select(expression: str, trials: pd.DataFrame) -> np.ndarray:
    """Whether a condition holds on each trial.

    Parameters
    ----------
    expression
        A condition, written as for `evaluate`.
    trials
        A trial table.

    Returns
    -------
    An array of booleans, one for each trial. Where the condition is missing, it does not hold.

    Examples
    --------
    >>> trials = pd.DataFrame({"subject": [1, 1, 1], "rt": [150, 450, None]})
    >>> select("rt > 200", trials).tolist()
    [False, True, False]
    """
    tree = parse(expression)
    with _naming(expression):
        return np.broadcast_to(as_truths(_Evaluator(trials).value(tree)), len(trials)) == TRUE


@contextmanager
def _naming(expression: str) -> Iterator[None]:
    try:
        with np.errstate(all="ignore"):
            yield
    except InputError as error:
        raise InputError(f"In the expression {expression!r}: {error}") from None


class _Evaluator:
    def __init__(self, trials: pd.DataFrame) -> None:
        self.trials = trials

    @cached_property
    def positions(self) -> np.ndarray:
        return positions(run_starts(self.trials))

    def value(self, node: ast.expr) -> Value:
        match node:
            case ast.Constant():
                return of_constant(node.value)
            case ast.Name():
                return of_column(column(self.trials, node.id))
            case ast.UnaryOp(op=ast.Not()):
                return Truths(TRUE - as_truths(self.value(node.operand)))
            case ast.UnaryOp():
                return self.arithmetic(type(node.op), [node.operand])
            case ast.BinOp():
                return self.arithmetic(type(node.op), [node.left, node.right])
            case ast.BoolOp():
                join = np.minimum if isinstance(node.op, ast.And) else np.maximum
                return Truths(reduce(join, (as_truths(self.value(part)) for part in node.values)))
            case ast.IfExp():
                return choose(as_truths(self.value(node.test)), self.value(node.body), self.value(node.orelse))
            case ast.Compare(comparators=[ast.List(items)]):
                left = self.value(node.left)
                nowhere = np.where(is_missing(left), UNKNOWN, FALSE)
                found = reduce(np.maximum, (equal(left, self.value(item)).data for item in items), nowhere)
                return Truths(found if isinstance(node.ops[0], ast.In) else TRUE - found)
            case ast.Compare():
                sides = [self.value(side) for side in [node.left, *node.comparators]]
                return Truths(reduce(np.minimum, map(_compare, sides, node.ops, sides[1:])))
            case ast.Call(func=ast.Constant(value=name)):
                return self.call(name, node.args)
        raise AssertionError(f"parse let {ast.dump(node)} through")

    def arithmetic(self, operation: object, operands: list[ast.expr]) -> Numbers:
        """In floats, so that no power can take long. An overflow, or a division by zero, is missing."""
        numbers = [np.asarray(as_numbers(self.value(operand)), float) for operand in operands]
        result = _ARITHMETIC[operation](*numbers)
        return Numbers(np.where(np.isfinite(result), result, np.nan))

    def call(self, name: object, arguments: list[Any]) -> Value:
        if name in _ARITHMETIC:
            return self.arithmetic(name, arguments)
        first = self.value(arguments[0])
        if name == "lag":
            return self.lag(first, arguments[1].value if len(arguments) == 2 else 1)
        if name == "contains":
            labels = as_labels(first)
            found = [TRUE if arguments[1].value in level else FALSE for level in labels.levels]
            return Truths(np.array([*found, UNKNOWN]).take(labels.data))
        missing = np.where(is_missing(first), TRUE, FALSE)
        if name == "missing":
            return Truths(missing)
        assert name == "fill"
        return choose(missing, self.value(arguments[1]), first)

    def lag(self, value: Value, trials_back: int) -> Value:
        earlier = np.roll(np.broadcast_to(value.data, len(self.trials)), trials_back)
        missing: Any = {Numbers: np.nan, Truths: UNKNOWN, Labels: MISSING}[type(value)]
        return replace(value, data=np.where(self.positions < trials_back, missing, earlier))


def _compare(left: Value, operator: ast.cmpop, right: Value) -> np.ndarray:
    if isinstance(operator, ast.Eq | ast.NotEq):
        same = equal(left, right).data
        return same if isinstance(operator, ast.Eq) else TRUE - same
    first = as_numbers(left)
    second = as_numbers(right)
    return truths(_ORDER[type(operator)](first, second), np.isnan(first), np.isnan(second)).data
