"""What one run of the study says about each of the paper's results."""

from math import hypot, nan

import numpy as np
import pandas as pd

from seqknow.design.settings import Design
from seqknow.material import Material
from seqknow.papers.claims import Finding, claim
from seqknow.papers.cleeremans1997.learning import PAPERS_MEASURE, PROBE, has_learned
from seqknow.papers.cleeremans1997.schedule import embedding_lengths, loops
from seqknow.papers.cleeremans1997.settings import FLAT, GROUPS, INCREMENTAL, PEOPLE, TAILS, Scoring
from seqknow.settings import ALPHA
from seqknow.stats.student import two_sided_p

SHORT = ["1", "2"]  # the lengths at which the paper finds an advantage, as the table of contrasts names them
PLOTTED = [1, 2, 3]  # the lengths at which the paper shows its networks

# The design


@claim("cd.design.trials")
def trials_per_person(design: Design) -> Finding:
    return Finding(design.blocks * design.trials)


@claim("cd.schedule.every")
def sessions_between_steps(material: Material, design: Design) -> Finding:
    schedule = loops(material, design, INCREMENTAL)
    sessions_before_each_step = np.flatnonzero(np.diff(schedule)) + 1
    if len(sessions_before_each_step) == 0:
        return Finding()
    return Finding(sessions_before_each_step[-1] / len(sessions_before_each_step))


@claim("cd.schedule.converge")
def conditions_meet_in_the_last_two_sessions(material: Material, design: Design) -> Finding:
    """In sessions 9 and 10, an embedding is equally likely to go on in both conditions. This is true only of the
    schedule as we read it. The paper prints a step every four sessions, which we read as two. It also gives 0.66 for
    Incremental and 0.666 for Flat, and we read both as 0.666.
    """
    flat = loops(material, design, FLAT)
    incremental = loops(material, design, INCREMENTAL)
    return Finding(holds=design.sessions == 10 and flat[-2:] == incremental[-2:])


@claim("cd.lengths.reversal")
def incremental_begins_with_more_short_embeddings(material: Material, design: Design) -> Finding:
    """We count the embeddings of each length that are expected in the first session. The Incremental condition must
    have more of lengths 1 and 2, and the Flat condition more of lengths 3 and 4.
    """
    first_session = embedding_lengths(material, design)["lengths"].query("session == 1")
    counts = first_session.pivot(index="embedding_length", columns="group", values="count")
    excess = counts[INCREMENTAL] - counts[FLAT]
    more_short_ones = (excess.loc[[1, 2]] > 0).all()
    fewer_long_ones = (excess.loc[[3, 4]] < 0).all()
    return Finding(holds=more_short_ones and fewer_long_ones)


# The networks


@claim("cd.srn.flat")
def srn_fails_after_flat_training(network_scores: pd.DataFrame, scoring: Scoring) -> Finding:
    """At the end of Flat training, the SRNs do not respond reliably more strongly to likely than to unlikely tails at
    any length from 1 to 3, by the paper's own measure. The paper goes further, and reports no difference at all. A
    difference in favour of unlikely tails is not learning, so it does not count against this row, but the page reports
    it. Most of the networks' settings are our choice.
    """
    learned = _learned(network_scores, scoring, "srn", FLAT).loc[PLOTTED]
    return Finding(holds=not learned[PAPERS_MEASURE].any(), second_holds=not learned[PROBE].any())


@claim("cd.srn.incremental")
def srn_learns_after_incremental_training(network_scores: pd.DataFrame, scoring: Scoring) -> Finding:
    """At the end of Incremental training, the SRNs respond more strongly to likely than to unlikely tails at length 1.
    By the paper's own measure, the 95% confidence interval of that advantage must lie above zero. Most of the networks'
    settings are our choice.
    """
    learned = _learned(network_scores, scoring, "srn", INCREMENTAL).loc[1]
    return Finding(holds=learned[PAPERS_MEASURE], second_holds=learned[PROBE])


@claim("cd.srn.incremental.l1")
def srn_advantage_in_percent(network_scores: pd.DataFrame) -> Finding:
    shortest = _by_length(network_scores, PAPERS_MEASURE, "srn", INCREMENTAL).loc[1]
    return Finding(100 * shortest["advantage"] / shortest["unlikely"])


