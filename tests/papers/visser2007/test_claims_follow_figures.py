"""Each "holds" on the paper's page, against what can be read off the figure or the table beside it.

Nothing here uses a claim's code. The values come from the lines and arrows that were drawn, and the tables as shown.
"""

import re

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from seqknow.analysis.generation.models import models_table
from seqknow.hmm.model import HMM, from_grammar
from seqknow.papers.visser2007.blocks import relate_blocks
from seqknow.papers.visser2007.ngrams import compare_sessions
from tests.hmm.material import VISSER, learner

BLOCK = np.arange(1, 25)
RANDOM = [6, 12, 18, 24]
IS_RANDOM = np.isin(BLOCK, RANDOM)
GRAMMATICAL = BLOCK[~IS_RANDOM]


def said(page):
    """Each claim's function, with everything that the page says about whether it holds."""
    outcomes = {}
    for words, function in re.findall(r"\[(holds|does not hold)\]\(source:[\w.]+\.(\w+)\)", str(page.sections)):
        outcomes.setdefault(function, set()).add(words == "holds")
    return outcomes


def line(ax, label):
    (drawn,) = [drawn for drawn in ax.lines if drawn.get_label() == label]
    return pd.Series(np.asarray(drawn.get_ydata(), float), np.round(np.asarray(drawn.get_xdata(), float)).astype(int))


def significant(page, table, form="Multivariate"):
    """Of each row of an ANOVA table, by its analysis and effect. The columns are those of `show_anova_table`."""
    frame = page.shown_tables[table]
    analysis = frame[0].where(~frame[0].str.contains(r"^$|\*N\*")).ffill()
    p = frame[{"Multivariate": 5, "Univariate": 9}[form]].str.extract(r"(\.\d+)")[0].astype(float)
    return dict(zip(zip(analysis, frame[1], strict=True), p < 0.05, strict=True))


def from_the_anova_tables(page):
    multivariate = {}
    univariate = {}
    for table in ("learning", "between", "sessions"):
        for tests, form in [(multivariate, "Multivariate"), (univariate, "Univariate")]:
            tests |= significant(page, table, form)
    reported = [test for test in multivariate if not test[0].startswith("Session") or test[1] == "Block"]
    assert len(reported) == 13
    everyone = significant(page, "everyone")
    return {
        "univariate_tests_agree": sum(multivariate[test] != univariate[test] for test in reported) <= 1,
        "dropping_a_participant_changes_no_test": all(
            multivariate[test] == everyone[test] for test in reported if test[0] != "Exp. 2"
        ),
    }


def from_figure_3(page):
    falls = []
    for experiment in ("Experiment 1", "Experiment 2"):
        rt = line(page.figures["fig3"].axes[0], experiment)
        falls.append(rt[23] < 0.9 * rt[1] and rt[6] - rt[24] < (rt[1] - rt[23]) / 2)
    return {"rt_falls_in_grammatical_blocks_only": all(falls)}


def from_figure_4(page):
    early, late = (pd.DataFrame(page.arrows[ax]) for ax in page.figures["fig4"].axes)
    solid = pd.merge(early[early.legal], late[late.legal], on=["source", "target"])
    thicker = (solid.probability_y > solid.probability_x).sum()
    dashed_early = early.probability[~early.legal]
    dashed_late = late.probability[~late.legal]
    fewer_and_thinner = len(dashed_late) < len(dashed_early) and dashed_late.mean() < dashed_early.mean()
    return {"transitions_move_towards_the_grammar": thicker > 5 and fewer_and_thinner}


