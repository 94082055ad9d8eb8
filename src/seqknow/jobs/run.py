"""Running one job: read its tables, call its function, write the tables that come back.

A table has one name: in the function's parameters, in the dict that it returns, and in its file, `<scope>_<name>`.
"""

from collections import defaultdict
from collections.abc import Container
from inspect import Parameter, signature
from pathlib import Path
from typing import Any

from seqknow.calls import asked_for, function_named, typed_settings


def run(name: str, job: dict[str, Any], threads: int, outputs: list[Path]) -> list[Path]:
    """A function that writes its `outputs` itself may return the other files that it wrote, and so does this."""
    function = function_named(name)
    parameters = signature(function).parameters
    inputs = [Path(path) for path in job["inputs"]]
    arguments = typed_settings(function, job["arguments"])
    arguments |= asked_for(function, {"threads": threads, "inputs": inputs, "outputs": outputs})
    if "inputs" not in parameters:
        tables = _read(inputs, parameters)
        takes_any_table = any(parameter.kind == Parameter.VAR_KEYWORD for parameter in parameters.values())
        arguments |= tables if takes_any_table else asked_for(function, tables)

    result = function(**arguments)
    if not isinstance(result, dict):
        return result or []

    from seqknow.tables import write_table

    for output in outputs:
        write_table(result[_name(output, result)], output)
    return []


def _name(path: Path, names: Container[str]) -> str:
    """A table goes by its file's full name where that is among `names`, and else by the part after the scope."""
    return path.stem if path.stem in names else path.stem.partition("_")[2]


def _read(inputs: list[Path], wanted: Container[str]) -> dict[str, Any]:
    """The input tables. Files with one name, such as the batches of a table, are joined."""
    import pandas as pd

    from seqknow.tables import load_table

    parts = defaultdict(list)
    for path in inputs:
        parts[_name(path, wanted)].append(load_table(path))
    return {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
