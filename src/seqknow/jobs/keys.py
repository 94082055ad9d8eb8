"""Jobs, and whether they are out of date.

A job says what a rule is to compute: the function, its arguments, the jobs behind its input tables, and digests of its
code, its libraries and any other files that it reads. The function is given nothing else, so it cannot use a setting
that is not tracked. The digest of all that is the job's key, and a result is current if its receipt bears it.
"""

import json
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from hashlib import sha256
from importlib.metadata import distributions
from pathlib import Path
from typing import Any

from pydantic_core import to_jsonable_python

from seqknow.files import writing
from seqknow.jobs.receipts import RECORDS, digest_of, read_receipt
from seqknow.sources import closure, digest, module_path

# The libraries whose version can change a result, by the import that brings them in.
LIBRARIES = {
    "numpy": ["numpy"],
    "numba": ["numba", "llvmlite"],
    "pandas": ["pandas", "numpy", "pyarrow"],
    "scipy": ["scipy"],
    "statsmodels": ["statsmodels", "scipy"],
    "python_calamine": ["python-calamine"],
    "pyreadstat": ["pyreadstat"],
    "rdata": ["rdata"],
    "bs4": ["beautifulsoup4"],
    "lxml": ["lxml"],
    "matplotlib": ["matplotlib"],
    "nbclient": ["nbclient", "jupytext"],
    "sphinx": ["sphinx", "myst-parser", "furo", "pygments", "latex2mathml", "ziamath"],
    "typst": ["typst", "pypandoc-binary"],
}
IMPORT = re.compile(r"^\s*(?:from ([\w.]+) )?import (\([^)]*\)|.*)", re.MULTILINE)

_digest_of = cache(digest_of)


@dataclass(frozen=True)
class Call:
    """What a rule asks for."""

    function: str  # within the package, such as `study.prepare.prepare`
    arguments: Mapping[str, Any]
    inputs: Sequence[str] = ()
    files: Sequence[Path] = ()  # what it reads besides its inputs
    imports: Sequence[str] = ()  # what it loads besides its function's module
    study: str | None = None
    config: Sequence[str] = ()  # the keys of the config from which its arguments come, for the site's links


@dataclass(frozen=True)
class Job:
    rule: str
    key: str
    call: Call
    outputs: Sequence[str]
    text: bytes

    @cached_property
    def is_current(self) -> bool:
        return all(receipt.job == self.key and not receipt.altered() for receipt in map(read_receipt, self.outputs))

    def write(self) -> str:
        """Write the job for its process to read. It goes by its key, so that a dry run cannot disturb a live one."""
        # A folder each: Snakemake lists a folder once, and would miss a file that is written into it later.
        path = RECORDS / "planned" / self.key / f"{self.rule}.json"
        if not path.exists() or path.read_bytes() != self.text:
            with writing(path) as partial:
                partial.write_bytes(self.text)
        return path.as_posix()


def describe(rule: str, call: Call, upstream: Mapping[str, str], outputs: Sequence[str]) -> Job:
    """The job that makes `outputs` by `call`. `upstream` has the key of the job behind each input."""
    code, libraries, modules = _code(f"seqknow.{call.function.rpartition('.')[0]}", "seqknow.jobs.run", *call.imports)
    files = [*call.files, *(Path(path) for path in call.inputs if path not in upstream)]
    job = {
        "function": call.function,
        "arguments": to_jsonable_python(call.arguments),
        "inputs": list(call.inputs),
        "upstream": dict(upstream),
        "files": [[path.name, _digest_of(path)] for path in files],
        "code": code,
        "python": f"{sys.version_info.major}.{sys.version_info.minor}",
        "libraries": libraries,
    }
    key = sha256(json.dumps(job).encode()).hexdigest()[:20]
    # No part of the key. By these the process sees whether a file was edited after the job was planned.
    watched = modules | {str(path): _digest_of(path) for path in files}
    return Job(rule, key, call, outputs, json.dumps({"key": key, **job, "watched": watched}).encode())


@cache
def versions() -> dict[str, str]:
    """The installed version of each of `LIBRARIES`."""
    found = {name: next(iter(distributions(name=name)), None) for names in LIBRARIES.values() for name in names}
    return {name: distribution.version for name, distribution in found.items() if distribution}


@cache
def _code(*modules: str) -> tuple[str, dict[str, str | None], dict[str, str | None]]:
    """The digest of the code behind `modules`, the versions of the libraries that it uses, and each file's digest."""
    sources = closure(*modules)
    imported = {*modules, *(name for source in sources.values() for name in source.imports)}
    libraries = {library for name in imported for library in LIBRARIES.get(name.partition(".")[0], ())}
    files = {str(path): _digest_of(path) for path in map(module_path, sources)}
    return digest(*modules), {library: versions().get(library) for library in sorted(libraries)}, files


def notebook_imports(paths: Iterable[Path]) -> list[str]:
    """Every dotted name that the notebooks import. Lines of prose that only look like imports do no harm."""
    names = ["seqknow.report.page"]
    for path in paths:
        for module, items in IMPORT.findall(path.read_text("utf-8")):
            names += [module, *(f"{module}.{item}".lstrip(".") for item in re.findall(r"[\w.]+", items))]
    return list(dict.fromkeys(filter(None, names)))
