import pytest

from seqknow.errors import InputError
from seqknow.papers.config import load_config

STUDY = "study:\n  data: {files: trials.csv}\n"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "changes.yaml").write_bytes(text.encode(encoding))
    return load_config([tmp_path / "changes.yaml"])[0]


def test_a_given_file_changes_only_what_it_names(tmp_path):
    config = load(tmp_path, "visser2007: {generation: {starts: 7}}")
    assert (config.visser2007.generation.starts, config.visser2007.generation.floor) == (7, 0.002)


def test_a_paper_takes_every_start_to_its_end_under_either_rule(tmp_path):
    config = load(tmp_path, "visser2007: {generation: {select: likelihood}}")
    assert not config.visser2007.generation.searches_quickly


def test_a_study_stands_alone_and_finds_its_files_beside_it(tmp_path):
    (tmp_path / "lab").mkdir()
    (tmp_path / "lab" / "mine.yaml").write_text(STUDY)
    config, folder = load_config([tmp_path / "lab" / "mine.yaml"])
    assert (list(config.studies), str(folder)) == (["study"], "lab")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_symbols_stay_as_typed(tmp_path, encoding):
    config = load(tmp_path, STUDY + "  title: Größe\r\n  material: {cycle: 0123}", encoding)
    assert (config.study.title, config.study.material.cycle) == ("Größe", ["0", "1", "2", "3"])
    assert load(tmp_path, STUDY + "  material: {random: [yes, no, 1:2]}").study.material.random == ["yes", "no", "1:2"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("replicatons: 3", "Did you mean 'replications'"),
        ("visser2007: {generation: {strats: 3}}", "visser2007.generation: unknown key 'strats'"),
        ("visser2007: {generation: {floor: 2}}", "visser2007.generation.floor: .* less than"),
        ("visser2007: {design: {keys: [1, 2]}}", "needs 4 different keys"),
        ("cleeremans1997: {design: {groups: {Flat: {size: 0}}}}", "groups.Flat.size"),
        ("visser2007: {participants: {drift_shown: 1}}", "a trial might never end"),
        ("visser2007: null", "both papers, or one `study`"),
        ("seed: 1\nseed: 2", "line 2: 'seed' is given twice"),
        ("seed: 1\n\treplications: 2", "line 2"),
        ("seed: !!python/object/apply:os.getpid []", "line 1"),
        ("", "has none"),
    ],
)
def test_a_fault_is_named_with_its_place(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        load(tmp_path, text)
