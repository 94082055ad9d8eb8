"""Why analyses were left out, gathered over the stages. `seqknow run` says it too, so this loads no library."""

from collections.abc import Iterable
from typing import Any


def by_reason(tables: Iterable[Any]) -> dict[str, list[str]]:
    """Each reason in some `_left_out` tables, with all that was left out for it. A table may be a dict of columns."""
    reasons: dict[str, list[str]] = {}
    for table in tables:
        for what, reason in zip(table["what"], table["reason"], strict=True):
            analyses = reasons.setdefault(reason, [])
            if what not in analyses:
                analyses.append(what)
    return reasons
