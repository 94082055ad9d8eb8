"""Source text as lines of coloured HTML, in the classes of the theme's pygments.css."""

import builtins
import html
import keyword
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import pygments
from pygments.lexer import inherit
from pygments.lexers import PythonLexer, YamlLexer
from pygments.token import STANDARD_TYPES, Token

from seqknow.user_cache import remembered

CODE_CELL = re.compile(r"(^```\{code-cell\}[^\n]*\n)(.*?)(?=^```$)", re.MULTILINE | re.DOTALL)
COLOURED = (Token.Keyword, Token.Comment, Token.String, Token.Number, Token.Operator.Word)
COLOURED_NAMES = (Token.Name.Function, Token.Name.Class, Token.Name.Builtin, Token.Name.Decorator, Token.Name.Tag)
_HIGHLIGHTER = pygments.__version__.encode() + Path(__file__).read_bytes()
RESERVED = "|".join([*keyword.kwlist, *keyword.softkwlist, *dir(builtins), "self", "cls"])


class _PythonLexer(PythonLexer):
    """Pygments tries some fifty patterns before those of a bracket or an ordinary name. Here these come first."""

    tokens = {
        "root": [
            (r"[][(),=]+ ?|(?<=\S) (?=\S)", Token.Text),
            (rf"(?!(?:{RESERVED})\b)[A-Za-z]\w*\b(?!['\"])", Token.Name),  # before a quote, it is a string's prefix
            inherit,
        ]
    }


def remembered_lines(code: str, suffix: str, links: Mapping[tuple[int, str], str]) -> list[str]:
    """`highlighted_lines`, kept in the user's cache, since it would be a third of the time of every site.

    This is for code. A study's settings stay in its own folder.
    """
    made_from = _HIGHLIGHTER + repr([code, suffix, links]).encode()
    return remembered("highlighted", made_from, lambda: highlighted_lines(code, suffix, links))


def highlighted_lines(text: str, suffix: str, links: Mapping[tuple[int, str], str]) -> list[str]:
    """The lines of a file with this suffix. `links` gives the address of a name, by its line from 1 and the name."""
    lines = [""]
    for kind, token in _tokens(text.removesuffix("\n") + "\n", suffix):
        for place, piece in enumerate(token.split("\n")):
            if place > 0:
                lines.append("")
            if (len(lines), piece) in links and kind in Token.Name:
                lines[-1] += f'<a href="{links[len(lines), piece]}">{piece}</a>'
            elif piece and _css_class(kind):
                lines[-1] += f'<span class="{_css_class(kind)}">{_escaped(piece)}</span>'
            else:
                lines[-1] += _escaped(piece)
    return lines[:-1]


def _tokens(text: str, suffix: str) -> Iterator[tuple[Any, str]]:
    if suffix == ".md":  # a notebook, of which only the code is coloured
        end = 0
        for cell in CODE_CELL.finditer(text):
            yield Token.Text, text[end : cell.start()]
            yield Token.Comment, cell[1]
            yield from _tokens(cell[2], ".py")
            end = cell.end()
        yield Token.Text, text[end:]
    else:
        lexer = YamlLexer() if suffix == ".yaml" else _PythonLexer()  # Snakemake's rules are near enough to Python
        for _, kind, token in lexer.get_tokens_unprocessed(text):
            yield kind, token


@cache
def _css_class(kind: Any) -> str:
    """Ordinary names and punctuation get none, which halves the size of a page."""
    if not any(kind in coloured for coloured in (*COLOURED, *COLOURED_NAMES)):
        return ""
    return STANDARD_TYPES.get(kind, "")


def _escaped(text: str) -> str:
    """A backtick would let a citation in a page's code be written out."""
    return html.escape(text, quote=False).replace("`", "&#96;")
