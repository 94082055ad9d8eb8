import csv

import pandas as pd

from seqknow.tables import ROWS_AT_ONCE, load_table, stacked, unstacked_tables, write_table


def test_csv_keeps_full_precision_and_no_text_is_a_formula(tmp_path):
    labels = ["=1+1", "@x", "-0.5", "-a", "<b>", None]
    table = pd.DataFrame({"=name": pd.Categorical(labels), "value": [-1 / 3] * 6})
    write_table(table, tmp_path / "t.csv")
    with (tmp_path / "t.csv").open() as file:
        names, values = zip(*csv.reader(file), strict=True)
    assert names == ("'=name", "'=1+1", "'@x", "-0.5", "'-a", "<b>", "")
    assert float(values[1]) == -1 / 3
    write_table(table, tmp_path / "t.parquet")
    pd.testing.assert_frame_equal(load_table(tmp_path / "t.parquet"), table)
    pd.testing.assert_frame_equal(load_table(tmp_path / "t.parquet", ["value"]), table[["value"]])


def test_stored_text_comes_back_as_text_and_can_be_changed(tmp_path):
    table = pd.DataFrame({"name": ["a", None], "value": [1.0, 2.0]})
    write_table(table, tmp_path / "t.parquet")
    loaded = load_table(tmp_path / "t.parquet")
    pd.testing.assert_frame_equal(loaded, table)
    loaded.loc[0, "value"] = 3
    assert loaded["value"].tolist() == [3, 2]


def test_a_long_csv_has_every_row_once(tmp_path):
    table = pd.DataFrame({"row": range(2 * ROWS_AT_ONCE + 1)})
    write_table(table, tmp_path / "t.csv")
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "t.csv"), table)


def test_stacked_rows_say_where_they_came_from():
    table = stacked({"a": pd.DataFrame({"x": [1, 2]}), "b": pd.DataFrame(), "c": pd.DataFrame({"x": [3]})}, "key")
    assert table.to_dict("list") == {"key": ["a", "a", "c"], "x": [1, 2, 3]}


def test_a_replication_without_rows_in_one_table_gets_that_table_empty():
    tables = {"a": pd.DataFrame({"run": [1, 2, 2], "x": [5, 6, 7]}), "b": pd.DataFrame({"run": [2], "y": [8]})}
    found = unstacked_tables(tables, "run")
    assert {name: table.to_dict("list") for name, table in found[1].items()} == {"a": {"x": [5]}, "b": {"y": []}}
    assert {name: table.to_dict("list") for name, table in found[2].items()} == {"a": {"x": [6, 7]}, "b": {"y": [8]}}
