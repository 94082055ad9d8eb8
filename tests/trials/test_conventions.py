import pandas as pd
import pytest

from seqknow.errors import InputError
from seqknow.trials.read import read_trials


@pytest.fixture
def read(tmp_path):
    def read(settings=None, **columns):
        pd.DataFrame({"subject": 1} | columns).to_csv(tmp_path / "a.csv", index=False)
        trials = read_trials(tmp_path / "a.csv", **(settings or {}))
        return {name: [None if pd.isna(value) else value for value in trials[name]] for name in trials}

    return read


def test_lists_give_their_first_press(read):
    keys = ["['x', 'm']", '["n","c"]', "[]", "[',']", "x", "[3, 1]"]
    trials = read(response=keys, rt=["[400, 900]", "[410,420]", "[]", "[np.float64(430.5)]", "440", "[450, 460]"])
    assert trials["response"] == ["x", "n", None, ",", "x", "3"]
    assert trials["rt"] == [400, 410, None, 430.5, 440, 450]


def test_a_place_in_a_grid_is_not_a_list_of_presses(read):
    trials = read(stimulus=["[0,1]", "[0,2]"], response=["[0,1]", "[0,1]"], rt=[400, 410])
    assert trials["correct"] == [True, False]


@pytest.mark.parametrize(
    ("rt_of_the_space", "response"), [(405, "space"), (None, None), (0, None), (2000, None)], ids=str
)
def test_a_space_is_the_space_bar_only_if_it_is_timed_like_a_key(rt_of_the_space, response, read):
    assert read(response=["j", " ", "k"], rt=[400, rt_of_the_space, 410])["response"] == ["j", response, "k"]


def test_a_space_among_padded_cells_is_empty(read):
    assert read(response=[" j", " ", " k"], rt=[400, 405, 410])["response"] == ["j", None, "k"]


def test_the_space_bar_as_the_key_to_press(read):
    trials = read({"columns": {"expected": "key"}}, response=[" ", " ", "j"], key=[" ", " ", " "], rt=[400, 405, 410])
    assert trials["correct"] == [True, True, False]


def test_false_beside_true_is_an_answer(read):
    assert read(response=["true", "false"])["response"] == ["true", "false"]


def test_na_among_syllables(read):
    syllables = ["BA", "NA", "KA"]
    with pytest.raises(InputError, match=r"row 3, column 'stimulus': 'NA' could be a symbol.*`not_missing: \[NA\]`"):
        read(stimulus=syllables)
    assert read({"not_missing": ["NA"]}, stimulus=syllables)["stimulus"] == syllables
    assert read({"missing": ["NA"]}, stimulus=syllables)["stimulus"] == ["BA", None, "KA"]
    assert read(stimulus=["A", "NA", "B"])["stimulus"] == ["A", None, "B"]


def test_one_column_spread_over_several(read):
    assert read({"columns": {"rt": ["a", "b"]}}, a=[400, None, None], b=[None, 410, None])["rt"] == [400, 410, None]
    with pytest.raises(InputError, match="row 3: the columns a, b give different values for `rt`"):
        read({"columns": {"rt": ["a", "b"]}}, a=[400, 405], b=[None, 410])


def test_blocks_of_two_loops_are_kept_apart(read):
    settings = {"columns": {"block": ["a", "b"]}}
    assert read(settings, a=[1, 2, None], b=[None, None, 3])["block"] == [1, 2, 3]
    assert read(settings, a=[0, 1, None], b=[None, None, 0])["block"] == ["a/0", "a/1", "b/0"]
    with pytest.raises(InputError, match="row 3 has no block"):
        read(settings, a=[1, 1], b=[1, None])


@pytest.mark.parametrize(("unit", "value"), [("us", 1e6), ("log10_ms", 3), ("ln_ms", 6.907755279)])
def test_other_units(unit, value, read):
    assert read({"rt_unit": unit}, rt=[value])["rt"] == pytest.approx([1000])


def test_generation_without_a_block_keeps_its_place(read):
    tasks = ["rt", "generation", "rt", "generation"]
    trials = read(task=tasks, block=[1, None, 2, None], trial=[1, 1, 1, 1], response=list("ABCD"))
    assert trials["response"] == list("ABCD")
    assert trials["block"] == [1, None, 2, None]


def test_a_second_person_in_the_same_file_is_not_a_duplicate(read):
    with pytest.raises(InputError, match="did the same trials twice"):
        read({"duplicates": "last"}, trial=[*range(12), *range(12)], rt=range(400, 424))