def from_figure_5(page):
    distance = line(page.figures["fig5"].axes[0], "Grammatical block")
    guessing = line(page.figures["fig5"].axes[0], "Guessing").iloc[0]
    rt = line(page.figures["fig3"].axes[0], "Experiment 2")
    reports = float(re.search(r"lies at a distance of ([\d.]+)", page.sections["interviews"])[1])
    rt_changes = significant(page, "sessions")

    def with_rt(blocks):
        return stats.pearsonr(rt[blocks], distance[blocks])

    def falls(blocks):
        slope = stats.linregress(blocks, distance[blocks])
        return slope.slope < 0 and slope.pvalue < 0.05

    sessions = GRAMMATICAL.reshape(4, 5)
    early, late = GRAMMATICAL.reshape(2, 10)
    overall = with_rt(GRAMMATICAL)
    return {
        "random_blocks_beat_guessing": (distance[RANDOM] < guessing).all(),
        "distance_has_the_pattern_of_rt": falls(GRAMMATICAL) and (distance.diff()[RANDOM] > 0).all(),
        "reports_are_at_chance": reports > guessing - 0.1,
        "reports_are_worse_than_generation": reports > distance.max() and abs(reports - guessing) < 0.1,
        "correlation_is_high_early_and_low_late": (
            with_rt(early).statistic > max(with_rt(late).statistic, 0) and with_rt(early).pvalue < 0.05
        ),
        "correlation_is_weaker_within_sessions": (
            overall.pvalue < 0.05 and overall.statistic > max(0, *(with_rt(blocks).statistic for blocks in sessions))
        ),
        "generation_improves_after_rt_levels_off": falls(late) and not rt_changes["Sessions 3–4", "Block"],
        "only_generation_improves_within_sessions": (
            all(np.polyfit(blocks, distance[blocks], 1)[0] < 0 for blocks in sessions[1:])
            and not rt_changes["Session 2", "Block"]
            and not rt_changes["Sessions 3–4", "Block"]
        ),
    }


def from_the_bics(page):
    (ax,) = page.figures["bics"].axes
    return {"hmms_fit_better_than_chains": (line(ax, "HMM") < line(ax, "First-order chain")).all()}


def from_table_1(page):
    table = page.shown_tables["table1"].set_index("quad")
    with_dad = table.filter(like="DAD", axis=0)[["rt", "trans", "gen"]] - table.loc["ABCD", ["rt", "trans", "gen"]]

    def exceptions(column):
        return (table.nsmallest(5, column).rt < 300).sum() + (table.nlargest(5, column).rt > 300).sum()

    return {
        "dad_is_known_better_than_abcd": (with_dad * [-1, 1, 1] > 0).all(axis=None),
        "least_probable_are_slow": table.rt.head(5).min() > 300,
        "most_probable_are_fast": table.rt.tail(5).max() < 300,
        "generated_probabilities_do_not_sort_rts": exceptions("gen") > exceptions("trans"),
    }


def from_figure_6(page):
    solid = [line(ax, "HMM transition probability") for ax in page.figures["fig6"].axes]
    dashed = [line(ax, "Generated probability") for ax in page.figures["fig6"].axes]
    ends = [(solid[panel][4], dashed[panel][4]) for panel in (0, 1)]
    return {
        "transitions_predict_quadruples_better": (solid[2] < dashed[2].clip(upper=0)).all(),
        "both_predict_short_ngrams_alike": all(max(pair) < 0 and np.ptp(pair) < 0.2 for pair in ends),
        "correlation_grows_with_training": all(curve[4] < min(curve[1], 0) for curve in solid),
    }


def seen(page):
    outcomes = {}
    for read in (
        from_the_anova_tables,
        from_figure_3,
        from_figure_4,
        from_figure_5,
        from_the_bics,
        from_table_1,
        from_figure_6,
    ):
        outcomes |= read(page)
    return {function: {bool(holds)} for function, holds in outcomes.items()}


