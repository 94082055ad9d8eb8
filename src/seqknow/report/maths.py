"""Equations as MathML, which browsers set by themselves. This module is also the Sphinx extension that writes them."""

import html
import re
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element, SubElement, tostring

from seqknow.errors import InputError

ACCENTS = {"^": "ˆ", "~": "˜"}  # Chromium draws the plain marks too large, and may lose the combining ones
LIMITS = {"lim", "max", "min", "argmax", "argmin"}
RELATIONS = set("=<>≤≥≈∝∼←→,([")


@cache
def mathml(latex: str, *, block: bool = False) -> str:
    from latex2mathml.converter import convert_to_element

    known = latex.replace("{aligned}", "{align*}")  # the only name under which latex2mathml aligns on &
    known = re.sub(r"\\arg\s*\\(max|min)", r"\\operatorname{arg\1}", known).replace("operatorname*", "operatorname")
    known = re.sub(r"\\mathrm\{(\w+)\}", r"\\text{\1}", known)
    try:
        math = convert_to_element(known, display="block" if block else "inline")
    except Exception as error:  # latex2mathml's errors have no common base
        raise InputError(f"The maths ${latex}$ cannot be read ({type(error).__name__}).") from None
    for element in math.iter():
        element.text = element.text and html.unescape(element.text)
        if element.tag == "mi" and (element.text or "").startswith("\\"):
            raise InputError(f"The maths ${latex}$ has the unknown command {element.text}.")
    for element in list(math.iter()):
        _refine(element, block)
    semantics = Element("semantics")
    semantics.extend(math)
    SubElement(semantics, "annotation", encoding="application/x-tex").text = " ".join(latex.split())  # for the PDF
    math[:] = [semantics]
    return tostring(math, "unicode")


def _refine(element: Element, block: bool) -> None:
    """Space and place the children of `element` as TeX does, where a browser left to itself would not."""
    if element.tag == "mover" and element[1].text in ACCENTS:
        element[1].text = ACCENTS[element[1].text]
        element[1].set("stretchy", "false")
        element.set("accent", "true")
    if element.tag in ("msub", "msup", "msubsup", "munder", "munderover"):
        for script in element[1:]:
            for operator in script.iter("mo"):
                operator.attrib.update(lspace="0", rspace="0")
    if block and element.tag == "msub" and element[0].text in LIMITS:
        element.tag = "munder"
    children = list(element)
    for before, child, after in zip([None, *children], children, [*children[1:], None], strict=False):
        base = child[0] if child.tag in ("msub", "munder") else child
        is_word = base.tag in ("mi", "mo") and re.fullmatch("[A-Za-z]{2,}", base.text or "")  # log, max, Var
        if is_word and element.tag in ("mrow", "mtd"):
            base.tag = "mo"
            base.set("lspace", _space_beside(before))
            base.set("rspace", _space_beside(after))
        elif child.text == "∞":
            child.tag = "mi"
        elif child.text == "−" and before is not None and before.text in RELATIONS:
            child.set("form", "prefix")


def _space_beside(neighbour: Element | None) -> str:
    return "0" if neighbour is None or neighbour.tag == "mo" else "0.17em"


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
