import numpy as np
import pytest

from seqknow.analysis.generation.data_sets import guessers_avoid
from seqknow.analysis.generation.models import models_of, starts_seed
from seqknow.analysis.generation.stage import fit_generation, fit_guessing, measure_distances
from seqknow.errors import InputError
from seqknow.hmm.align import aligned
from seqknow.hmm.distance import distance
from seqknow.hmm.fit import fit_hmm
from seqknow.hmm.model import from_grammar
from tests.biased_people import Habits, biased_people
from tests.study.build import checked
from tests.study.samples import ARCS, QUICK, flag, stored, study, tables_of_study, written

MATERIAL = {"arcs": ARCS}


@pytest.mark.parametrize("cue", [True, False])
def test_fits_are_those_of_the_runs_written_out(cue, visser_grammar):
    config = study(material=MATERIAL, generation=QUICK | {"by": ["block"], "cue": cue})
    flagged = flag(written(p="AdbcAdaab BCdb", q="Bc.dbd"), config)  # with a repeat, which the grammar forbids
    tables = fit_generation(flagged, config.material, config.generation, 5)
    cues = ["A", "A", "B", None] if cue else None
    options = {"starts": 8, "tol": 1e-3, "select": "likelihood", "seed": starts_seed(5, (1,))}
    fit = fit_hmm(["DBC", "DAAB", "C", "DBD"], visser_grammar, cues=cues, **options)
    first = measure_distances(tables["fits"], stored(tables["models"]), config.material)["distances"].iloc[0]
    assert first[["block", "people", "runs", "symbols"]].tolist() == [1, 2, 4, 11]
    assert first.log_likelihood == fit.log_likelihood
    assert first.distance == pytest.approx(distance(visser_grammar, fit.model))
    expected = aligned(fit.model, from_grammar(visser_grammar))
    np.testing.assert_array_equal(models_of(tables["models"], visser_grammar)[1].transitions, expected.transitions)


def test_generation_without_a_usable_response_says_so():
    config = study(material=MATERIAL, generation=QUICK)
    with pytest.raises(InputError, match="whose response is one of the symbols"):
        fit_generation(flag(written(p="ADxyxy"), config), config.material, config.generation, 1)


def test_fits_to_much_guessing_lie_at_its_known_distance():
    config = study(material=MATERIAL, generation=QUICK)
    flagged = flag(written(p="Abcd" * 10_000), config)
    baseline = fit_guessing(flagged, config.material, config.generation, 1, confounds="keep")["baseline"]
    assert baseline.distance.tolist() == pytest.approx([np.log(3) - 0.6 * np.log(2)] * 2, abs=0.05)


@pytest.mark.parametrize(
    ("material", "avoid"),
    [
        (MATERIAL, ["repeats"]),
        ({"asrt": "2r1r3r4r"}, []),
        ({"random": "ABCD", "avoid": ["repeats", "reversals"]}, ["repeats"]),
    ],
)
def test_a_guesser_knows_at_most_that_symbols_never_repeat(material, avoid):
    config = study(material=material, generation={})
    assert guessers_avoid(config.material, config.generation) == avoid


def test_generation_in_files_of_its_own_has_no_cue_unless_asked():
    data = {"files": "a.csv", "generation": {"files": "b.csv"}}
    assert [study(data=data, generation=given).generation.cue for given in ({}, {"cue": True})] == [False, True]


def test_data_sets_of_one_size_have_guessers_with_their_own_habits():
    # The cycle's next symbol has the probability 1/3 for those who never repeat, and 1/6 for those who often do.
    material = {"cycle": "1234"}
    options = {"people": 10, "blocks": 1, "trials": 3, "generated": 200}
    avoiding = biased_people(material, 1, habits=Habits(0, 0, spread=0), **options)
    repeating = biased_people(material, 1, habits=Habits(1, 3, spread=0), **options)
    trials = avoiding.assign(late=avoiding.trial > 100)
    trials["response"] = avoiding.response.mask(trials.late, repeating.response)
    config = study(material=material, generation=QUICK | {"by": ["late"], "baseline": 5})
    tables = tables_of_study(trials, config, "baseline")
    assert tables["baseline"].groupby("set").distance.mean().tolist() == pytest.approx(np.log([3, 6]), abs=0.15)


@pytest.mark.parametrize(
    ("sections", "message"),
    [
        ({"generation": {"baseline": 1_000_000_000}}, "generation.baseline: .* 10000"),
        ({"generation": {"baseline": 10_000, "starts": 10_000}}, "generation: .* the limit is 10,000,000"),
        ({"generation": {"starts": 100_000, "by": ["subject"]}}, "generation: .* the limit is 10,000,000"),
        ({"material": {"random": "ABCDEF", "avoid": ["reversals"]}, "generation": {"starts": 100_000}}, "50,000,000"),
        ({"bootstrap": {"resamples": 100_000, "best": 300}}, "bootstrap: .* the limit is 10,000,000"),
        ({"comparison": {"states": [64], "starts": 100_000}}, "comparison: .* the limit is 10,000,000"),
        ({"comparison": {"states": [64], "iterations": 1_000_000}}, "comparison: .* the limit is 20,000,000,000"),
    ],
)
def test_work_past_a_limit_is_refused(sections, message):
    trials = written(**dict.fromkeys("pqrstuvw", "Adbc"))
    with pytest.raises(InputError, match=message):
        config = study(**{"material": MATERIAL, "generation": {}} | sections)
        checked(flag(trials, config), config)


def test_a_study_searches_quickly_unless_it_selects_by_bic_or_asks_for_every_start():
    material = {"second_order": "121323", "noise": 0.15}
    trials = biased_people(material, 1, people=10, blocks=1, trials=3, generated=200, knowledge=0.3)

    def finished_starts(**settings):
        config = study(material=material, generation={"starts": 32} | settings)
        return tables_of_study(trials, config, "fits")["fits"].finished_starts.item()

    assert [finished_starts(), finished_starts(select="bic"), finished_starts(search="exhaustive")] == [8, 32, 32]


def test_threads_change_no_fit_to_guessing():
    material = {"second_order": "121323", "noise": 0.15}
    config = study(material=material, generation={"starts": 32, "baseline": 4})
    flagged = flag(biased_people(material, 1, people=10, blocks=1, trials=3, generated=200), config)
    alone, shared = (fit_guessing(flagged, config.material, config.generation, 1, threads) for threads in (1, 2))
    assert shared["baseline"].equals(alone["baseline"])
