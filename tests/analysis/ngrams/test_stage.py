import numpy as np
import pytest

from seqknow.analysis.generation.models import models_of, models_table
from seqknow.analysis.ngrams.stage import correlate_ngrams
from seqknow.design.stimuli import grammar_of
from seqknow.hmm.model import from_grammar
from tests.study.samples import ARCS, flag, simulated, study

MATERIAL = {"arcs": ARCS}
RULES = [{"rule": "first_trials"}, {"rule": "errors"}, {"rule": "sd", "limit": 2}]


@pytest.fixture(scope="module")
def flagged():
    return flag(simulated(), study(material=MATERIAL, exclude=RULES))


def test_ngram_correlations(flagged):
    config = study(
        material=MATERIAL, generation={"by": ["group"]}, ngrams={"lengths": [2], "by": ["group"], "omit": ["AB"]}
    )
    grammar = grammar_of(config.material)
    models = models_table(dict.fromkeys([1, 2], from_grammar(grammar)), grammar)
    np.testing.assert_array_equal(models_of(models, grammar)[2].transitions, from_grammar(grammar).transitions)
    tables = correlate_ngrams(flagged, models, config.material, config.generation, config.ngrams)

    old = flagged[flagged.group == "old"]
    seen = old.stimulus.astype(str).where(old.task == "rt", old.response.astype(str))
    old = old.assign(ngram=seen.groupby([old.subject, old.block, old.run]).shift() + seen).dropna(subset="ngram")
    found = tables["ngrams"].query("group == 'old'").set_index("ngram")
    rt = old[old.excluded.isna() & (old.task == "rt")].groupby("ngram").rt.mean()
    made = old[old.task == "generation"].ngram
    gen = made.groupby(made.str[0]).value_counts(normalize=True).droplevel(0)
    assert found.rt.to_dict() == pytest.approx(rt.to_dict())
    assert found.gen.to_dict() == pytest.approx(gen.reindex(found.index, fill_value=0).to_dict())
    assert found.trans["DA"] == pytest.approx(0.5)  # the grammar's own odds, out of node 1
    test = tables["correlations"].query("group == 'old' and denominator == 'continued'").iloc[0]
    assert test.r_gen == pytest.approx(found.drop("AB").rt.corr(found.gen))
