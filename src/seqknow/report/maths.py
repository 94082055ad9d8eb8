"""Equations as MathML, which browsers set by themselves. This module is also the Sphinx extension that writes them."""

import html
from typing import Any


def mathml(latex: str, *, block: bool = False) -> str:
    from latex2mathml.converter import convert

    # latex2mathml aligns on & only under the name align*.
    markup = convert(latex.replace("{aligned}", "{align*}"), display="block" if block else "inline")
    opening, _, body = markup.removesuffix("</math>").partition(">")
    source = html.escape(" ".join(latex.split()))  # what the PDF is set from
    return (
        f'{opening}><semantics>{body}<annotation encoding="application/x-tex">{source}</annotation></semantics></math>'
    )


def _write(translator: Any, node: Any) -> None:
    from docutils.nodes import SkipNode, math_block

    if isinstance(node, math_block):
        number = f'<span class="number">({node["number"]})</span>' if node["number"] else ""
        equation = f'<div class="formula">{mathml(node.astext(), block=True)}</div>{number}'
        translator.body.append(f"{translator.starttag(node, 'div', '', CLASS='equation')}{equation}</div>\n")
    else:
        translator.body.append(mathml(node.astext()))
    raise SkipNode


def setup(app: Any) -> dict[str, bool]:
    app.add_html_math_renderer("mathml", (_write, None), (_write, None))
    return {"parallel_read_safe": True}
