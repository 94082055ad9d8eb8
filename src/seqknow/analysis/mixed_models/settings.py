"""The config's `mixed_models` section."""

from typing import Self

from pydantic import model_validator

from seqknow.analysis.anovas.settings import SelectionWithContrasts
from seqknow.analysis.settings import GENERATION_RATES, Requirements
from seqknow.stats.mixed.formula import OTHER_GROUPING, Formula, columns_of, parse_formula, quoted

REQUIRES = Requirements("Mixed models", sections=("mixed_models",))
TABLES = ("mixed_fits", "mixed_tests", "mixed_fixed", "mixed_random", "mixed_means", "mixed_contrasts")
RATES = ("error_rate", "accuracy", *GENERATION_RATES)


class MixedModelSettings(SelectionWithContrasts):
    """A model of the single trials. The `within` and `between` columns are its factors, even if they hold numbers."""

    log: bool = False  # model the natural logarithm of the measure
    formula: str | None = None  # what follows the ~ in lme4's notation. By default, all the factors crossed
    centre: bool = True  # take its mean from each covariate
    reml: bool = True

    @property
    def is_logistic(self) -> bool:
        return self.measure in RATES

    @property
    def response(self) -> str:
        """The name of the column that is modelled."""
        name = "rt" if self.measure == "mean_rt" else self.measure
        return f"log_{name}" if self.log else name

    @property
    def parsed(self) -> Formula:
        crossed = " * ".join(quoted(name) for name in [*self.between, *self.within])
        return parse_formula(f"{quoted(self.response)} ~ {self.formula or crossed}")

    @model_validator(mode="after")
    def _is_a_model(self) -> Self:
        if self.measure == "median_rt":
            raise ValueError("a model of single trials has no median: use mean_rt, perhaps with `log: true`")
        if self.log and self.is_logistic:
            raise ValueError(f"{self.measure} is modelled as log odds already, so leave out `log`")
        if not (self.formula or self.within or self.between):
            raise ValueError("name at least one factor, under within or between, or give a formula")
        if "~" in (self.formula or ""):
            raise ValueError("give only what follows the ~ of the formula: `measure` and `log` say what is modelled")
        formula = self.parsed
        if formula.subject not in ("", "subject"):
            raise ValueError(f"{OTHER_GROUPING} In a config the participant is called subject, as in (1 | subject).")
        if formula.random and self.is_logistic:
            raise ValueError(f"{self.measure} is fitted by GEE, which allows for participants without random effects")
        for name in ("subject", self.response):
            if name in formula.predictors:
                raise ValueError(f"{name!r} cannot be a predictor")
        if not columns_of(formula.fixed):
            raise ValueError("the formula has no fixed effect to test")
        for name in [*self.within, *self.between]:
            if name not in columns_of(formula.fixed):
                raise ValueError(f"the factor {name!r} is not among the formula's fixed effects")
        return self
