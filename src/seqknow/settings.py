"""The base of every section of a config. Settings modules import nothing heavy: the Snakefile loads them all."""

from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from seqknow.errors import InputError, suggestion

ALPHA = 0.05  # the level of significance, as in both papers

Probability = Annotated[float, Field(ge=0, le=1)]


class Settings(BaseModel):
    """Frozen, validated values. Where text is wanted a number is read as its text, so symbols can be 1, 2, 3."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, coerce_numbers_to_str=True, defer_build=True
    )

    @model_validator(mode="before")
    @classmethod
    def _name_unknown_keys(cls, values: Any) -> Any:
        for key in values if isinstance(values, dict) else ():
            if key not in cls.model_fields:
                raise ValueError(f"unknown key {key!r}. {suggestion(key, cls.model_fields)}")
        return values


def spelled_level(level: object) -> str:
    """A level as `symbols.label` spells it, which is too slow to import here. So 1.0 names the level 1."""
    return str(int(level)) if isinstance(level, float) and level.is_integer() else str(level)


S = TypeVar("S", bound=Settings)


def validated(kind: type[S], values: Any) -> S:
    """`values` as `kind`, or an InputError with a line for each fault and the key at which it lies."""
    try:
        return kind.model_validate(values)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            place = ".".join(str(part) for part in fault["loc"])
            cause = fault["msg"].removeprefix("Value error, ")
            given = "" if isinstance(fault["input"], dict | list) else f" (given: {fault['input']!r})"
            lines.append(f"{place}: {cause}{given}" if place else cause)
        raise InputError("\n".join(lines)) from None
