"""Numbers and tests in APA 7 style, as Markdown. A missing value is written "undefined"."""

import math
from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

import pandas as pd

from seqknow.errors import InputError, suggestion
from seqknow.settings import ALPHA

Correction = Literal["gg", "hf"] | None
Effect = Literal["partial", "generalised"]

UNDEFINED = "undefined"
EFFECT_SIZES = {"partial": "η<sub>p</sub>²", "generalised": "η<sub>G</sub>²"}


def number(x: float, digits: int = 2, zero: bool = True) -> str:
    """`x` to `digits` decimals, with thousands separators and a real minus sign.

    `zero=False` drops the zero before the point, as APA asks for a quantity that cannot exceed 1.

    >>> number(-1234.5), number(0.456, zero=False)
    ('−1,234.50', '.46')
    """
    if pd.isna(x):
        return UNDEFINED
    text = f"{x:z,.{digits}f}".replace("inf", "∞")
    if not zero and text.startswith(("0.", "-0.")):
        text = text.replace("0", "", 1)
    return text.replace("-", "−")


def three_digits(value: float, fewest_decimals: int = 0, most_decimals: float = math.inf) -> str:
    """A `value` of any size with three digits that count, and never with an exponent.

    It has more or fewer where it would otherwise go beyond `fewest_decimals` or `most_decimals`.

    >>> three_digits(-0.0000782), three_digits(41.27)
    ('−0.0000782', '41.3')
    """
    magnitude = math.floor(math.log10(abs(value))) if value and math.isfinite(value) else 0
    decimals = max(2 - magnitude, fewest_decimals)
    return number(value, int(min(decimals, most_decimals)))


def count(n: float) -> str:
    """`n` as a whole number.

    >>> count(66360)
    '66,360'
    """
    return number(n, 0)


def percent(share: float, digits: int = 1) -> str:
    """A `share` between 0 and 1 as a percentage, to `digits` decimals.

    >>> percent(0.6123)
    '61.2%'
    """
    if pd.isna(share):
        return UNDEFINED
    return f"{number(100 * share, digits)}%"


def interval(low: float, high: float, digits: int = 2, zero: bool = True) -> str:
    """The limits `low` and `high`, to follow words such as "95% CI". `digits` and `zero` are those of `number`.

    >>> interval(1.2, 3.4)
    '[1.20, 3.40]'
    """
    return f"[{number(low, digits, zero)}, {number(high, digits, zero)}]"


def listing(words: Iterable[object]) -> str:
    """`words` as a sentence lists them.

    >>> listing(["a", "b", "c"]), listing([])
    ('a, b and c', 'none')
    """
    items = [str(word) for word in words]
    if not items:
        return "none"
    if len(items) == 1:
        return items[0]
    return f"{', '.join(items[:-1])} and {items[-1]}"


def significance(p: float, alpha: float = ALPHA) -> str:
    """Whether `p` is below `alpha`, in words that follow "was". A test that could not be made is no evidence.

    >>> significance(0.01), significance(0.2), significance(float("nan"))
    ('significant', 'not significant', 'not testable')
    """
    if pd.isna(p):
        return "not testable"
    return "significant" if p < alpha else "not significant"


def p_value(p: float) -> str:
    """`p` to three decimals, or its bound.

    >>> p_value(0.0321), p_value(0.00004)
    ('*p* = .032', '*p* < .001')
    """
    return _stated("*p*", p_alone(p))


