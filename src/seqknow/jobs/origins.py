"""Where a table comes from: the functions and the parts of the config behind it, to which the site links."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from seqknow.jobs.keys import Call
from seqknow.jobs.planner import Planner
from seqknow.sources import parameters_of
from seqknow.study.config import Study
from seqknow.study.runner import stages_behind

GATHER = "study.replicate.gather"  # it computes nothing, so it is nobody's origin


def origins(path: str, planner: Planner, studies: Mapping[str, Study]) -> list[dict[str, Any]]:
    """The `function` and the `config` keys of each stage behind a table's file, the nearest first."""
    found: dict[str, dict[str, None]] = {}
    paths = [path]
    for path in paths:  # which grows as it is read
        job = planner.maker(path)
        if job is None:
            continue
        inputs = job.call.inputs
        if job.call.function == GATHER:
            inputs = [name for name in inputs if _table(name) == _table(path)]
        else:
            for function, keys in _stages(job.call, _table(path), studies):
                found.setdefault(f"seqknow.{function}", {}).update(dict.fromkeys(keys))
        paths += [name for name in inputs if name not in paths]
    return [{"function": function, "config": list(keys)} for function, keys in found.items()]


def config_keys(study: str, sections: Mapping[str, Any], names: Iterable[str]) -> list[str]:
    """The keys, such as `study.exclude`, of those `names` that are whole sections and not single values."""
    return [f"{study}.{name}" for name in names if isinstance(sections.get(name), BaseModel | dict | list)]


@cache  # a build asks tens of thousands of times
def _table(path: str) -> str:
    return Path(path).stem.partition("_")[2].removeprefix("replicated_")


def _stages(call: Call, table: str, studies: Mapping[str, Study]) -> list[tuple[str, list[str]]]:
    """A job's own function and, if it runs a pipeline, the stages of that which lie behind the table."""
    own_function = call.function, list(call.config)
    pipeline = call.arguments.get("pipeline")
    if pipeline is None or call.study is None:
        return [own_function]
    is_from_a_stage = any(table in stage.writes for stage in pipeline.stages)
    sections = studies[call.study].sections
    inner = []
    for stage in reversed(stages_behind([table], pipeline.stages) if is_from_a_stage else pipeline.stages):
        names = [name for name in parameters_of(stage.function) if name not in stage.reads]
        inner.append((stage.function, config_keys(call.study, sections, names)))
    return [*inner, own_function] if is_from_a_stage else [own_function, *inner]
