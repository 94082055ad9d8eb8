"""Which names in a piece of code are seqknow's own, and where each is defined. The code is read, and never run."""

import ast
from functools import cache
from pathlib import Path

from seqknow import HOMES
from seqknow.sources import PACKAGE

Links = dict[tuple[int, str], str]  # a line from 1 and a name on it -> the dotted name of what it stands for


@cache
def package_modules() -> dict[str, Path]:
    """The file of each of the package's modules, by its dotted name."""
    modules = {}
    for path in sorted(PACKAGE.rglob("[!.]*.py")):
        parts = path.relative_to(PACKAGE).with_suffix("").parts
        modules[".".join(["seqknow", *parts]).removesuffix(".__init__")] = path
    return modules


@cache
def definitions(module: str) -> dict[str, range]:
    """The lines of each function, class, method and constant of a module."""
    return _defined_in(_tree(module).body)


def locate(name: str) -> tuple[str, str] | None:
    """The module that a dotted name leads to and the definition in it, which is empty for the module itself."""
    modules = package_modules()
    if name in modules:
        return name, ""
    module = name
    while module and module not in modules:
        module = module.rpartition(".")[0]
    if not module:
        return None
    definition = name.removeprefix(f"{module}.")
    if module == "seqknow" and definition.partition(".")[0] in HOMES:  # a public name, such as seqknow.fit_hmm
        module = f"seqknow.{HOMES[definition.partition('.')[0]]}"
    return (module, definition) if definition in definitions(module) else None


def module_links(module: str) -> Links:
    known = {name: f"{module}.{name}" for name in definitions(module)}
    return _links(_tree(module), known)


def cell_links(code: str, imported: dict[str, str]) -> Links:
    """The links of a notebook's cell. `imported` has what earlier cells imported, and is brought up to date."""
    try:
        return _links(ast.parse(code), imported)
    except SyntaxError:  # one of IPython's commands
        return {}


@cache
def _tree(module: str) -> ast.Module:
    return ast.parse(package_modules()[module].read_bytes())


def _defined_in(statements: list[ast.stmt], prefix: str = "") -> dict[str, range]:
    found = {}
    for statement in statements:
        assert statement.end_lineno is not None
        end = statement.end_lineno + 1
        match statement:
            case ast.FunctionDef() | ast.ClassDef():
                first = min(node.lineno for node in [statement, *statement.decorator_list])
                found[prefix + statement.name] = range(first, end)
                if isinstance(statement, ast.ClassDef):
                    found |= _defined_in(statement.body, f"{prefix}{statement.name}.")
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                found[prefix + name] = range(statement.lineno, end)
    return found


def _links(tree: ast.Module, known: dict[str, str]) -> Links:
    """`known` gives the dotted name behind each name in the code, and gains those that the code imports."""
    links = {}
    for statement in tree.body:
        nodes = list(ast.walk(statement))
        bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
        bound |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
        for node in nodes:
            match node:
                case ast.Import():
                    known |= {alias.asname or alias.name: alias.name for alias in node.names}
                case ast.ImportFrom():
                    for alias in node.names:
                        known[alias.asname or alias.name] = f"{node.module}.{alias.name}"
                        links[alias.lineno, alias.name] = f"{node.module}.{alias.name}"
                case ast.Attribute(value=ast.Name(id=name)) if name in known and name not in bound:
                    links[node.lineno, node.attr] = f"{known[name]}.{node.attr}"
                case ast.Name(id=name) if name in known and name not in bound:
                    links[node.lineno, name] = known[name]
    return {place: name for place, name in links.items() if name != "seqknow" and locate(name)}
