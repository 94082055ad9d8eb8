"""The stage that turns replications into power, and into the number of people that a study needs."""

import numpy as np
import pandas as pd

from seqknow.progress import counted
from seqknow.seeds import derive
from seqknow.stats.intervals import binomial_interval
from seqknow.study.non_learners import is_inflated
from seqknow.study.power.curve import fit_curves, with_interval
from seqknow.study.power.reliability import correlation_tests, with_reliability
from seqknow.study.power.settings import MOST_PEOPLE, OtherMeasure
from seqknow.tables import Tables

TESTS = ["learning", "growth", "group", "instruction", "other_measure", "distance", "correlation"]
CASE = ["effect", "practice", "low_end", "blocks"]
CURVE = ["test", *CASE]
TABLES = ("power", "power_sizes", "power_curves", "power_designs", "power_people")
FURTHEST = 10  # times the largest size in the grid
POINTS_DRAWN = 40  # on each curve


def summarise(
    power_tests: pd.DataFrame,
    power_moments: pd.DataFrame,
    alpha: float,
    target: float,
    reliability: float,
    other_measure: OtherMeasure | None,
    planned_size: int | None,
    seed: int,
    power_pilot: pd.DataFrame | None = None,
) -> Tables:
    """Each of `TABLES`, which docs/planning.md describes. All are empty if a pilot allowed no test."""
    if power_tests.empty:
        return {name: pd.DataFrame() for name in TABLES}
    people = power_moments.drop(columns="replication").groupby(["test", *CASE], as_index=False).mean()
    if "variance" not in people:  # no sample had two people with trials in every cell
        people = people.assign(mean=np.nan, variance=np.nan, noise=np.nan, trials=np.nan)
    people = with_reliability(people, reliability).assign(source="simulation")
    if power_pilot is not None:
        pilot = with_reliability(power_pilot, reliability).assign(source="pilot", practice=True, low_end=False)
        people = pd.concat([pilot, people], ignore_index=True)

    tests = power_tests.assign(p=_with_distance_p(power_tests, alpha))
    if other_measure:
        sizes = sorted(set(tests["size"]))
        for cell, score_reliability in _reliabilities(people):
            more = correlation_tests(
                cell, score_reliability, other_measure, sizes, tests["replication"].nunique(), seed
            )
            tests = pd.concat([tests, more], ignore_index=True)
    tests = tests.assign(test=pd.Categorical(tests["test"], TESTS), significant=tests["p"] < alpha)

    power = _power(tests, alpha)
    needed, curves = _curves(tests, alpha, target, planned_size, seed)
    needed = _with_false_positives(needed, power)
    tables = [power, needed, curves, _cheapest(needed), people]
    return dict(zip(TABLES, tables, strict=True))


def _reliabilities(people: pd.DataFrame) -> list[tuple[dict, float]]:
    """Each case in which the correlation with another measure is tested, and the learning score's reliability there."""
    scores = people[people["test"] == "learning"]
    cases = []
    for row in scores.to_dict("records"):
        cell = {name: row[name] for name in CASE}
        if row["effect"] == 0:
            cases.append((cell, 0.0))
        elif row["source"] == "pilot":
            for low_end, variance in (False, row["variance"]), (True, row["variance_low"]):
                true_variance = max(variance - row["noise"], 0)
                planned_noise = row["noise"] / row["stretch"]
                cases.append((cell | {"low_end": low_end}, true_variance / (true_variance + planned_noise)))
        elif "pilot" not in set(scores["source"]):  # with a pilot, people differ as much at every effect
            cases.append((cell, row["reliability"]))
    return cases


def _with_distance_p(tests: pd.DataFrame, alpha: float) -> pd.Series:
    """A fall in distance is ranked among those of the same design without learning or practice: a Monte Carlo test.

    Those get no p themselves, so the false-positive rate comes from the independent replications with practice.
    """
    p = tests["p"].copy()
    falls = tests[(tests["test"] == "distance") & tests["estimate"].notna()]
    for _, cell in falls.groupby(["blocks", "size"]):
        reference = np.sort(cell["estimate"][~cell["practice"]])
        tested = cell["estimate"][cell["practice"]]
        least_p = 1 / (1 + len(reference))
        if least_p < alpha:  # or no fall could be significant
            at_least_as_large = len(reference) - np.searchsorted(reference, tested)
            p[tested.index] = (1 + at_least_as_large) / (1 + len(reference))
    return p


