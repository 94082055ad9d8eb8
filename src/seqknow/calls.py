"""Calling a stage by its name, with those of the values at hand that its signature asks for."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from inspect import signature
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from seqknow.errors import InputError


def function_named(name: str) -> Callable[..., Any]:
    """The function with a dotted name within the package, such as `study.prepare.prepare`."""
    module, _, function = name.rpartition(".")
    return getattr(import_module(f"seqknow.{module}"), function)


def asked_for(function: Callable[..., Any], values: Mapping[str, Any]) -> dict[str, Any]:
    """Those of `values` that are named like a parameter of `function`."""
    return {name: values[name] for name in _parameters(function) if name in values}


def typed_settings(function: Callable[..., Any], settings: Mapping[str, Any]) -> dict[str, Any]:
    """`asked_for`, with each value as the type that its parameter has. Settings reach a job as plain JSON."""
    hints = get_type_hints(function)
    typed = {}
    for name, value in asked_for(function, settings).items():
        if name not in hints:
            raise InputError(
                f"{function.__module__}.{function.__name__}: give the parameter {name!r} its type, "
                "as in `design: Design`. Its settings are read as that type."
            )
        typed[name] = _adapter(hints[name]).validate_python(value)
    return typed


@cache
def _parameters(function: Callable[..., Any]) -> list[str]:
    return list(signature(function).parameters)


@cache
def _adapter(kind: Any) -> TypeAdapter:
    return TypeAdapter(kind)
