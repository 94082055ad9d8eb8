"""Linear mixed models whose one grouping factor is the participant."""

import math
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy.linalg import block_diag
from scipy.optimize import minimize

from seqknow.errors import InputError
from seqknow.stats.mixed.design import Cells, cells_of, check_estimable, design_of
from seqknow.stats.mixed.effects import FixedEffects
from seqknow.stats.mixed.formula import INTERCEPT, Formula, parse_formula
from seqknow.stats.mixed.likelihood import CrossProducts, Profile

MAX_RANDOM_EFFECTS = 50
MAX_PARAMETERS = 600  # variances and covariances of the random effects
MAX_STEPS = 500
START = 0.3  # each random effect's SD, over that of the noise
SINGULAR = 1e-4  # as in lme4: the least SD of any combination of the random effects, over that of the noise
CLOSE_ENOUGH = 1e-5  # what a further step of Newton's method may still take from the deviance


@dataclass(frozen=True, eq=False, repr=False)
class MixedModel(FixedEffects):
    """A fitted linear mixed model. `mixed_model` describes it."""

    reml: bool
    log_likelihood: float
    singular: bool
    sigma: float
    random_covariance: pd.DataFrame

    def __repr__(self) -> str:
        heading = f"Linear mixed model by {'REML' if self.reml else 'ML'}, N = {self.n}, {self.trials:,} trials"
        if self.singular:
            heading += ". The fit is singular"
        if not self.converged:
            heading += ". The fit did not converge"
        return f"{heading}\n{self.tests.to_string(index=False)}"


def mixed_model(frame: pd.DataFrame, formula: str, reml: bool = True) -> MixedModel:
    """A linear mixed model of single trials, with random effects by participant.

    A column that is not numeric is a factor, coded to sum to zero. Its levels are in category order, or else in natural
    order. A row that lacks the response or a predictor is left out.

    Args:
        frame: A long pandas table.
        formula: In lme4's notation, over column names only. It is never run as code.
        reml: False for maximum likelihood, which is needed to compare models that differ in their fixed effects.

    Returns:
        A `MixedModel`, with:

        - `tests`: term, F, df1, df2, p. They are of type III, with Satterthwaite's degrees of freedom;
        - `corrected_tests`: the same, made safe for a factor with several random slopes in a small sample;
        - `fixed`: term, estimate, se, df, t, p;
        - the methods `means` and `contrasts`, which list their columns;
        - `log_likelihood`, `converged`, `singular`, `sigma`, `random_covariance`, `n` and `trials`.

    Example:
        >>> rt = [410, 420, 445, 452, 500, 492, 560, 571, 380, 395, 402, 399]
        >>> frame = pd.DataFrame({"id": sorted("ABC" * 4), "kind": ["old", "old", "new", "new"] * 3, "rt": rt})
        >>> mixed_model(frame, "rt ~ kind + (1 + kind | id)").tests.round(2)
           term    F  df1  df2     p
        0  kind  5.3    1  2.0  0.15
    """
    parsed = parse_formula(formula)
    if not parsed.random:
        raise InputError("The formula has no random effects. Add them as in + (1 + kind | id).")
    cells = cells_of(frame, parsed)
    design = design_of(parsed.fixed, cells)
    blocks, random_names = _random_blocks(parsed, cells)
    # Taking the mean from the response keeps its digits. It goes back into the intercept.
    centre = float(np.average(cells.means, weights=cells.trials)) if INTERCEPT in parsed.fixed else 0.0
    data = _cross_products(cells, np.hstack(blocks), design.matrix(cells.predictors), centre)
    check_estimable(data.dd[:-1, :-1], design.names)
    check_estimable(data.zz.sum(axis=0), random_names)
    _check_people(data, random_names, parsed.subject)

    # Within each block the fit sees uncorrelated columns of unit size, so that no scale of a covariate troubles it.
    sizes = [block.T * cells.trials @ block / data.trials for block in blocks]
    whitening = block_diag(*[np.linalg.inv(np.linalg.cholesky(size)).T for size in sizes])
    data = data._replace(zz=whitening.T @ data.zz @ whitening, zd=whitening.T @ data.zd)
    rows, columns = np.nonzero(block_diag(*[np.tri(len(size)) for size in sizes]))
    _check_noise(cells, data, parsed)
    best = _best_profile(data, (rows, columns), reml)

    coefficients = best.coefficients.copy()
    coefficients[0] += centre
    factor = whitening @ best.factor
    return MixedModel(
        n=cells.people,
        trials=data.trials,
        converged=_is_minimum(best),
        design=design,
        coefficients=coefficients,
        covariance=best.variance * best.unscaled_covariance,
        df_of=best.satterthwaite_df,
        reml=reml,
        log_likelihood=-best.deviance / 2,
        singular=bool(np.linalg.svd(best.factor, compute_uv=False).min() < SINGULAR),
        sigma=math.sqrt(best.variance),
        random_covariance=pd.DataFrame(best.variance * factor @ factor.T, random_names, random_names),
    )