@claim("cd.srn.regimen")
def srn_gains_from_incremental_training(network_scores: pd.DataFrame) -> Finding:
    """By the paper's own measure, the SRNs' advantage for likely tails at length 1 is larger after Incremental than
    after Flat training, at p < .05. This row and the two on what the SRN learns in each condition describe one
    contrast, so they are not three pieces of evidence.
    """
    by_papers_measure = _gain_from_incremental_training(network_scores, PAPERS_MEASURE)
    by_probe = _gain_from_incremental_training(network_scores, PROBE)
    return by_papers_measure._replace(second_holds=by_probe.holds)


@claim("cd.aarn.both")
def aarn_learns_in_both_conditions(network_scores: pd.DataFrame, scoring: Scoring) -> Finding:
    """In each condition, the AARNs end by responding more strongly to likely than to unlikely tails at length 1. By the
    paper's own measure, both 95% confidence intervals must lie above zero.
    """
    flat = _learned(network_scores, scoring, "aarn", FLAT).loc[1]
    incremental = _learned(network_scores, scoring, "aarn", INCREMENTAL).loc[1]
    in_both = flat & incremental
    return Finding(holds=in_both[PAPERS_MEASURE], second_holds=in_both[PROBE])


@claim("cd.aarn.weaker")
def aarn_learns_less_than_people(advantages: pd.DataFrame, scoring: Scoring) -> Finding:
    """We average the advantage of likely tails in Figure 4 over the last two sessions, the three lengths and both
    conditions. The AARNs' average must be smaller than the participants'. The figure scales each of the two by its own
    spread, so this says little about how much either has learned.
    """
    final = advantages[advantages["session"] > advantages["session"].max() - scoring.final_sessions]
    above_no_advantage = final["z"] - final["z_none"]
    means = above_no_advantage.groupby(final["source"]).mean()
    return Finding(holds=means["aarn"] < means[PEOPLE])


# The participants


@claim("cd.human.both")
def people_learn_in_both_conditions(final_advantages: pd.DataFrame) -> Finding:
    """In the last two sessions, the participants answer likely tails faster than unlikely ones at length 1. A one-sided
    t test must give p < .05 in each condition on its own. The paper judges this from a figure, so the test is ours.
    """
    return Finding(holds=all(_people_learn(final_advantages, group) for group in GROUPS))


@claim("cd.human.advantage.l1", "cd.human.advantage.l2")
def advantages_at_short_lengths(contrasts: pd.DataFrame) -> dict[str, Finding]:
    advantage = _contrasts(contrasts)["difference"]
    return {f"cd.human.advantage.l{length}": Finding(advantage[length]) for length in SHORT}


@claim("cd.human.condition")
def no_effect_of_condition(univariate: pd.DataFrame) -> Finding:
    """The two conditions do not differ significantly in their overall reaction time to tails."""
    return _none_significant(_terms(univariate).loc[["group"], "p"])


@claim("cd.human.session")
def no_effect_of_session(univariate: pd.DataFrame) -> Finding:
    """Sessions 9 and 10 do not differ significantly in the overall reaction time to tails."""
    return _none_significant(_terms(univariate).loc[["session"], "p"])


@claim("cd.human.tail")
def likely_tails_are_faster(univariate: pd.DataFrame, contrasts: pd.DataFrame) -> Finding:
    mean_advantage = _contrasts(contrasts)["difference"].mean()
    return _f_test(univariate, "tail", in_the_papers_direction=mean_advantage > 0)


@claim("cd.human.tail_x_length")
def advantage_shrinks_with_length(univariate: pd.DataFrame, contrasts: pd.DataFrame) -> Finding:
    advantage = _contrasts(contrasts)["difference"]
    shrinks = advantage[SHORT].mean() > advantage.drop(SHORT).mean()
    return _f_test(univariate, "embedding_length:tail", in_the_papers_direction=shrinks)


@claim("cd.human.tail.mse", "cd.human.tail_x_length.mse")
def error_mean_squares(univariate: pd.DataFrame) -> dict[str, Finding]:
    mse = _terms(univariate)["mse"]
    return {
        "cd.human.tail.mse": Finding(mse["tail"]),
        "cd.human.tail_x_length.mse": Finding(mse["embedding_length:tail"]),
    }


@claim("cd.human.contrast.l1")
def likely_tails_are_faster_at_length_1(contrasts: pd.DataFrame) -> Finding:
    """After one embedded token, likely tails are answered faster than unlikely ones, at two-sided p < .05."""
    return _significantly_faster(_contrasts(contrasts).loc["1"])


@claim("cd.human.contrast.l2")
def likely_tails_are_faster_at_length_2(contrasts: pd.DataFrame) -> Finding:
    """After two embedded tokens, likely tails are answered faster than unlikely ones, at two-sided p < .05."""
    return _significantly_faster(_contrasts(contrasts).loc["2"])


