"""Univariate F tests, with effect sizes, sphericity corrections and Mauchly's test."""

import math

import numpy as np
import pandas as pd
from scipy.special import chdtrc, fdtrc

from seqknow.stats.model import Model, Stratum


def univariate_table(model: Model, strata: list[Stratum]) -> pd.DataFrame:
    terms, notes, rows = [], [], []
    errors = [float(stratum.spread @ stratum.spread) for stratum in strata]
    for stratum, error in zip(strata, errors, strict=True):
        sphericity = (*_epsilons(stratum, model.df), *_mauchly(stratum, model.df, model.within.size))
        note = "singular error matrix: no Mauchly test" if error else "impossible: no error variance"
        for names, effect in stratum.effects.items():
            terms.append(":".join(map(str, names)))
            notes.append(note if stratum.singular else None)
            rows.append((effect.size, stratum.k * model.df, np.vdot(effect, effect), error, *sphericity))
    df1, df2, ss, ss_error, gg, hf, w, mauchly_p, mauchly_p_chisq = np.array(rows).reshape(-1, 9).T
    with np.errstate(divide="ignore", invalid="ignore"):
        f = np.where(ss_error > 0, ss / df1 / (ss_error / df2), np.nan)
        partial, generalised = ss / (ss + ss_error), ss / (ss + sum(errors))
    capped = np.minimum(hf, 1)
    return pd.DataFrame(
        {
            "term": pd.array(terms, "str"),
            "df1": df1.astype(int),
            "df2": df2.astype(int),
            "ss": ss,
            "ss_error": ss_error,
            "mse": ss_error / df2,
            "F": f,
            "p": fdtrc(df1, df2, f),
            "partial_eta_sq": partial,
            "generalised_eta_sq": generalised,
            "gg_epsilon": gg,
            "gg_p": fdtrc(gg * df1, gg * df2, f),
            "hf_epsilon": hf,
            "hf_p": fdtrc(capped * df1, capped * df2, f),
            "mauchly_w": w,
            "mauchly_p": mauchly_p,
            "mauchly_p_chisq": mauchly_p_chisq,
            "note": pd.array(notes, "str"),
        }
    )


def _epsilons(stratum: Stratum, v: int) -> tuple[float, float]:
    """Greenhouse-Geisser, and Huynh-Feldt with Lecoutre's correction, for v error df."""
    k, roots = stratum.k, stratum.spread**2
    if k == 1 or not roots.any():
        return math.nan, math.nan
    gg = float(1 / (k * np.square(roots / roots.sum()).sum()))
    if v == 1:  # Huynh-Feldt is 0 / 0
        return gg, math.nan
    return gg, ((v + 1) * k * gg - 2) / (k * (v - k * gg)) if v > k * gg else math.inf


def _mauchly(stratum: Stratum, v: int, cells: int) -> tuple[float, float, float]:
    """W, its p to second order, and its p by the plain chi-square approximation."""
    k, roots = stratum.k, stratum.spread**2
    if k == 1 or stratum.singular:
        return math.nan, math.nan, math.nan
    log_w = min(float(np.log(roots / roots.mean()).sum()), 0.0)
    scale = v - (2 * k**2 + k + 2) / (6 * k)
    df = k * (k + 1) / 2 - 1
    first, second = chdtrc([df, df + 4], -scale * log_w)
    # As in R, one term has the whole design's number of within cells in the place of k.
    weight = (k + 2) * (k - 1) * (k - 2) * (2 * k**3 + 6 * k**2 + 3 * cells + 2) / (288 * (k * scale) ** 2)
    return math.exp(log_w), min(first + weight * (second - first), 1.0), first
