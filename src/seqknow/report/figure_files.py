"""A figure as the bytes of an SVG or a PDF file, which are the same at every build."""

from collections.abc import Iterator
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}
# These tables of a font choose and place its glyphs, which in a PDF has been done already.
LAYOUT_TABLES = ["GDEF", "GPOS", "GSUB", "MATH", "kern"]


def render(figure: Figure, form: str) -> bytes:
    """`form` is "svg" or "pdf". The figure is laid out the first time, and then stays as it is."""
    layout = figure.get_layout_engine()
    if layout:
        layout.execute(figure)
    buffer = BytesIO()
    # A figure that keeps any layout engine, even "none", is drawn twice for each format.
    with rc_context({"figure.constrained_layout.use": False}), _fonts_without_layout_tables():
        figure.set_layout_engine(None)
        figure.savefig(buffer, format=form, metadata=UNDATED[form])
    return buffer.getvalue()


@contextmanager
def _fonts_without_layout_tables() -> Iterator[None]:
    """Cutting those tables down to a figure's glyphs is a third of the time of a PDF, so they are left out whole.

    matplotlib has no setting for this, so the function with which it opens a font is replaced meanwhile.
    """
    from fontTools import subset  # a page without figures does not wait for it

    load_font = subset.load_font

    def load_lighter_font(*arguments: Any, **options: Any) -> Any:
        font = load_font(*arguments, **options)
        for table in LAYOUT_TABLES:
            if table in font:
                del font[table]
        return font

    subset.load_font = load_lighter_font
    try:
        yield
    finally:
        subset.load_font = load_font
