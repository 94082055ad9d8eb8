from seqknow.jobs.publishing.site import without_file_names


def test_the_settings_on_a_site_name_no_data_file():
    settings = {"data": {"files": ["data/ann.csv"], "generation": {"files": ["/home/ann/*.csv"]}}, "keys": ["z", "/"]}
    assert without_file_names(settings) == {
        "data": {"files": "not shown", "generation": {"files": "not shown"}},
        "keys": ["z", "/"],
    }


def test_they_give_no_address_of_a_download():
    settings = {"data": {"download": {"url": "http://127.0.0.1/ann.csv?token=secret"}}}
    assert without_file_names(settings) == {"data": {"download": "not shown"}}
