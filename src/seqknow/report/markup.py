"""Text on its way into a page. Whatever a notebook says is Markdown, so a user's label goes through `text`."""

import re
import string
from functools import cache
from hashlib import sha256

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from seqknow.report.maths import mathml

# Character references are inert in Markdown and in HTML alike, which backslashes are not.
_INERT = {ord(mark): f"&#{ord(mark)};" for mark in string.punctuation if mark != ","}


def text(value: object) -> str:
    """Markdown that shows `value` as it was typed.

    >>> inline_html(text("*a* <b>"))
    '*a* &lt;b&gt;'
    """
    return " ".join(str(value).split()).translate(_INERT)


def figure_text(value: object) -> str:
    r"""A matplotlib label that shows `value` as it was typed.

    >>> print(figure_text("$5 or $10"))
    \$5 or \$10
    """
    typed = str(value).replace("$", r"\$")
    # A legend leaves out any label that begins with an underscore, so a space of no width goes first.
    return "\u200b" + typed if typed.startswith("_") else typed


def beside(ours: str, published: str) -> str:
    """Our result and then the paper's, in brackets and in a colour of its own. Both are Markdown.

    >>> plain_text(beside("*F* = 20.1", "*F* = 18.3"))
    'F = 20.1 [published: F = 18.3]'
    """
    return f'{ours} <span class="published">[published: {published}]</span>'


def slug(name: str) -> str:
    """A name that is safe as a file or an anchor. Different names stay different."""
    safe = re.sub(r"[^a-z0-9_.-]+", "-", name.lower())[:100].lstrip(".")
    return name if safe == name else f"{safe}-{sha256(name.encode()).hexdigest()[:6]}"


def inline_html(markdown: str) -> str:
    return _parser().renderInline(" ".join(markdown.splitlines()))


def plain_text(markdown: str) -> str:
    """The words alone, for a reader who cannot see the page."""
    markdown = re.sub(r"\{cite:[pt]\}`[^`]*`", "", markdown)
    tokens = _parser().parseInline(" ".join(markdown.split()))[0].children or []
    return "".join(token.content for token in tokens if token.type != "html_inline")


def heading_levels(markdown: str) -> dict[int, int]:
    """The level of each heading, by the number of its line from 0."""
    levels = {}
    for token in _parser().parse(markdown):
        if token.type == "heading_open" and token.level == 0 and token.map:
            levels[token.map[0]] = int(token.tag.removeprefix("h"))
    return levels


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark").use(dollarmath_plugin, renderer=lambda latex, _: mathml(latex))
