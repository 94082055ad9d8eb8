"""The four multivariate tests, from the eigenvalues of H relative to E."""

import math

import numpy as np
import pandas as pd
from scipy.special import fdtrc

from seqknow.stats.model import Model, Stratum

TESTS = ("Pillai", "Wilks", "Hotelling-Lawley", "Roy")

Test = tuple[float, float, float, float]  # statistic, F, df1, df2


def multivariate_table(model: Model, strata: list[Stratum]) -> pd.DataFrame:
    terms, notes, rows = [], [], []
    for stratum in strata:
        for names, effect in stratum.effects.items():
            terms += [":".join(map(str, names))] * len(TESTS)
            if stratum.singular:
                rows += [(math.nan,) * 4] * len(TESTS)
                notes += ["impossible: singular error matrix"] * len(TESTS)
                continue
            roots = np.linalg.svd(effect @ stratum.axes.T / stratum.spread, compute_uv=False) ** 2
            tests = _tests(roots.tolist(), stratum.k, len(effect), model.df)
            rows += tests
            kind = "exact" if len(roots) == 1 else "approximate"
            notes += ["impossible: too few error df" if math.isnan(f) else kind for _, f, _, _ in tests]
    statistic, f, df1, df2 = np.array(rows).reshape(-1, 4).T
    return pd.DataFrame(
        {
            "term": pd.array(terms, "str"),
            "test": pd.array(TESTS * (len(terms) // len(TESTS)), "str"),
            "statistic": statistic,
            "F": f,
            "df1": df1,
            "df2": df2,
            "p": fdtrc(df1, df2, f),
            "partial_eta_sq": f * df1 / (f * df1 + df2),
            "note": pd.array(notes, "str"),
        }
    )


def _tests(roots: list[float], k: int, q: int, v: int) -> list[Test]:
    """For k within contrasts, q between df and v error df; `roots` holds the min(k, q) eigenvalues, largest first."""
    s, r = min(k, q), max(k, q)
    pillai = sum(root / (1 + root) for root in roots)
    log_wilks = -sum(map(math.log1p, roots))
    rao = math.sqrt((k**2 * q**2 - 4) / (k**2 + q**2 - 5)) if k**2 + q**2 > 5 else 1
    # Each F is (a ratio of hypothesis to error) * df2 / df1.
    ratios = [
        (pillai, pillai / sum(1 / (1 + root) for root in roots), k * q, s * (v - k + s)),
        (math.exp(log_wilks), math.expm1(-log_wilks / rao), k * q, rao * (v - (k - q + 1) / 2) - (k * q - 2) / 2),
        (sum(roots), sum(roots) / s, k * q, s * (v - k - 1) + 2),
        (roots[0], roots[0], r, v - r + q),
    ]
    return [
        (statistic, ratio * df2 / df1, df1, df2) if df2 > 0 else (statistic, math.nan, math.nan, math.nan)
        for statistic, ratio, df1, df2 in ratios
    ]
