"""Counts, lists and settings in a sentence, as Markdown. Whatever a user named goes through `text`."""

from collections.abc import Iterable

from seqknow.report import apa
from seqknow.report.markup import text
from seqknow.symbols import label


def plural(count: int, noun: str) -> str:
    """A count with its noun.

    >>> plural(1, "trial"), plural(1200, "trial")
    ('1 trial', '1,200 trials')
    """
    ending = "" if int(count) == 1 else "s"
    return f"{apa.count(count)} {noun}{ending}"


def percent(part: int, whole: int) -> str:
    """A part as a percentage, which is never rounded to none or all of the whole."""
    share = part / max(whole, 1)
    if 0 < share < 0.0005:
        return "under 0.1%"
    if 0.9995 <= share < 1:
        return "over 99.9%"
    return apa.percent(share)


def names(items: Iterable[object], most: int = 20) -> str:
    """A list in a sentence, which is cut short after `most`."""
    typed = [text(label(item)) for item in items]
    if len(typed) > most + 1:
        typed = [*typed[:most], f"{len(typed) - most} more"]
    return apa.listing(typed)


def semicolons(items: Iterable[str], most: int = 12) -> str:
    """A list of names that may hold commas, as those of data sets do."""
    typed = [text(item) for item in items]
    if len(typed) > most:
        typed = [*typed[:most], f"and {len(typed) - most} more"]
    return "; ".join(typed)


def code(typed: str) -> str:
    return f'<code class="literal">{text(typed)}</code>'


def for_the_analyst(summary: str, markdown: str) -> str:
    """A closed fold for what names settings or columns. It is left out of the PDF and the Word file."""
    return f'<details class="for-analyst"><summary>{summary}</summary>\n\n{markdown}\n\n</details>'


def with_code(message: str) -> str:
    """A message in which backticks mark settings."""
    parts = message.split("`") if message.count("`") % 2 == 0 else [message]
    written = []
    for place, part in enumerate(parts):
        if place % 2:
            written.append(code(part))
        else:
            written.append(text(f",{part},")[1:-1])  # the commas keep `text` from dropping the spaces at the ends
    return "".join(written)
