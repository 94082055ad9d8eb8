"""Digests of the package's own source, which key the compiled kernels and every result."""

import ast
import sys
from dataclasses import asdict, dataclass
from functools import cache
from hashlib import sha256
from importlib.util import resolve_name
from pathlib import Path
from pkgutil import iter_modules

from seqknow.errors import InputError, suggestion
from seqknow.user_cache import remembered

PACKAGE = Path(__file__).parent
# The folder with the Snakefile, notebooks and config: the checkout, or else the copy that a wheel carries.
ROOT = PACKAGE.parents[1] if (PACKAGE.parents[1] / "src" / "seqknow") == PACKAGE else PACKAGE / "project"
_PARSER = sys.version.encode() + Path(__file__).read_bytes()


@dataclass(frozen=True)
class Source:
    """A module's code, without comments, docstrings or layout; the dotted names that it imports; its functions.

    A module that imports a package's files by their names says so, with `LOADS_BY_NAME = "seqknow.package"`.
    """

    digest: str
    imports: list[str]
    loads_by_name: list[str]
    parameters: dict[str, list[str]]


@cache
def module_path(module: str) -> Path:
    """The file of a module, which for a package is its `__init__.py`."""
    path = PACKAGE.joinpath(*module.split(".")[1:])
    return path / "__init__.py" if (path / "__init__.py").is_file() else path.with_suffix(".py")


def parse(code: str | bytes, package: str = "seqknow") -> Source:
    """`package` is the one from which relative imports start."""
    tree = ast.parse(code)
    imports: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports.update(alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            imports.update([module, *(f"{module}.{alias.name}" for alias in node.names)])
        elif isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(node) is not None:
            del node.body[0]
    functions = {node.name: node.args for node in tree.body if isinstance(node, ast.FunctionDef)}
    parameters = {name: _parameter_names(arguments) for name, arguments in functions.items()}
    return Source(sha256(ast.dump(tree).encode()).hexdigest(), sorted(imports), _loads_by_name(tree), parameters)


def _parameter_names(arguments: ast.arguments) -> list[str]:
    return [argument.arg for argument in (*arguments.args, *arguments.kwonlyargs)]


def _loads_by_name(tree: ast.Module) -> list[str]:
    assignments = [node for node in tree.body if isinstance(node, ast.Assign)]
    return [ast.literal_eval(node.value) for node in assignments if ast.unparse(node.targets[0]) == "LOADS_BY_NAME"]


@cache
def _source(module: str) -> Source | None:
    path = module_path(module)
    if module.partition(".")[0] != "seqknow" or not path.is_file():
        return None
    package = module if path.name == "__init__.py" else module.rpartition(".")[0]
    # Parsing every module would be a third of a build that has nothing to do, so each is kept under its text's digest.
    code = path.read_bytes()
    fields = remembered("sources", _PARSER + package.encode() + code, lambda: asdict(parse(code, package)))
    return Source(**fields)


def closure(*modules: str) -> dict[str, Source]:
    """Those of `modules` that are the package's, with every module of it that they import, however indirectly."""
    found: dict[str, Source] = {}
    waiting = list(modules)
    while waiting:
        module = waiting.pop()
        source = _source(module)
        if source is None or module in found:
            continue
        found[module] = source
        waiting += source.imports
        for package in source.loads_by_name:
            folder = module_path(package).parent
            waiting += [f"{package}.{file.name}" for file in iter_modules([str(folder)])]
        # Importing a module runs its package's __init__.py. The top one counts only where it is imported by name,
        # since all it does is to offer the public functions, and it would bring in every one of them.
        if module.count(".") > 1:
            waiting.append(module.rpartition(".")[0])
    return dict(sorted(found.items()))


def digest(*modules: str) -> str:
    """A digest that changes when the code behind `modules` does."""
    return sha256("".join(source.digest for source in closure(*modules).values()).encode()).hexdigest()[:16]


def functions_of(module: str) -> dict[str, list[str]]:
    """The parameters of each function of a module, such as `study.prepare`, found without importing it."""
    source = _source(f"seqknow.{module}")
    if source is None:
        raise InputError(f"There is no module {module_path(f'seqknow.{module}').relative_to(PACKAGE.parent)}.")
    return source.parameters


def parameters_of(function: str) -> list[str]:
    """The parameters of a function, such as `study.prepare.prepare`."""
    module, _, name = function.rpartition(".")
    functions = functions_of(module)
    if name not in functions:
        raise InputError(f"seqknow.{module} has no function {name!r}. {suggestion(name, functions)}")
    return functions[name]