def f_test(row: Any, correction: Correction = None, effect: Effect = "partial") -> str:
    """An F test, with its effect size.

    - `row`: a row of `Anova.univariate` or `Anova.multivariate`, or anything with `F`, `df1`, `df2` and `p`.
    - `correction`: "gg" (Greenhouse-Geisser) or "hf" (Huynh-Feldt). It applies where the row has an epsilon.
      Huynh and Feldt's is undefined for two people, and the text then says so and gives no p.
    - `effect`: "partial" or "generalised" eta squared. A multivariate row has only the first.

    >>> f_test({"F": 8.81, "df1": 3, "df2": 30, "p": 0.00024, "partial_eta_sq": 0.468})
    '*F*(3, 30) = 8.81, *p* < .001, η<sub>p</sub>² = .47'
    """
    row = _fields(row)
    test = _corrected(row, correction)
    if pd.isna(row["F"]):
        return _stated("*F*", UNDEFINED)
    if _lacks_correction(row, correction):
        parts = [_stated("*F*", number(row["F"])), f"Huynh–Feldt correction {UNDEFINED}"]
    else:
        parts = [_stated(f"*F*({_df(test.df1)}, {_df(test.df2)})", number(row["F"])), p_value(test.p)]
    if not pd.isna(test.epsilon):
        parts.append(_stated("ε", number(test.epsilon, zero=False)))
    symbol, column = _effect_size(row, effect)
    if column in row:
        parts.append(_stated(symbol, number(row[column], zero=False)))
    return ", ".join(parts)


def t_test(row: Any) -> str:
    """A t test. `row` is anything with `t`, `df` and `p`: a row of contrasts, a one-sample test or a regression.

    >>> t_test({"t": -2.949, "df": 16, "p": 0.0094})
    '*t*(16) = −2.95, *p* = .009'
    """
    row = _fields(row)
    if pd.isna(row["t"]):
        return _stated("*t*", UNDEFINED)
    return f"*t*({_df(row['df'])}) = {number(row['t'])}, {p_value(row['p'])}"


def r_test(r: float, n: int, p: float) -> str:
    """A correlation `r` over `n` pairs, with its `p`.

    >>> r_test(-0.62, 20, 0.0035)
    '*r*(18) = −.62, *p* = .004'
    """
    if pd.isna(r):
        return _stated("*r*", UNDEFINED)
    return f"*r*({_df(n - 2)}) = {number(r, zero=False)}, {p_value(p)}"


def anova_table(frame: pd.DataFrame, correction: Correction = None, effect: Effect = "partial") -> pd.DataFrame:
    """`Anova.univariate` or `Anova.multivariate`, for display. `correction` and `effect` are those of `f_test`.

    The columns are the effect, F, both df, p and the effect size. A multivariate table also has the test and its
    value, a univariate one the MSE, and a corrected one epsilon. Headings are Markdown, and cells are plain text.

    >>> tests = pd.DataFrame([{"term": "a:b", "F": 8.81, "df1": 3, "df2": 30, "p": 0.00024, "partial_eta_sq": 0.468}])
    >>> anova_table(tests).iloc[0].tolist()
    ['a × b', '8.81', '3', '30', '< .001', '.47']
    """
    tests = [_corrected(row, correction) for row in frame.to_dict("records")]
    table = {"Effect": [term.replace(":", " × ") for term in frame["term"]]}
    if "test" in frame:
        table["Test"] = list(frame["test"])
        table["Value"] = [number(statistic, 3) for statistic in frame["statistic"]]
    table["*F*"] = [number(f) for f in frame["F"]]
    table["*df*₁"] = [_df(test.df1) for test in tests]
    table["*df*₂"] = [_df(test.df2) for test in tests]
    if "mse" in frame:
        table["*MSE*"] = _measures(frame["mse"] * frame["df2"] / [test.df2 for test in tests])
    if any(pd.notna(test.epsilon) for test in tests):
        table["ε"] = [number(test.epsilon, zero=False) for test in tests]
    table["*p*"] = [p_alone(test.p) for test in tests]
    symbol, column = _effect_size(frame, effect)
    table[symbol] = [number(size, zero=False) for size in frame[column]]
    return _with_dashes(table)


