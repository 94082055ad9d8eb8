"""The syntax of a config's expressions: a small part of Python's, which is parsed and never run."""

import ast
import re
import sys
import warnings
from collections.abc import Iterator
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from seqknow.errors import InputError, suggestion

MAX_LENGTH = 10_000
MAX_DEPTH = 100

# Each function's fewest and most arguments.
FUNCTIONS = {
    **dict.fromkeys(["abs", "ceil", "floor", "log", "missing", "round", "sqrt"], (1, 1)),
    **dict.fromkeys(["min", "max"], (2, MAX_LENGTH)),
    "contains": (2, 2),
    "fill": (2, 2),
    "lag": (1, 2),
}
_ARITHMETIC = ast.Add | ast.Sub | ast.Mult | ast.Div | ast.FloorDiv | ast.Mod | ast.Pow
_TRUTHS = {"true": True, "TRUE": True, "false": False, "FALSE": False}
_QUOTED = re.compile(r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|`(?P<name>[^`]+)`|(?P<line_end>[\r\n])|(?P<comment>#)""")
_BACKTICKED = "_backticked_"
_ALLOWED = (
    "An expression has column names (in backticks if they hold spaces or signs), numbers, text in quotes, "
    "+ - * / // % **, == != < <= > >=, in [...], and, or, not, 'a if condition else b' and missing(column)."
)


@lru_cache(maxsize=1024)
def parse(expression: str) -> ast.expr:
    """The checked tree of `expression`, in which every Name is a column, or an InputError."""
    if len(expression) > MAX_LENGTH:
        raise InputError(f"An expression has {len(expression):,} characters, and the limit is {MAX_LENGTH:,}.")
    backticked: dict[str, str] = {}

    def hide(match: re.Match[str]) -> str:
        if match["comment"]:
            raise SyntaxError("# is outside quotes and backticks")
        if match["name"]:
            stand_in = f"{_BACKTICKED}{len(backticked)}"
            backticked[stand_in] = match["name"]
            return f" {stand_in} "
        return " " if match["line_end"] else match[0]

    try:
        source = _QUOTED.sub(hide, expression).strip()
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source, mode="eval").body
        return _Checker(source, backticked).check(tree, 0)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        cause = f"{error.msg}. {_ALLOWED}" if isinstance(error, SyntaxError) else str(error) or "it is too deep."
        raise InputError(f"Cannot read the expression {expression[:200]!r}: {cause}") from None


class _Checker:
    """Rebuilds a tree from the allowed kinds of node alone."""

    def __init__(self, source: str, backticked: dict[str, str]) -> None:
        self.source = source
        self.backticked = backticked

    def check(self, node: ast.expr, depth: int) -> ast.expr:
        if depth > MAX_DEPTH:
            raise ValueError(f"it is nested more than {MAX_DEPTH} deep.")

        def check(child: ast.expr) -> ast.expr:
            return self.check(child, depth + 1)

        match node:
            case ast.Constant(value=str()):
                return node
            case ast.Constant(value=int() | float() as number) if number <= sys.float_info.max:
                return node
            case ast.Name(id=name) if name in _TRUTHS:
                return ast.Constant(_TRUTHS[name])
            case ast.Name(id=name):
                # Python would respell a name such as µs, so take it from the source.
                return ast.Name(self.backticked.get(name) or ast.get_source_segment(self.source, node) or name)
            case ast.Attribute(value=ast.Name() | ast.Attribute() as stem, attr=rest) if not rest.startswith("_"):
                return ast.Name(f"{ast.unparse(check(stem))}.{rest}")  # a column such as key_resp.rt
            case ast.UnaryOp(op=ast.USub(), operand=ast.Constant(value=int() | float() as number) as operand):
                check(operand)
                return ast.Constant(-number)
            case ast.UnaryOp(op=ast.USub() | ast.UAdd() | ast.Not()):
                return ast.UnaryOp(node.op, check(node.operand))
            case ast.BinOp() if isinstance(node.op, _ARITHMETIC):
                return ast.BinOp(check(node.left), node.op, check(node.right))
            case ast.BoolOp():
                return ast.BoolOp(node.op, [check(value) for value in node.values])
            case ast.IfExp():
                return ast.IfExp(check(node.test), check(node.body), check(node.orelse))
            case ast.Compare(ops=[ast.In() | ast.NotIn()], comparators=[ast.List(items) | ast.Tuple(items)]):
                items = [check(item) for item in items]
                if not all(isinstance(item, ast.Constant) for item in items):
                    raise ValueError("a list holds numbers, and text in quotes.")
                return ast.Compare(check(node.left), node.ops, [ast.List(items)])
            case ast.Compare() if not any(isinstance(op, ast.In | ast.NotIn | ast.Is | ast.IsNot) for op in node.ops):
                return ast.Compare(check(node.left), node.ops, [check(side) for side in node.comparators])
            case ast.Call(func=ast.Name(id=name)) if all((name, key.arg) == ("lag", "n") for key in node.keywords):
                arguments = [check(argument) for argument in [*node.args, *(key.value for key in node.keywords)]]
                _check_call(name, arguments)
                return ast.Call(ast.Constant(name), arguments, [])
        part = ast.get_source_segment(self.source, node) or ""
        part = re.sub(rf" ?({_BACKTICKED}\d+) ?", lambda match: f"`{self.backticked.get(match[1], '')}`", part)
        raise SyntaxError(f"{part[:80]!r} is not allowed")


def _check_call(name: str, arguments: list[ast.expr]) -> None:
    if name not in FUNCTIONS:
        raise ValueError(f"there is no function {name!r}. {suggestion(name, FUNCTIONS)}")
    fewest, most = FUNCTIONS[name]
    if not fewest <= len(arguments) <= most:
        raise ValueError(f"{name}() has too {'few' if len(arguments) < fewest else 'many'} arguments.")
    second = arguments[-1].value if isinstance(arguments[-1], ast.Constant) else None
    if name == "lag" and len(arguments) == 2 and not (type(second) is int and 1 <= second <= 1_000_000):
        raise ValueError("in lag(x, n), n is a whole number of trials, 1 or more.")
    if name == "contains" and not isinstance(second, str):
        raise ValueError("in contains(x, 'text'), the text is in quotes.")


def _names(node: ast.AST, lagged: bool) -> Iterator[str]:
    match node:
        case ast.Name(id=name):
            yield name
        case ast.Call(func=ast.Constant(value="lag")) if not lagged:
            return
    for child in ast.iter_child_nodes(node):
        yield from _names(child, lagged)


def column_names(expression: str, lagged: bool = True) -> tuple[str, ...]:
    """The columns that `expression` reads; with `lagged` false, only those that it reads on the trial itself."""
    return tuple(dict.fromkeys(_names(parse(expression), lagged)))


def has_lag(expression: str) -> bool:
    return any(
        isinstance(node, ast.Call) and ast.literal_eval(node.func) == "lag" for node in ast.walk(parse(expression))
    )


def _checked(expression: str) -> str:
    parse(expression)
    return expression


Expression = Annotated[str, AfterValidator(_checked)]
