from math import inf, nan

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from seqknow.errors import InputError
from seqknow.report import apa
from seqknow.stats.anova import anova
from seqknow.stats.correlations import correlation
from seqknow.stats.intervals import one_sample_t
from tests.stats.cases import analyse

PARTIAL, GENERALISED = "η<sub>p</sub>²", "η<sub>G</sub>²"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (apa.number(-1234.5), "−1,234.50"),
        (apa.number(0.456, 1), "0.5"),
        (apa.number(-0.693, 2, zero=False), "−.69"),
        (apa.number(10.5, 1, zero=False), "10.5"),
        (apa.number(-0.001), "0.00"),
        (apa.number(0.2, 0, zero=False), "0"),
        (apa.number(nan), "undefined"),
        (apa.number(None), "undefined"),
        (apa.number(-inf), "−∞"),
        (apa.count(66360), "66,360"),
        (apa.percent(0.6124), "61.2%"),
        (apa.percent(1, 0), "100%"),
        (apa.percent(nan), "undefined"),
        (apa.p_value(0.0047), "*p* = .005"),
        (apa.p_value(0.001), "*p* = .001"),
        (apa.p_value(0.00099), "*p* < .001"),
        (apa.p_value(0.9996), "*p* > .999"),
        (apa.p_value(nan), "*p* undefined"),
        (apa.interval(-1.234, 5), "[−1.23, 5.00]"),
        (apa.interval(0.1, 0.25, 3, zero=False), "[.100, .250]"),
        (apa.listing([]), "none"),
        (apa.listing("a"), "a"),
        (apa.listing([1, 2]), "1 and 2"),
        (apa.listing("abc"), "a, b and c"),
        (apa.significance(0.049), "significant"),
        (apa.significance(0.05), "not significant"),
        (apa.significance(0.02, alpha=0.01), "not significant"),
        (apa.significance(nan), "not testable"),
        (apa.r_test(-0.693, 19, 0.001), "*r*(17) = −.69, *p* = .001"),
        (apa.r_test(*correlation([1, 1, 1], [1, 2, 3])), "*r* undefined"),
        (apa.t_test({"t": -2.949, "df": 1600, "p": 0.0032}), "*t*(1600) = −2.95, *p* = .003"),
        (apa.t_test(one_sample_t([1, 2, 3])), "*t*(2) = 3.46, *p* = .074"),
        (apa.t_test(one_sample_t([1])), "*t* undefined"),
        (apa.f_test({"F": 8.81, "df1": 3, "df2": 30, "p": 0.00024}), "*F*(3, 30) = 8.81, *p* < .001"),
    ],
)
def test_exact_strings(written, expected):
    assert written == expected


@given(st.floats(-1e9, 1e9), st.integers(0, 6), st.booleans())
def test_a_number_reads_back(x, digits, zero):
    assert float(apa.number(x, digits, zero).replace("−", "-").replace(",", "")) == round(x, digits)


def test_univariate_rows():
    rows = analyse("mixed_2x4_groups_6_8").univariate.set_index("term")
    row = rows.loc["experiment:practice"]
    assert apa.f_test(row) == f"*F*(3, 36) = 0.46, *p* = .712, {PARTIAL} = .04"
    assert apa.f_test(row, "gg", "generalised") == f"*F*(1.94, 23.33) = 0.46, *p* = .631, ε = .65, {GENERALISED} = .00"
    assert apa.f_test(rows.loc["grammaticality"], "gg") == f"*F*(1, 12) = 164.35, *p* < .001, {PARTIAL} = .93"
    assert apa.f_test(rows.loc["grammaticality:practice"], "hf").startswith("*F*(3, 36) = 62.31, *p* < .001, ε = 1.00")


def test_a_correction_that_two_people_leave_undefined_is_said_to_be():
    frame = pd.DataFrame({"id": list("aaabbb"), "block": [1, 2, 3] * 2, "rt": [500, 480, 430, 520, 470, 460]})
    tests = anova(frame, dv="rt", subject="id", within=["block"]).univariate
    assert apa.f_test(tests.iloc[0], "hf") == f"*F* = 9.77, Huynh–Feldt correction undefined, {PARTIAL} = .91"
    assert apa.f_test(tests.iloc[0], "gg").startswith("*F*(1, 1) = 9.77, *p* = .197, ε = .50")
    assert apa.anova_table(tests, "hf").loc[0, ["*F*", "*df*₁", "*p*"]].tolist() == ["9.77", "—", "—"]


def test_multivariate_rows():
    row = analyse("mixed_4_groups_4_7_10").multivariate.iloc[4]
    assert apa.f_test(row) == apa.f_test(row, "gg", "generalised") == f"*F*(3, 16) = 0.68, *p* = .578, {PARTIAL} = .11"
    assert apa.f_test(analyse("within_10_n8").multivariate.iloc[0]) == "*F* undefined"


@pytest.mark.parametrize("option", [{"correction": "GG"}, {"effect": "generalized"}])
def test_unknown_options_are_refused(option):
    with pytest.raises(InputError, match="Did you mean"):
        apa.f_test(analyse("within_10_n8").univariate.iloc[0], **option)


def test_univariate_table():
    frame = analyse("mixed_2x4_groups_6_8").univariate
    assert list(apa.anova_table(frame)) == ["Effect", "*F*", "*df*₁", "*df*₂", "*MSE*", "*p*", PARTIAL]
    table = apa.anova_table(frame, "gg", "generalised")
    assert list(table) == ["Effect", "*F*", "*df*₁", "*df*₂", "*MSE*", "ε", "*p*", GENERALISED]
    assert list(table.iloc[1]) == ["grammaticality", "164.35", "1", "12", "593.57", "—", "< .001", ".48"]
    assert list(table.iloc[4]) == ["experiment × practice", "0.46", "1.94", "23.33", "275.28", ".65", ".631", ".00"]


def test_multivariate_table():
    table = apa.anova_table(analyse("mixed_4_groups_4_7_10").multivariate)
    assert list(table) == ["Effect", "Test", "Value", "*F*", "*df*₁", "*df*₂", "*p*", PARTIAL]
    assert list(table.iloc[-1]) == ["group × time", "Roy", "0.717", "4.06", "3", "17", ".024", ".42"]
    assert list(apa.anova_table(analyse("within_10_n8").multivariate).iloc[0]) == ["practice", "Pillai", *"——————"]


def test_contrast_table():
    table = apa.contrast_table(analyse("mixed_2x4x2_groups_6_6").contrasts("tail", by="length"))
    assert list(table) == ["At", "Contrast", "Difference", "*SE*", "*t*", "*df*", "*p*", "*p* (Holm)"]
    assert list(table.iloc[3]) == ["length L4", "unlikely − likely", "13.14", "4.82", "2.72", "10", ".021", ".043"]


def test_small_measures_keep_two_digits():
    row = {"first": 1, "second": 2, "difference": -0.0123, "se": 0.00456, "df": 9, "t": -2.7, "p": 0.02, "p_holm": 0.02}
    assert list(apa.contrast_table(pd.DataFrame([row])).iloc[0])[:3] == ["2 − 1", "−0.012", "0.0046"]
