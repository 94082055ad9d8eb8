from seqknow.jobs.publishing.site import without_private_paths


def test_the_settings_on_a_site_name_no_folder_outside_the_study():
    files = ["data/*.csv", "/home/ann/a.csv", "~/lab/b.csv", "../ann/c.csv"]
    settings = {"data": {"files": files, "generation": {"files": files[1:2]}}, "keys": ["z", "/"]}
    assert without_private_paths(settings) == {
        "data": {
            "files": ["data/*.csv", ".../a.csv", ".../b.csv", ".../c.csv"],
            "generation": {"files": [".../a.csv"]},
        },
        "keys": ["z", "/"],
    }
