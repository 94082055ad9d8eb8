"""Counts, lists and settings in a sentence, as Markdown. Whatever a user named goes through `text`."""

from collections.abc import Iterable

from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.symbols import label


def plural(count: int, noun: str) -> str:
    return f"{apa.count(count)} {noun}{'s' * (int(count) != 1)}"


def percent(part: int, whole: int) -> str:
    """Never rounded to none or all of the whole."""
    share = part / max(whole, 1)
    return "under 0.1%" if 0 < share < 0.0005 else "over 99.9%" if 0.9995 <= share < 1 else apa.percent(share)


def names(items: Iterable[object], most: int = 20) -> str:
    typed = [text(label(item)) for item in items]
    return apa.listing([*typed[:most], f"{len(typed) - most} more"] if len(typed) > most + 1 else typed)


def semicolons(sets: Iterable[str]) -> str:
    """Names of data sets, which may hold commas."""
    own = list(sets)
    return "; ".join(map(text, own[:12])) + (f"; and {len(own) - 12} more" if len(own) > 12 else "")


def code(typed: str) -> str:
    return f'<code class="literal">{text(typed)}</code>'


def with_code(message: str) -> str:
    """A message in which backticks mark settings."""
    parts = message.split("`") if message.count("`") % 2 == 0 else [message]
    return "".join(code(part) if place % 2 else text(f",{part},")[1:-1] for place, part in enumerate(parts))
