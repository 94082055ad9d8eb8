"""The links from a figure or a table to the functions that computed its data, and to the settings that they read."""

import html
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

Origin = Mapping[str, Any]  # a stage: its `function`, and the keys of the `config` that it reads


def origins_html(tables: Sequence[Sequence[Origin]], is_folded: bool = False) -> str:
    """The stages that wrote these tables, with the earlier ones in a fold. Each table lists its nearest stage first.

    With `is_folded`, the nearest are in a fold too, so that no key of the config shows until it is asked for.
    """
    nearest = _settings_by_function(stages[0] for stages in tables if stages)
    everything = _settings_by_function(stage for stages in tables for stage in stages)
    earlier = {function: keys for function, keys in everything.items() if function not in nearest}
    if not nearest:
        return ""
    stages = "; ".join(_stage(function, keys) for function, keys in nearest.items())
    fold = ""
    if earlier:
        items = "".join(f"<li>{_stage(function, keys)}</li>" for function, keys in earlier.items())
        fold = f"<details><summary>Earlier stages</summary><ul>{items}</ul></details>"
    account = f"Computed by {stages}.{fold}"
    if is_folded:
        account = f"<details><summary>Source and settings</summary>{account}</details>"
    return f'<div class="origins">{account}</div>'


def _settings_by_function(stages: Iterable[Origin]) -> dict[str, list[str]]:
    settings: dict[str, list[str]] = {}
    for stage in stages:
        keys = settings.setdefault(stage["function"], [])
        keys += [key for key in stage["config"] if key not in keys]
    return settings


def _stage(function: str, keys: list[str]) -> str:
    link = f'<a href="source:{function}" title="{function}">{function.rpartition(".")[2]}</a>'
    settings = ", ".join(f'<a href="config:{html.escape(key)}">{html.escape(key)}</a>' for key in keys)
    return f"{link} ({settings})" if settings else link
