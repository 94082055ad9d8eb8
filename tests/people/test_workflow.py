"""When the build asks for the public data. These are dry runs, which read and fetch nothing."""

import tomllib

from seqknow.people.studies import data_folders, public_studies
from seqknow.sources import ROOT
from tests.people.simulated import SHIPPED
from tests.workflow.project import SMALL, Project


def test_the_page_joins_the_main_site_only_when_every_file_is_at_hand(tmp_path):
    folders = data_folders(SHIPPED)
    files = []
    for name, study in public_studies(SHIPPED).items():
        files += [study.data.download.path(file, tmp_path / folders[name]) for file in study.data.download.checksums]
    for path in files[1:]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()

    jobs = Project(tmp_path).pending("--configfile", SMALL)
    assert "people_page" not in jobs and "people_recorded" in jobs
    assert [job for job in jobs if job.startswith("read ")] == []

    files[0].touch()
    jobs = Project(tmp_path).pending("--configfile", SMALL)
    assert {"people_page", "read stahl", "read barth3", "read nussenbaum"} <= jobs
    assert "people_recorded" not in jobs
    assert [job for job in jobs if job.startswith("trial_table barth")] == []


def test_a_wheel_carries_each_studys_config():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    carried = project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"]
    for config in SHIPPED.studies.values():
        assert carried[f"examples/{config}"] == f"seqknow/project/examples/{config}"
