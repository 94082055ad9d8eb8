"""A config's expression in words, for a reader who has never seen the config."""

import ast
from typing import Protocol

from seqknow.report import apa
from seqknow.symbols import label
from seqknow.trials.syntax import parse

COMPARISONS: dict[type, str] = {
    ast.Eq: "was",
    ast.NotEq: "was not",
    ast.In: "was",
    ast.NotIn: "was not",
    ast.Lt: "was below",
    ast.LtE: "was at most",
    ast.Gt: "was above",
    ast.GtE: "was at least",
}
# The same comparisons from the other side: in `200 < rt`, RT was above 200.
MIRRORED: dict[type, type] = {ast.Lt: ast.Gt, ast.LtE: ast.GtE, ast.Gt: ast.Lt, ast.GtE: ast.LtE}
ARITHMETIC: dict[type, str] = {
    ast.Add: "{} plus {}",
    ast.Sub: "{} minus {}",
    ast.Mult: "{} times {}",
    ast.Div: "{} divided by {}",
    ast.FloorDiv: "the whole part of {} divided by {}",
    ast.Mod: "the remainder of {} divided by {}",
    ast.Pow: "{} to the power of {}",
}
FUNCTIONS = {
    "abs": "the absolute value of {}",
    "ceil": "{} rounded up",
    "floor": "{} rounded down",
    "round": "{} rounded",
    "log": "the logarithm of {}",
    "sqrt": "the square root of {}",
    "min": "the least of {}",
    "max": "the greatest of {}",
}


class Names(Protocol):
    def column(self, name: str) -> str: ...
    def level(self, column: str, level: object) -> str: ...


def condition_in_words(expression: str, names: Names) -> str:
    """A clause that can follow "the trials where", as plain text."""
    return _clause(parse(expression), names)


def value_in_words(expression: str, names: Names) -> str:
    """What an expression works out, as plain text."""
    return _value(parse(expression), names)


def _clause(node: ast.expr, names: Names) -> str:
    match node:
        case ast.BoolOp(op=operator, values=parts):
            clauses = [_nested_clause(part, names) for part in parts]
            return _one_of(clauses) if isinstance(operator, ast.Or) else apa.listing(clauses)
        case ast.UnaryOp(op=ast.Not(), operand=ast.Call(func=ast.Constant("missing"), args=[value])):
            return f"{_value(value, names)} was not missing"
        case ast.UnaryOp(op=ast.Not(), operand=operand) if _is_clause(operand):
            return f"it did not hold that {_nested_clause(operand, names)}"
        case ast.UnaryOp(op=ast.Not(), operand=operand):
            return _truth(operand, False, names)
        case ast.Compare(left=first, ops=operators, comparators=others):
            pairs = zip([first, *others], operators, others, strict=False)
            return " and ".join(_comparison(left, type(operator), right, names) for left, operator, right in pairs)
        case ast.Call(func=ast.Constant("missing"), args=[value]):
            return f"{_value(value, names)} was missing"
        case ast.Call(func=ast.Constant("contains"), args=[value, part]):
            return f"{_value(value, names)} contained “{_value(part, names)}”"
    return _truth(node, True, names)


def _truth(node: ast.expr, holds: bool, names: Names) -> str:
    """That a value is true, or false. A column says so in the labels of its levels, if it has any."""
    if isinstance(node, ast.Name) and names.level(node.id, holds) not in ("yes", "no"):
        return f"{names.column(node.id)} was {names.level(node.id, holds)}"
    words = names.column(node.id) if isinstance(node, ast.Name) else _value(node, names)
    return f"“{words}” {'held' if holds else 'did not hold'}"


def _nested_clause(node: ast.expr, names: Names) -> str:
    """Brackets keep "a, and b or c" apart from "a and b, or c"."""
    has_parts = isinstance(node, ast.BoolOp) or (isinstance(node, ast.Compare) and len(node.ops) > 1)
    return f"({_clause(node, names)})" if has_parts else _clause(node, names)


def _is_clause(node: ast.expr) -> bool:
    match node:
        case ast.BoolOp() | ast.Compare() | ast.UnaryOp(op=ast.Not()):
            return True
        case ast.Call(func=ast.Constant("missing" | "contains")):
            return True
    return False


def _comparison(left: ast.expr, operator: type, right: ast.expr, names: Names) -> str:
    if isinstance(left, ast.Constant) and not isinstance(right, ast.Constant | ast.List):
        return _comparison(right, MIRRORED.get(operator, operator), left, names)
    verb = COMPARISONS[operator]
    if isinstance(right, ast.List):
        return f"{_value(left, names)} {verb} {_one_of([_level(item, left, names) for item in right.elts])}"
    if isinstance(right, ast.Constant):
        return f"{_value(left, names)} {verb} {_level(right, left, names)}"
    if operator in (ast.Eq, ast.NotEq):
        verb += " the same as"
    return f"{_value(left, names)} {verb} {_value(right, names)}"


def _level(constant: ast.expr, of: ast.expr, names: Names) -> str:
    """A constant, under its label if it is a level of the column that it is compared `of`."""
    match of:
        case ast.Name(id="rt") | ast.Call(func=ast.Constant("lag"), args=[ast.Name(id="rt"), *_]):
            return f"{_value(constant, names)} ms"
        case ast.Name(id=column) | ast.Call(func=ast.Constant("lag"), args=[ast.Name(id=column), *_]):
            return names.level(column, ast.literal_eval(constant))
    return _value(constant, names)


def _value(node: ast.expr, names: Names) -> str:
    def part(child: ast.expr) -> str:
        words = _value(child, names)
        return f"({words})" if isinstance(child, ast.BinOp | ast.IfExp) else words

    match node:
        case ast.Constant(value=constant):
            return label(constant)
        case ast.Name(id=column):
            words = names.column(column)
            return f"“{words}”" if words.lower().startswith(("is ", "has ")) else words  # as in "is practice was 1"
        case _ if _is_clause(node):
            return f"whether {_nested_clause(node, names)}"
        case ast.UnaryOp(op=sign, operand=operand):
            return f"minus {part(operand)}" if isinstance(sign, ast.USub) else part(operand)
        case ast.BinOp(left=left, op=operator, right=right):
            return ARITHMETIC[type(operator)].format(part(left), part(right))
        case ast.IfExp(test=test, body=body, orelse=otherwise):
            return f"{part(body)} if {_nested_clause(test, names)}, and otherwise {part(otherwise)}"
        case ast.Call(func=ast.Constant("lag"), args=[value] | [value, ast.Constant(1)]):
            return f"{part(value)} on the trial before"
        case ast.Call(func=ast.Constant("lag"), args=[value, distance]):
            return f"{part(value)} {part(distance)} trials before"
        case ast.Call(func=ast.Constant("fill"), args=[value, substitute]):
            return f"{part(value)} (or {part(substitute)} if missing)"
        case ast.Call(func=ast.Constant(str() as function), args=arguments):
            return FUNCTIONS[function].format(apa.listing(map(part, arguments)))
    raise NotImplementedError(f"There are no words for {ast.dump(node)}.")


def _one_of(choices: list[str]) -> str:
    if len(choices) < 2:
        return choices[0] if choices else "any of nothing"
    return f"{', '.join(choices[:-1])} or {choices[-1]}"