def _power(tests: pd.DataFrame, alpha: float) -> pd.DataFrame:
    """A test that could not be made counts as not significant. Where none could be, there is no power to state."""
    power = (
        tests.groupby([*CURVE, "size"], observed=True, as_index=False)
        .agg(
            replications=("p", "size"),
            testable=("p", "count"),
            significant=("significant", "sum"),
            estimate=("estimate", "mean"),
            estimate_sd=("estimate", "std"),
        )
        .astype({"test": str})
    )
    effect_sizes = tests.groupby([*CURVE, "size"], observed=True)["partial_eta_sq"].quantile([0.5, 0.025, 0.975])
    power[["partial_eta_sq", "partial_eta_sq_low", "partial_eta_sq_high"]] = effect_sizes.to_numpy().reshape(-1, 3)
    runs = power["replications"].where(power["testable"] > 0, 0)
    low, high = binomial_interval(power["significant"], runs)
    power = power.assign(power=power["significant"] / runs.replace(0, np.nan), low=low, high=high)

    null = power[(power["effect"] == 0) & (runs > 0)]
    inflated = is_inflated(null["significant"], null["replications"], alpha, family=null["test"])
    return power.assign(inflated=inflated.reindex(power.index, fill_value=False))


def _curves(
    tests: pd.DataFrame, alpha: float, target: float, planned_size: int | None, seed: int
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The people needed, for each test, effect and length; and points along each curve."""
    rows = []
    points = []
    recommended: dict[tuple, np.ndarray] = {}
    for key, runs in counted(list(tests[tests["effect"] > 0].groupby(CURVE, observed=True))):
        curve = dict(zip(CURVE, key, strict=True))
        largest = runs["size"].max()
        row = curve | {"estimate": runs["estimate"][runs["size"] == largest].mean()}
        runs = runs[runs.groupby("size")["p"].transform("count") > 0]
        if runs.empty:
            rows.append(row)
            continue
        significant = runs.pivot(index="replication", columns="size", values="significant")
        sizes = significant.columns.to_numpy()
        curves = fit_curves(significant.to_numpy(int), sizes, alpha, np.random.default_rng(derive(seed, "curve", *key)))
        # Nothing is known of samples below the smallest that was tested, so none of those is recommended.
        row["size"], row["size_low"], row["size_high"] = with_interval(np.maximum(curves.needed(target), sizes[0]))
        if np.isinf(row["size"]):  # a curve that is flat on the grid says little about far larger samples
            row["size_low"] = min(row["size_low"], FURTHEST * largest)
        row |= {"reached": row["size"] <= largest, "smallest_is_enough": row["size_high"] == sizes[0]}
        size = np.minimum([row["size"]], MOST_PEOPLE)
        row["power"], row["low"], row["high"] = with_interval(curves.power(size)[:, 0])
        if planned_size and sizes[0] <= planned_size:
            at_planned_size = with_interval(curves.power(np.array([planned_size]))[:, 0])
            row["planned_power"], row["planned_low"], row["planned_high"] = at_planned_size
        case = (curve["test"], curve["effect"], curve["blocks"])
        if curve["low_end"]:  # the pilot's own effect has come before it
            row["power_left"] = curves.power(recommended[case])[0, 0]
        else:
            recommended[case] = size
        rows.append(row)

        along = np.geomspace(sizes[0], largest, POINTS_DRAWN)
        power, low, high = with_interval(curves.power(along))
        points.append(pd.DataFrame(curve | {"size": along, "power": power, "low": low, "high": high}))

    numbers = ["estimate", "size", "size_low", "size_high", "power", "low", "high"]
    numbers += ["planned_power", "planned_low", "planned_high", "power_left"]
    needed = pd.DataFrame(rows, columns=[*CURVE, *numbers, "reached", "smallest_is_enough"])
    needed[numbers] = needed[numbers].astype(float)
    needed[["reached", "smallest_is_enough"]] = needed[["reached", "smallest_is_enough"]].eq(True)
    return needed, pd.concat(points, ignore_index=True) if points else pd.DataFrame(columns=[*CURVE, "size", "power"])


def _with_false_positives(needed: pd.DataFrame, power: pd.DataFrame) -> pd.DataFrame:
    """Add the rate without learning, but with practice, at the first size of the grid that is enough."""
    null = power[(power["effect"] == 0) & power["practice"]].rename(columns={"power": "false_positives"})
    null = null.assign(at=null["size"].astype(float))[["test", "blocks", "at", "false_positives", "inflated"]]
    wanted = needed.assign(at=needed["size"].astype(float).fillna(np.inf).clip(upper=null["at"].max()))
    joined = pd.merge_asof(
        wanted.reset_index().sort_values("at"),
        null.sort_values("at"),
        on="at",
        by=["test", "blocks"],
        direction="forward",
    )
    return joined.sort_values("index", ignore_index=True).drop(columns=["index", "at"])


def _cheapest(needed: pd.DataFrame) -> pd.DataFrame:
    """For each test and effect, the design with the fewest blocks in all, and then the fewest people.

    One that the grid reached goes before any that rests on extrapolation.
    """
    ranked = needed.assign(short=~needed["reached"], cost=needed["size"] * needed["blocks"])
    best = ranked.sort_values(["short", "cost", "size"]).drop_duplicates(["test", "effect", "low_end"])
    return best.sort_index().drop(columns=["short", "cost"]).reset_index(drop=True)