def _random_blocks(formula: Formula, cells: Cells) -> tuple[list[np.ndarray], list[str]]:
    """Z in blocks, of which each has the effects that may correlate, and the names of all its columns."""
    blocks = []
    names = []
    for effects in formula.random:
        design = design_of(effects.terms, cells)
        matrix = design.matrix(cells.predictors)
        blocks += [matrix] if effects.correlated else [matrix[:, place] for place in design.places.values()]
        names += design.names
    parameters = sum(math.comb(block.shape[1] + 1, 2) for block in blocks)
    if len(names) > MAX_RANDOM_EFFECTS or parameters > MAX_PARAMETERS:
        raise InputError(
            f"The model has {len(names)} random effects, with {parameters:,} variances and covariances. The limits are "
            f"{MAX_RANDOM_EFFECTS} and {MAX_PARAMETERS}. Pool blocks into epochs, or treat practice as a covariate."
        )
    return blocks, names


def _cross_products(cells: Cells, z: np.ndarray, x: np.ndarray, centre: float) -> CrossProducts:
    weights = np.sqrt(cells.trials)[:, None]
    z = weights * z
    d = weights * np.column_stack([x, cells.means - centre])
    dd = d.T @ d
    dd[-1, -1] += cells.within_ss
    people = list(zip(cells.of_each_person(z), cells.of_each_person(d), strict=True))
    zz = np.array([person_z.T @ person_z for person_z, _ in people])
    zd = np.array([person_z.T @ person_d for person_z, person_d in people])
    return CrossProducts(zz, zd, dd, int(cells.trials.sum()))


def _check_people(data: CrossProducts, random_names: list[str], subject: str) -> None:
    """Refuse a random effect of which the fixed effects leave nothing, since they give each person their own value."""
    if len(data.zz) < 2:
        raise InputError(f"A mixed model needs several participants, and {subject!r} names one.")
    for place, name in enumerate(random_names):
        zx = data.zd[:, place, :-1]  # people x fixed effects
        explained = np.sum(zx.T * np.linalg.solve(data.dd[:-1, :-1], zx.T))
        if np.isclose(explained / data.zz[:, place, place].sum(), 1, rtol=1e-9, atol=0):
            raise InputError(
                f"The fixed effects give each of the {len(zx)} participants their own {name}, so nothing is left to "
                "measure how people differ. A group needs several members. Is a number being treated as a factor?"
            )


def _check_noise(cells: Cells, data: CrossProducts, formula: Formula) -> None:
    """Refuse data in which the noise cannot be told from the effects."""
    people, random_effects, columns = data.zd.shape
    if data.trials <= max(people * random_effects, columns):
        raise InputError(
            f"There are {data.trials:,} rows for {people * random_effects:,} random effects and {columns - 1} fixed "
            "ones, so nothing is left to measure the noise by. Give single trials, not their means, or fewer effects."
        )
    # With a huge Λ the random effects are hardly shrunk, so what they leave is noise alone.
    diagonal = np.arange(random_effects)
    unshrunk = Profile(data, (diagonal, diagonal), False, np.full(random_effects, 1e3))
    total_ss = cells.within_ss + cells.trials @ np.square(cells.means - cells.means[0])
    if np.isclose(total_ss, 0, atol=1e-20 * cells.means[0] ** 2) or unshrunk.variance < 1e-6 * total_ss / data.trials:
        raise InputError(f"The effects give {formula.response!r} exactly, so there is no noise to test them against.")


def _best_profile(data: CrossProducts, free: tuple[np.ndarray, np.ndarray], reml: bool) -> Profile:
    """Newton's method in a trust region. The sign of a column of Λ does not matter, so no parameter needs a bound."""

    @lru_cache(maxsize=2)
    def profile(*theta: float) -> Profile:
        return Profile(data, free, reml, np.array(theta))

    result = minimize(
        lambda theta: profile(*theta).deviance,
        x0=np.where(free[0] == free[1], START, 0.0),
        jac=lambda theta: profile(*theta).gradient,
        hess=lambda theta: profile(*theta).hessian,
        method="trust-exact",
        options={"gtol": 1e-7, "maxiter": MAX_STEPS, "initial_trust_radius": START / 2},
    )
    return profile(*result.x)


def _is_minimum(profile: Profile) -> bool:
    """Judged in units of the deviance, since the size of a gradient says little by itself."""
    curvatures = np.linalg.eigvalsh(profile.hessian)
    gain = profile.gradient @ profile.inverse_hessian @ profile.gradient / 2
    return bool(gain < CLOSE_ENOUGH and curvatures[0] > -1e-6 * abs(curvatures[-1]))
