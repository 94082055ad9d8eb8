"""Running one job: read its tables, call its function, write the tables that come back.

A table has one name: in the function's parameters, in the dict that it returns, and in its file, `<scope>_<name>`.
"""

from collections import defaultdict
from importlib import import_module
from inspect import signature
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter


def run(job: dict[str, Any], threads: int, outputs: list[Path]) -> list[Path]:
    """A function that writes its `outputs` itself may return the other files that it wrote, and so does this."""
    module, _, name = job["function"].rpartition(".")
    function = getattr(import_module(module), name)
    wanted, hints = signature(function).parameters, get_type_hints(function)
    arguments = {name: TypeAdapter(hints[name]).validate_python(value) for name, value in job["arguments"].items()}
    inputs = [Path(name) for name in job["inputs"]]
    context = {"threads": threads, "inputs": inputs, "outputs": outputs}
    arguments |= {name: value for name, value in context.items() if name in wanted}
    if "inputs" not in wanted:
        arguments |= _read(inputs, wanted)

    result = function(**arguments)
    if not isinstance(result, dict):
        return result or []
    from seqknow.tables import write_table

    for output in outputs:
        write_table(result[_name(output, result)], output)
    return []


def _name(path: Path, names: Any) -> str:
    """A table goes by its file's full name where that is among `names`, and else by the part after the scope."""
    return path.stem if path.stem in names else path.stem.partition("_")[2]


def _read(inputs: list[Path], wanted: Any) -> dict[str, Any]:
    """The input tables. Files with one name, such as the batches of a table, are joined."""
    import pandas as pd

    parts = defaultdict(list)
    for path in inputs:
        parts[_name(path, wanted)].append(pd.read_parquet(path))
    return {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