@claim("cd.human.contrast.l3plus")
def no_advantage_beyond_length_2(contrasts: pd.DataFrame) -> Finding:
    """Likely and unlikely tails do not differ significantly after three embedded tokens, nor after four."""
    return _none_significant(_contrasts(contrasts)["p"].drop(SHORT))


@claim("cd.human.equal")
def people_learn_equally_in_both_conditions(univariate: pd.DataFrame) -> Finding:
    """The advantage of likely tails does not differ significantly between the conditions, either overall (condition ×
    tail) or in how it changes with length (condition × length × tail). The paper reports neither test.
    """
    return _none_significant(_terms(univariate).loc[["group:tail", "group:embedding_length:tail"], "p"])


@claim("cd.conclusion")
def people_learn_what_the_srn_cannot(
    final_advantages: pd.DataFrame, network_scores: pd.DataFrame, scoring: Scoring
) -> Finding:
    """In the Flat condition, the participants answer likely tails faster at length 1 (one-sided p < .05), while the
    SRNs show no reliable advantage for likely tails at any length from 1 to 3, by the paper's own measure.
    """
    people_learn = _people_learn(final_advantages, FLAT)
    srn_fails = srn_fails_after_flat_training(network_scores, scoring)
    return Finding(holds=people_learn and srn_fails.holds, second_holds=people_learn and srn_fails.second_holds)


# Steps that several claims share


def _by_length(network_scores: pd.DataFrame, measure: str, architecture: str, group: str) -> pd.DataFrame:
    is_wanted = (
        (network_scores["measure"] == measure)
        & (network_scores["architecture"] == architecture)
        & (network_scores["group"] == group)
    )
    return network_scores[is_wanted].set_index("embedding_length")


def _learned(network_scores: pd.DataFrame, scoring: Scoring, architecture: str, group: str) -> pd.DataFrame:
    """Whether these networks have learned, with a row for each length and a column for each measure."""
    cell = network_scores[(network_scores["architecture"] == architecture) & (network_scores["group"] == group)]
    judged = cell.assign(learned=has_learned(cell, scoring.criterion))
    return judged.pivot(index="embedding_length", columns="measure", values="learned")


def _gain_from_incremental_training(network_scores: pd.DataFrame, measure: str) -> Finding:
    flat = _by_length(network_scores, measure, "srn", FLAT).loc[1]
    incremental = _by_length(network_scores, measure, "srn", INCREMENTAL).loc[1]
    gain = incremental["advantage"] - flat["advantage"]
    standard_error = hypot(flat["se"], incremental["se"])
    t = gain / standard_error if standard_error else nan
    df = min(flat["n"], incremental["n"]) - 1  # the fewest that Welch's test can have
    p = float(two_sided_p(t, df))
    return Finding(p=p, holds=t > 0 and p < ALPHA)


def _people_learn(final_advantages: pd.DataFrame, group: str) -> bool:
    """Whether the group's advantage at length 1 is above zero, by a one-sided t test. A group with no one fails it."""
    shortest = final_advantages[(final_advantages["group"] == group) & (final_advantages["embedding_length"] == 1)]
    t = shortest["advantage"] / shortest["se"]
    one_sided_p = two_sided_p(t, shortest["n"] - 1) / 2
    return bool(((t > 0) & (one_sided_p < ALPHA)).any())


def _terms(univariate: pd.DataFrame) -> pd.DataFrame:
    return univariate[univariate["analysis"] == TAILS].set_index("term")


def _contrasts(contrasts: pd.DataFrame) -> pd.DataFrame:
    """Unlikely less likely tails, by the length of the embedding."""
    return contrasts[contrasts["analysis"] == TAILS].set_index("level")


def _f_test(univariate: pd.DataFrame, term: str, in_the_papers_direction: bool) -> Finding:
    test = _terms(univariate).loc[term]
    return Finding(test["F"], p=test["p"], holds=in_the_papers_direction, df1=test["df1"], df2=test["df2"])


def _significantly_faster(contrast: pd.Series) -> Finding:
    return Finding(p=contrast["p"], holds=contrast["difference"] > 0 and contrast["p"] < ALPHA)


def _none_significant(p: pd.Series) -> Finding:
    """A test that could not be made does not count as one that found nothing."""
    return Finding(p=p.min(), holds=len(p) > 0 and (p >= ALPHA).all())
