"""Awkward and bad input to `anova`."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest

from seqknow.errors import InputError
from seqknow.stats.anova import DroppedSubjectsWarning, anova
from tests.stats.cases import assert_same_tests, noise

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture
def frame():
    return noise([8, 8], block=4)


def mixed(frame, **options):
    return anova(frame, **{"dv": "value", "subject": "subject", "within": ["block"], "between": ["group"]} | options)


@pytest.mark.parametrize("aggregate", ["mean", "median"])
def test_trials_are_reduced_to_cell_values(aggregate):
    trials = noise([5, 6], block=3, trial=9).sample(frac=0.8, random_state=0)
    cells = trials.groupby(["subject", "group", "block"], as_index=False)["value"].agg(aggregate)
    result = mixed(trials, aggregate=aggregate)
    assert_same_tests(result, mixed(cells))
    pd.testing.assert_frame_equal(result.cells.sort_values(["subject", "block"], ignore_index=True), cells)


@pytest.mark.parametrize("aggregate", ["mean", "median"])
@pytest.mark.parametrize("trials", [1, 3])
def test_a_nan_is_an_absent_row_and_the_person_is_named(aggregate, trials):
    frame = noise([8, 8], block=4, trial=trials).assign(subject=lambda d: "p" + d["subject"].astype(str))
    hole = (frame["subject"] == "p3") & (frame["block"] == 2)
    without = mixed(frame[frame["subject"] != "p3"], aggregate=aggregate)
    for holed in (frame[~hole], *(frame.assign(**{name: frame[name].mask(hole)}) for name in ("value", "block"))):
        with pytest.warns(DroppedSubjectsWarning, match="subject p3"):
            result = mixed(holed, aggregate=aggregate)
        assert (result.dropped, result.n, without.dropped) == (["p3"], 15, [])
        assert_same_tests(result, without)


@pytest.mark.parametrize("column", ["value", "group"])
def test_a_person_without_any_value_or_group_is_named(frame, column):
    with pytest.warns(DroppedSubjectsWarning):
        result = mixed(frame.assign(**{column: frame[column].mask(frame["subject"] == 9)}))
    assert result.dropped == [9]
    assert_same_tests(result, mixed(frame.query("subject != 9")))


def test_unused_category_levels_are_ignored(frame):
    padded = frame.astype(dict.fromkeys(["subject", "group", "block"], pd.CategoricalDtype(range(-1, 5000))))
    assert_same_tests(mixed(padded), mixed(frame))


def test_any_column_names_work(frame):
    renamed = frame.set_axis(["mean", "C", "Block number", "RT (ms)"], axis=1)
    table = anova(renamed, "RT (ms)", "mean", "Block number", "C").univariate
    assert list(table["term"]) == ["C", "Block number", "C:Block number"]
    assert list(table["F"]) == list(mixed(frame).univariate["F"])


@pytest.mark.parametrize("dtype", [bool, "boolean", "Int64", object, "category"])
def test_accuracy_of_any_type_is_a_measure(frame, dtype):
    correct = frame["value"] > 0
    assert_same_tests(mixed(frame.assign(value=correct.astype(dtype))), mixed(frame.assign(value=correct * 1.0)))


@pytest.mark.parametrize(
    "levels",
    [
        ["b2", "B3", "b10", "c"],
        [-2, -1, 2, 10],
        ["0.25", "0.5", "2", "none"],
        pd.Categorical(["z", "a", "m", "b"], categories=["z", "unused", "a", "m", "b"]),
    ],
)
def test_levels_are_in_category_or_natural_order(frame, levels):
    backwards = frame.assign(block=pd.Series(levels).array[frame["block"]]).iloc[::-1]
    assert list(mixed(backwards).cells["block"][:4]) == list(levels)


def test_an_effect_of_exactly_zero(frame):
    result = mixed(frame.assign(value=frame["value"] - frame.groupby(["group", "block"])["value"].transform("mean")))
    for table in (result.univariate, result.multivariate):
        assert (set(table["F"]), set(table["p"])) == ({0}, {1})


def test_a_huge_mean_changes_nothing(frame):
    whole = frame.assign(value=(frame["value"] * 100).round())
    assert_same_tests(mixed(whole.assign(value=whole["value"] + 1e13)), mixed(whole))


@pytest.mark.parametrize("unit", [1e-12, 1e12])
def test_the_unit_changes_no_test(frame, unit):
    pd.testing.assert_frame_equal(
        mixed(frame.assign(value=frame["value"] * unit)).multivariate, mixed(frame).multivariate
    )


@pytest.mark.parametrize("value", ["0 * block", "0.1 + 0 * block", "0.1 * block + 0.7 * group", "1e9 + 0.1 * block"])
def test_no_error_variance_gives_no_test(frame, value):
    result = mixed(frame.assign(value=frame.eval(value)))
    assert set(result.univariate["note"]) == {"impossible: no error variance"}
    for table in (result.univariate, result.multivariate, result.contrasts("block")):
        assert table["p"].isna().all()


def test_a_term_with_error_variance_is_tested_beside_one_without(frame):
    table = mixed(frame.assign(value=0.1 * frame["block"] + 0.3 * frame["subject"])).univariate
    assert list(table["p"].notna()) == [True, False, False]


def test_blocks_at_ceiling_leave_the_univariate_test(frame):
    result = mixed(frame.assign(value=frame["value"].where(frame["block"] < 2, 1.0)))
    assert result.univariate["p"].notna().all()
    assert list(result.multivariate["p"].notna()) == [True] * 4 + [False] * 8


@pytest.mark.parametrize(
    ("change", "options", "message"),
    [
        (lambda d: d.assign(subject=d["subject"] % 8 + 1), {}, "'group' is not the same.*subject 1, 2, 3.*reuse ids"),
        (lambda d: d.assign(group=d["group"].mask(d.index == 5)), {}, "'group' is not the same.*subject 1"),
        (lambda d: d.assign(old=d["subject"] > 3), {"between": ["group", "old"]}, "'group' = '1' with 'old' = 'False'"),
        (lambda d: d.assign(odd=d["block"] == 3), {"within": ["block", "odd"]}, "crossed.*'0' with 'odd' = 'True'"),
        (lambda d: d.query("block == 2"), {}, r"'block' has only one level with data \('block' = '2'\)"),
        (lambda d: d.query("group == 0"), {}, "'group' has only one level"),
        (lambda d: d.query("subject in [0, 8]"), {}, "needs at least 3, and has 2"),
        (lambda d: d.query("subject == 0"), {"between": []}, "needs at least 2, and has 1"),
        (lambda d: d.assign(value=d["value"].mask(d.index == 7, -np.inf)), {}, "'value' is infinite in row 7"),
        (lambda d: d.assign(value="slow"), {}, "'value' must hold numbers.*slow"),
        (lambda d: d.assign(value=pd.Timedelta(1, "s")), {}, "must hold real numbers"),
        (lambda d: d.assign(value=np.nan), {}, "No row has a value in 'value'"),
        (lambda d: d.iloc[:0], {}, "No row has a value"),
        (lambda d: d.assign(group=None), {}, "No subject has"),
        (lambda d: d.assign(subject=d["subject"].mask(d.index == 2)), {}, "names no subject in row 2"),
        (lambda d: pd.concat([d, d["block"]], axis=1), {}, "more than one column named 'block'"),
        (lambda d: d, {"within": ["block", "group"], "between": []}, "between-subject factor listed as within"),
        (lambda d: d, {"within": ["Block"]}, "no column 'Block'. Did you mean 'block'"),
        (lambda d: d, {"between": ["block"]}, "'block' is given twice"),
        (lambda d: d, {"aggregate": "mode"}, "Unknown aggregate 'mode'"),
    ],
)
def test_bad_input_is_refused_with_its_cause(frame, change, options, message):
    with pytest.raises(InputError, match=message):
        mixed(change(frame), **options)


def test_a_group_lost_to_empty_cells_is_refused(frame):
    with pytest.warns(DroppedSubjectsWarning), pytest.raises(InputError, match=r"in \('group' = '1'\) \(8 left out"):
        mixed(frame.query("group == 0 or block > 0"))


@pytest.mark.parametrize(("within", "message"), [("row", "'row' has 100,000 levels"), (["a", "b"], "100,000 cells")])
def test_too_many_cells_are_refused(within, message):
    rows = np.arange(100_000)
    frame = pd.DataFrame({"subject": rows, "row": rows, "a": rows % 100, "b": rows // 100, "value": 1.0})
    with pytest.raises(InputError, match=f"{message}.*the limit is 2,000"):
        anova(frame, "value", "subject", within)


def test_another_librarys_table_is_refused_with_advice_that_works():
    table = pa.table({"id": [1, 1, 2, 2, 3, 3], "block": [1, 2] * 3, "rt": [420, 400, 450, 420, 510, 470]})
    with pytest.raises(InputError, match=r"pyarrow\. Call \.to_pandas\(\)"):
        anova(table, "rt", "id", "block")
    assert anova(table.to_pandas(), "rt", "id", "block").n == 3