@pytest.fixture(scope="module")
def made_up(single_run, paper, printed):
    """A run in which every claim holds, but for the `changes` to the values that are named here."""

    def run(**changes):
        wobble = 0.012 * np.cos(2.5 * BLOCK)
        values = {
            "rt": np.where(IS_RANDOM, 400, np.maximum(400 - 9 * BLOCK, 290) + BLOCK % 2),
            "distance": 0.62 - 0.01 * BLOCK + wobble + 0.06 * IS_RANDOM,
            "late_model": learner(VISSER, 0.5),
            "hmm_bic": 1900,
            "reports": 0.7,
            "table1": printed["published_table1"],
            "r_trans": lambda table: -0.2 * table.session,
            "r_gen": lambda table: np.where(table.length == 4, -0.05, -0.7),
            "multivariate_p": 0.5,
        } | changes
        curves = single_run["curves"].copy()
        is_rt = curves.curve == "rt"
        curves.loc[is_rt, "mean"] = values["rt"][curves.block[is_rt].astype(int) - 1]
        models = dict.fromkeys(BLOCK.tolist(), learner(VISSER, 0.05)) | {23: values["late_model"]}
        tables = single_run | {
            "curves": curves,
            "models": models_table(models, VISSER),
            "distances": single_run["distances"].assign(
                distance=values["distance"], bic=values["hmm_bic"], markov_bic=2000
            ),
            "baseline": single_run["baseline"].assign(distance=0.72),
            "interview": single_run["interview"].assign(distance=values["reports"]),
            "correlations": single_run["correlations"].assign(r_trans=values["r_trans"], r_gen=values["r_gen"]),
            "multivariate": single_run["multivariate"].assign(p=values["multivariate_p"]),
            "univariate": single_run["univariate"].assign(p=0.5),
        }
        tables |= relate_blocks(curves, tables["distances"], tables["models"], paper.design, paper.generation, 0.1)
        tables |= compare_sessions(tables["ngrams"], tables["correlations"])
        return tables | {"table1": values["table1"]}

    return run


def test_in_a_simulated_run(shown_page):
    assert said(shown_page) == seen(shown_page)


def test_where_every_claim_holds(page_of, made_up):
    page = page_of(made_up())
    assert said(page) == seen(page)
    assert [function for function, holds in said(page).items() if holds != {True}] == []


def test_where_no_claim_holds(page_of, made_up, printed):
    table = printed["published_table1"]
    page = page_of(
        made_up(
            rt=400 + BLOCK % 2,
            distance=0.6 + 0.01 * BLOCK,
            late_model=learner(VISSER, 0),
            hmm_bic=2100,
            reports=0.3,
            table1=table.assign(rt=600 - table.rt),
            r_trans=lambda table: 0.6 - 0.1 * table.session,  # they fall and are the lower, but predict the wrong way
            r_gen=0.6,
            multivariate_p=lambda table: np.where(table.analysis.str.endswith("_all"), 0.5, 0.01),
        )
    )
    assert said(page) == seen(page)
    assert [function for function, holds in said(page).items() if holds != {False}] == []


def test_where_an_average_would_pass_and_the_figure_does_not(page_of, made_up, printed):
    # The distance falls in three random blocks, and leaps in the fourth. In Session 1 it follows RT exactly.
    distance = 0.62 - 0.01 * BLOCK + 0.03 * np.cos(2.5 * BLOCK) * (BLOCK > 6)
    distance[IS_RANDOM] = distance[np.flatnonzero(IS_RANDOM) - 1] + [-0.01, -0.01, -0.01, 0.36]
    # Three of the grammar's ten transitions become certain, and the others a little weaker.
    transitions = learner(VISSER, 0.04).transitions
    true = from_grammar(VISSER)
    certain = np.flatnonzero(true.transitions.max(axis=1) == 1)[:3]
    transitions[certain] = true.transitions[certain]
    table = printed["published_table1"]
    page = page_of(
        made_up(
            distance=distance,
            late_model=HMM(true.symbols, true.initial, transitions, true.emissions),
            hmm_bic=np.where(BLOCK == 1, 2001, 1900),
            table1=table.assign(rt=table.rt.mask(table.index == 0, 299), gen=table.trans),
            r_gen=lambda table: np.where((table.length == 4) & (table.session == 1), -0.25, -0.05),
        )
    )
    assert said(page) == seen(page)
    must_fail = [
        "distance_has_the_pattern_of_rt",
        "random_blocks_beat_guessing",
        "correlation_is_weaker_within_sessions",
        "transitions_move_towards_the_grammar",
        "hmms_fit_better_than_chains",
        "least_probable_are_slow",
        "generated_probabilities_do_not_sort_rts",
        "transitions_predict_quadruples_better",
        "both_predict_short_ngrams_alike",
    ]
    assert [function for function in must_fail if said(page)[function] != {False}] == []
