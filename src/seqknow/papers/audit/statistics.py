"""Checks of printed test statistics against their own p values, effect sizes and degrees of freedom."""

from collections.abc import Iterator
from math import sqrt

from scipy.special import fdtrc

from seqknow.papers.audit.printed import Check, Printed
from seqknow.stats.student import two_sided_p


def f_test(paper: Printed, name: str, df: tuple[float, float], design: str, note: str = "") -> Iterator[Check]:
    """`df` are the degrees of freedom that the `design`, given in words, implies."""
    f = paper.text(name)
    df1 = int(paper.text(name, "df1"))
    df2 = int(paper.text(name, "df2"))
    test = f"F({df1}, {df2}) = {f}"
    yield paper.follows(name, f"p from {test}", lambda f: fdtrc(df1, df2, f), f, column="p")
    if paper.text(name, "effect_size"):
        yield paper.follows(
            name, f"Partial eta squared from {test}", lambda f: f * df1 / (f * df1 + df2), f, column="effect_size"
        )
    implied = f"{df[0]:.0f}, {df[1]:.0f}"
    yield paper.check(name, f"Degrees of freedom of {design}", f"{df1}, {df2}", implied, (df1, df2) == df, note)


def r_test(paper: Printed, name: str, n: float, units: str) -> Check:
    def p(r: float) -> float:
        return float(two_sided_p(r * sqrt((n - 2) / (1 - r * r)), n - 2))

    r = paper.text(name)
    return paper.follows(name, f"Two-sided p from r = {r.replace('-', '−')} over {n:.0f} {units}", p, r, column="p")
