"""Numbers and tests in APA 7 style, as Markdown."""

import math
from collections.abc import Iterable
from typing import Any, Literal

import pandas as pd

from seqknow.errors import InputError, suggestion

Correction = Literal["gg", "hf"] | None
Effect = Literal["partial", "generalised"]

UNDEFINED = "undefined"
EFFECT_SIZES = {"partial": "η<sub>p</sub>²", "generalised": "η<sub>G</sub>²"}


def number(x: float, digits: int = 2, zero: bool = True) -> str:
    """With thousands separators and a real minus sign. `zero=False` is for a quantity that cannot exceed 1."""
    if pd.isna(x):
        return UNDEFINED
    text = f"{x:z,.{digits}f}".replace("inf", "∞")
    if not zero and text.startswith(("0.", "-0.")):
        text = text.replace("0", "", 1)
    return text.replace("-", "−")


def count(n: float) -> str:
    return number(n, 0)


def percent(share: float, digits: int = 1) -> str:
    return UNDEFINED if pd.isna(share) else f"{number(100 * share, digits)}%"


def interval(low: float, high: float, digits: int = 2, zero: bool = True) -> str:
    """'[1.20, 3.40]', to follow words such as '95% CI'."""
    return f"[{number(low, digits, zero)}, {number(high, digits, zero)}]"


def listing(words: Iterable[object]) -> str:
    """'a, b and c'; 'none' if there are no words."""
    *rest, last = [str(word) for word in words] or ["none"]
    return f"{', '.join(rest)} and {last}" if rest else last


def significance(p: float, alpha: float = 0.05) -> str:
    """Words to follow 'was'. A test that could not be made is 'not testable', which is no evidence either way."""
    return "not testable" if pd.isna(p) else "significant" if p < alpha else "not significant"


def p_value(p: float) -> str:
    return _stated("*p*", _p(p))


def f_test(row: Any, correction: Correction = None, effect: Effect = "partial") -> str:
    """A row of `Anova.univariate` or `Anova.multivariate`.

    A correction applies where the row has an epsilon. A multivariate row has only the partial effect size.
    """
    row = _fields(row)
    df1, df2, p, epsilon = _corrected(row, correction)
    if pd.isna(row["F"]):
        return _stated("*F*", UNDEFINED)
    parts = [_stated(f"*F*({_df(df1)}, {_df(df2)})", number(row["F"])), p_value(p)]
    if not pd.isna(epsilon):
        parts.append(_stated("ε", number(epsilon, zero=False)))
    symbol, column = _effect_size(row, effect)
    if column in row:
        parts.append(_stated(symbol, number(row[column], zero=False)))
    return ", ".join(parts)


def t_test(row: Any) -> str:
    """Anything with `t`, `df` and `p`: a row of contrasts, a one-sample test or a regression."""
    row = _fields(row)
    if pd.isna(row["t"]):
        return _stated("*t*", UNDEFINED)
    return f"*t*({_df(row['df'])}) = {number(row['t'])}, {p_value(row['p'])}"


def r_test(r: float, n: int, p: float) -> str:
    if pd.isna(r):
        return _stated("*r*", UNDEFINED)
    return f"*r*({_df(n - 2)}) = {number(r, zero=False)}, {p_value(p)}"


def anova_table(frame: pd.DataFrame, correction: Correction = None, effect: Effect = "partial") -> pd.DataFrame:
    """Either table of an `Anova`, for display. Headings are Markdown, and cells are plain text."""
    corrected = [_corrected(row, correction) for row in frame.to_dict("records")]
    df1, df2, p, epsilon = ([row[place] for row in corrected] for place in range(4))
    table = {"Effect": [term.replace(":", " × ") for term in frame["term"]]}
    if "test" in frame:
        table |= {"Test": list(frame["test"]), "Value": [number(x, 3) for x in frame["statistic"]]}
    table |= {"*F*": list(map(number, frame["F"])), "*df*₁": list(map(_df, df1)), "*df*₂": list(map(_df, df2))}
    if "mse" in frame:
        table["*MSE*"] = _measures(frame["mse"] * frame["df2"] / df2)
    if not all(map(pd.isna, epsilon)):
        table["ε"] = [number(x, zero=False) for x in epsilon]
    symbol, column = _effect_size(frame, effect)
    table |= {"*p*": list(map(_p, p)), symbol: [number(x, zero=False) for x in frame[column]]}
    return _display(table)


def contrast_table(frame: pd.DataFrame) -> pd.DataFrame:
    """`Anova.contrasts`, for display. Headings are Markdown, and cells are plain text."""
    by = frame.iloc[:, : frame.columns.get_loc("first")]
    names = [f"{second} − {first}" for first, second in zip(frame["first"], frame["second"], strict=True)]
    # The factors' names go in the cells, so that no heading holds a user's text.
    places = [", ".join(f"{name} {level}" for name, level in row.items()) for row in by.to_dict("records")]
    table = ({"At": places} if len(by.columns) else {}) | {
        "Contrast": names,
        "Difference": _measures(frame["difference"]),
        "*SE*": _measures(frame["se"]),
        "*t*": list(map(number, frame["t"])),
        "*df*": list(map(_df, frame["df"])),
        "*p*": list(map(_p, frame["p"])),
        "*p* (Holm)": list(map(_p, frame["p_holm"])),
    }
    return _display(table)


def _stated(symbol: str, value: str) -> str:
    return f"{symbol} {value}" if value == UNDEFINED or value[0] in "<>" else f"{symbol} = {value}"


def _p(p: float) -> str:
    if pd.isna(p):
        return UNDEFINED
    text = number(p, 3, zero=False)
    return "< .001" if p < 0.001 else "> .999" if text == "1.000" else text


def _df(df: float) -> str:
    """APA puts no comma in degrees of freedom."""
    return number(df).removesuffix(".00").replace(",", "")


def _measures(values: pd.Series) -> list[str]:
    """Two decimals, or as many as show two digits of a small quantity, such as an error rate's variance."""
    largest = values.abs().max()
    digits = max(2, 1 - math.floor(math.log10(largest))) if 1e-9 < largest < 1 else 2
    return [number(value, digits) for value in values]


def _fields(row: Any) -> Any:
    return row._asdict() if isinstance(row, tuple) and hasattr(row, "_asdict") else row


def _corrected(row: Any, correction: Correction) -> tuple[float, float, float, float]:
    """Both df, p, and the epsilon that was applied to them, if any."""
    if correction not in (None, "gg", "hf"):
        raise InputError(f"Unknown correction {correction!r}. {suggestion(correction, ['gg', 'hf'])}")
    if correction is None or pd.isna(row.get(f"{correction}_epsilon")):
        return row["df1"], row["df2"], row["p"], math.nan
    epsilon = min(row[f"{correction}_epsilon"], 1)
    return epsilon * row["df1"], epsilon * row["df2"], row[f"{correction}_p"], epsilon


def _effect_size(fields: Any, effect: Effect) -> tuple[str, str]:
    """The symbol and the column."""
    if effect not in EFFECT_SIZES:
        raise InputError(f"Unknown effect size {effect!r}. {suggestion(effect, EFFECT_SIZES)}")
    kind = effect if f"{effect}_eta_sq" in fields else "partial"
    return EFFECT_SIZES[kind], f"{kind}_eta_sq"


def _display(table: dict[str, list[str]]) -> pd.DataFrame:
    """APA marks a cell that has no value with a dash."""
    return pd.DataFrame({name: ["—" if cell == UNDEFINED else cell for cell in cells] for name, cells in table.items()})
