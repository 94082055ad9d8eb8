import numpy as np
import pandas as pd
import pytest

from seqknow.study.power import show as planning
from seqknow.study.power.summary import summarise


def cell(significant, effect=1.0, size=4, blocks=6, practice=True, test="learning", runs=100, estimate=20.0):
    p = np.where(np.arange(runs) < significant, 0.01, 0.5) if significant is not None else np.full(runs, np.nan)
    place = {"effect": effect, "practice": practice, "blocks": blocks, "size": size, "test": test}
    return pd.DataFrame(place | {"estimate": estimate, "p": p})


def summary(cells):
    places = pd.concat(cells)[["size", "blocks"]].drop_duplicates().to_numpy()
    nulls = [
        cell(30 if on and size == 8 else 6, 0, size, blocks, on) for size, blocks in places for on in (False, True)
    ]
    return summarise(pd.concat([*cells, *nulls], ignore_index=True), 0.05, 0.8)


def test_the_smallest_design_is_named_or_there_is_none():
    counts = {(4, 6): (50, 10), (8, 6): (80, 20), (4, 24): (99, 30), (8, 24): (100, 79)}
    tables = summary(
        [cell(n, effect, *place) for place, pair in counts.items() for n, effect in zip(pair, (1, 0.1), strict=True)]
    )
    power, designs = tables["power"], tables["power_designs"]
    assert designs[["effect", "size", "blocks", "reached"]].to_numpy().tolist() == [
        [0.1, 8, 24, False],
        [1, 8, 6, True],
    ]
    none, found = planning.answer(designs, power, "learning", 0.8).splitlines()
    assert "**no design in the grid** reaches 80%. The best is 79%" in none
    assert "**8 people × 6 blocks** reach 80% (a learning effect of 20 ms)" in found
    assert "may fall short" in found and "Without any learning that design is significant 30%" in found
    off, on = planning.inflation(power, 0.05).split(". ")
    assert "no rate lies above 5%" in off and "inflates false positives" in on


def test_a_test_that_could_not_be_made_is_not_significant():
    power = summary([cell(50, runs=50), cell(None, runs=50), cell(None, effect=2)])["power"].query("effect > 0")
    assert power["power"].tolist() == pytest.approx([0.5, np.nan], nan_ok=True)


@pytest.mark.parametrize(("runs", "expected"), [(39, [np.nan, 0, 2 / 3]), (10, [np.nan] * 3)])
def test_a_fall_in_distance_is_ranked_among_those_without_learning(runs, expected):
    cells = [
        cell(None, 0, practice=False, test="distance", runs=runs, estimate=np.arange(runs)),
        cell(None, 0, test="distance", runs=3, estimate=[0, 20, 38]),  # a tie with the largest has p = 2 / 40
        cell(None, 1, test="distance", runs=3, estimate=[-99, 38.5, 99]),
    ]
    power = summarise(pd.concat(cells, ignore_index=True), 0.05, 0.8)["power"]
    assert power["power"].tolist() == pytest.approx(expected, nan_ok=True)
