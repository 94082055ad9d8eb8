"""A study's `labels` section. Only `check` and the pages read it, so a new label reruns no analysis."""

from collections import Counter
from typing import Any

from pydantic import field_validator, model_validator

from seqknow.settings import Settings, spelled_level


class ColumnLabels(Settings):
    """What a report calls a column and its levels, which it shows in the order of `levels`.

    A bare text is the column's `label`. A list of `levels` gives their order alone.
    """

    label: str = ""
    levels: dict[str, str] = {}

    @model_validator(mode="wrap")
    @classmethod
    def _from_a_bare_text(cls, value: Any, validate: Any) -> Any:
        return validate({"label": value} if isinstance(value, str | int | float) else value)

    @field_validator("levels", mode="before")
    @classmethod
    def _as_text(cls, levels: Any) -> Any:
        if isinstance(levels, list):
            return {spelled_level(level): spelled_level(level) for level in levels}
        if isinstance(levels, dict):
            return {spelled_level(level): words for level, words in levels.items()}
        raise ValueError("list the levels in order, or give each its label, as in {ctl: Control, exp: Trained}")

    @field_validator("levels")
    @classmethod
    def _told_apart(cls, levels: dict[str, str]) -> dict[str, str]:
        for words, count in Counter(levels.values()).items():
            if not words.strip():
                raise ValueError("a level's label is empty")
            if count > 1:
                raise ValueError(f"{count} levels have the label {words!r}, so a reader could not tell them apart")
        return levels
