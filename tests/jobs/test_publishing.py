from seqknow.jobs.publishing.site import without_file_names, without_idle_keys


def test_the_settings_on_a_site_name_no_data_file():
    settings = {"data": {"files": ["data/ann.csv"], "generation": {"files": ["/home/ann/*.csv"]}}, "keys": ["z", "/"]}
    assert without_file_names(settings) == {
        "data": {"files": "not shown", "generation": {"files": "not shown"}},
        "keys": ["z", "/"],
    }


def test_they_give_no_address_of_a_download():
    settings = {"data": {"download": {"url": "http://127.0.0.1/ann.csv?token=secret"}}}
    assert without_file_names(settings) == {"data": {"download": "not shown"}}


def test_only_a_study_with_data_files_says_whether_they_are_simulated():
    with_files = {"data": {"files": ["a.csv"]}, "simulated": False}
    settings = {"seed": 1, "paper": {"data": None, "simulated": False}, "study": with_files}
    assert without_idle_keys(settings) == {"seed": 1, "paper": {"data": None}, "study": with_files}