def contrast_table(frame: pd.DataFrame) -> pd.DataFrame:
    """`Anova.contrasts`, for display. Headings are Markdown, and cells are plain text.

    The columns are the place ("At", where there is one), the contrast, its difference, SE, t, df, p and Holm's p.

    >>> row = {"first": "old", "second": "new", "difference": 31, "se": 10, "t": 3.1, "df": 9, "p": 0.013}
    >>> contrast_table(pd.DataFrame([row]).assign(p_holm=0.026)).iloc[0].tolist()
    ['new − old', '31.00', '10.00', '3.10', '9', '.013', '.026']
    """
    table = {}
    factors = frame.iloc[:, : frame.columns.get_loc("first")]
    if len(factors.columns):
        # The factors' names go in the cells, so that no heading holds a user's text.
        table["At"] = [_place(levels) for levels in factors.to_dict("records")]
    table["Contrast"] = [f"{second} − {first}" for first, second in zip(frame["first"], frame["second"], strict=True)]
    table["Difference"] = _measures(frame["difference"])
    table["*SE*"] = _measures(frame["se"])
    table["*t*"] = [number(t) for t in frame["t"]]
    table["*df*"] = [_df(df) for df in frame["df"]]
    table["*p*"] = [p_alone(p) for p in frame["p"]]
    table["*p* (Holm)"] = [p_alone(p) for p in frame["p_holm"]]
    return _with_dashes(table)


def _place(levels: dict[Any, Any]) -> str:
    return ", ".join(f"{factor} {level}" for factor, level in levels.items())


def _stated(symbol: str, value: str) -> str:
    if value == UNDEFINED or value.startswith(("<", ">")):
        return f"{symbol} {value}"
    return f"{symbol} = {value}"


def p_alone(p: float) -> str:
    """`p` as a table's cell has it."""
    if p < 0.001:
        return "< .001"
    text = number(p, 3, zero=False)
    return "> .999" if text == "1.000" else text


def _df(df: float) -> str:
    """APA puts no comma in degrees of freedom."""
    return number(df).removesuffix(".00").replace(",", "")


def _measures(values: pd.Series) -> list[str]:
    """Two decimals, or as many as show two digits of a small quantity, such as an error rate's variance."""
    largest = values.abs().max()
    digits = max(2, 1 - math.floor(math.log10(largest))) if 1e-9 < largest < 1 else 2
    return [number(value, digits) for value in values]


def _fields(row: Any) -> Any:
    """A row that can be indexed by name, as one of `itertuples` cannot."""
    return row._asdict() if isinstance(row, tuple) and hasattr(row, "_asdict") else row


class _Corrected(NamedTuple):
    df1: float
    df2: float
    p: float
    epsilon: float  # that was applied to the others, if any


def _corrected(row: Any, correction: Correction) -> _Corrected:
    if correction not in (None, "gg", "hf"):
        raise InputError(f"Unknown correction {correction!r}. {suggestion(correction, ['gg', 'hf'])}")
    if _lacks_correction(row, correction):
        return _Corrected(math.nan, math.nan, math.nan, math.nan)
    if correction is None or pd.isna(row.get(f"{correction}_epsilon")):
        return _Corrected(row["df1"], row["df2"], row["p"], math.nan)
    epsilon = min(row[f"{correction}_epsilon"], 1)
    return _Corrected(epsilon * row["df1"], epsilon * row["df2"], row[f"{correction}_p"], epsilon)


def _lacks_correction(row: Any, correction: Correction) -> bool:
    """Whether the test needs a correction, as its Greenhouse-Geisser epsilon shows, but Huynh and Feldt's is 0 / 0."""
    return correction == "hf" and pd.notna(row.get("gg_epsilon")) and pd.isna(row.get("hf_epsilon"))


def _effect_size(fields: Any, effect: Effect) -> tuple[str, str]:
    """The symbol and the column."""
    if effect not in EFFECT_SIZES:
        raise InputError(f"Unknown effect size {effect!r}. {suggestion(effect, EFFECT_SIZES)}")
    kind = effect if f"{effect}_eta_sq" in fields else "partial"
    return EFFECT_SIZES[kind], f"{kind}_eta_sq"


def _with_dashes(table: dict[str, list[str]]) -> pd.DataFrame:
    """APA marks a cell that has no value with a dash."""
    return pd.DataFrame(table).replace(UNDEFINED, "—")
