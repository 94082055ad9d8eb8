"""Reading a config file, without YAML's traps."""

from pathlib import Path
from typing import Any

import yaml

from seqknow.errors import InputError

MAX_BYTES = 1_000_000


class _Loader(yaml.CSafeLoader):
    """Keeps 0123, 1:2 and `no` as typed, since they may be symbols, and refuses a key that is given twice."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"{key.value!r} is given twice"
                    advice = "Write it once, with everything that belongs to it."
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark, note=advice)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _integer(_: Any, node: yaml.ScalarNode) -> int | str:
    """A number only if it is written plainly. 0123, 1:2 and 1_000 stay text."""
    digits = node.value.removeprefix("-")
    is_plain = digits.isdecimal() and len(digits) < 100 and str(int(digits)) == digits
    return int(node.value) if is_plain else node.value


def _truth(_: Any, node: yaml.ScalarNode) -> bool | str:
    """Only `true` and `false` are truth values. `yes`, `no`, `on` and `off` stay text."""
    word = node.value.lower()
    if word in ("true", "false"):
        return word == "true"
    return node.value


def _as_typed(_: Any, node: yaml.ScalarNode) -> str:
    return node.value


_Loader.add_constructor("tag:yaml.org,2002:int", _integer)
_Loader.add_constructor("tag:yaml.org,2002:timestamp", _as_typed)
_Loader.add_constructor("tag:yaml.org,2002:bool", _truth)


def read_yaml(path: Path) -> dict[str, Any]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path}: a config is limited to {MAX_BYTES:,} bytes.")
        values = yaml.load(path.read_bytes(), _Loader)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}.") from None
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        advice = error.note or "Indent with spaces, and quote text that has : or #."
        raise InputError(f"{path}{line}: {error.problem}. {advice}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{path}: save it as UTF-8 text ({str(error).splitlines()[0]}).") from None
    if not isinstance(values, dict):
        raise InputError(f"{path}: a config consists of `key: value` lines, and this has none.")
    return values


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    """`base` with `changes` laid over it, section by section. A list is replaced whole."""
    result = dict(base)
    for key, value in changes.items():
        if isinstance(value, dict) and isinstance(base.get(key), dict):
            result[key] = merged(base[key], value)
        else:
            result[key] = value
    return result
