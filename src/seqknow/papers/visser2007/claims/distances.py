"""The results on the distance from the grammar: beside guessing, beside the interviews, and beside RT."""

import pandas as pd

from seqknow.papers.claims import Finding, claim
from seqknow.papers.visser2007.claims.outcomes import (
    Findings,
    all_hold,
    is_above,
    is_below,
    is_not_significant,
    is_significant,
    r_finding,
)
from seqknow.papers.visser2007.criteria import VisserCriteria
from seqknow.papers.visser2007.keyed_rows import Row, Rows, f_tests, rows_by


@claim("visser.distance.baseline")
def distance_of_guessing(baseline: pd.DataFrame) -> Finding:
    return Finding(baseline["distance"].astype(float).median())


@claim("visser.distance.random_blocks")
def random_blocks_beat_guessing(blocks: pd.DataFrame, baseline: pd.DataFrame) -> Finding:
    """The claim holds if the distance in every random block is lower than the distance of guessing. The value is the
    number of random blocks in which it is lower.
    """
    guessing = distance_of_guessing(baseline).value
    beat_guessing = [is_below(distance, guessing) for distance in blocks["distance"][~blocks["grammatical"]]]
    return Finding(beat_guessing.count(1), holds=all_hold(*beat_guessing))


@claim("visser.interview.distance")
def distance_of_the_reports(interview: pd.DataFrame) -> Finding:
    return Finding(interview["distance"].iloc[0])


@claim("visser.interview.worse_than_generation")
def reports_are_worse_than_generation(
    interview: pd.DataFrame, blocks: pd.DataFrame, baseline: pd.DataFrame, criteria: VisserCriteria
) -> Finding:
    """The claim holds if the model of the verbal reports is further from the grammar than the model of every block, and
    lies within {near_baseline:g} of the distance of guessing. A fit to so few symbols is noisy, so it seldom lands in
    so narrow a range.
    """
    reports = distance_of_the_reports(interview).value
    guessing = distance_of_guessing(baseline).value
    worse_than_every_block = is_above(reports, blocks["distance"].max())
    near_guessing = is_below(abs(reports - guessing), criteria.near_baseline)
    return Finding(holds=all_hold(worse_than_every_block, near_guessing))


@claim("visser.discussion.verbal_chance")
def reports_are_at_chance(interview: pd.DataFrame, baseline: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The claim holds unless the model of the verbal reports is nearer to the grammar than guessing is, by more than
    {near_baseline:g}.
    """
    reports = distance_of_the_reports(interview).value
    guessing = distance_of_guessing(baseline).value
    return Finding(holds=is_above(reports, guessing - criteria.near_baseline))


@claim("visser.distance.r.*", "visser.distance.trend.*")
def correlations_over_blocks(trends: pd.DataFrame) -> Findings:
    """The correlations of the distance with a block's mean RT, and with its number."""
    on_rt = _regressions(trends, on="rt")
    on_block = _regressions(trends, on="block")
    found = {}
    for name in ("all", "grammatical", "sessions12", "sessions34"):
        line = on_rt[name]
        found[f"visser.distance.r.{name}"] = r_finding(line["r"], line["p"], line["n"])
    for name in ("session3", "session4"):
        line = on_block[name]
        found[f"visser.distance.trend.{name}"] = r_finding(line["r"], line["p"], line["n"])
    return found


@claim("visser.distance.like_rt")
def distance_has_the_pattern_of_rt(blocks: pd.DataFrame, trends: pd.DataFrame) -> Finding:
    """RT falls over the grammatical blocks and rises in every random block. The claim holds if the distance does the
    same: it falls significantly over the grammatical blocks, and it is higher in each random block than in the block
    before. The value is the number of random blocks in which it is higher.
    """
    falls = _falls_significantly(_regressions(trends, on="block")["grammatical"])
    by_block = rows_by(blocks, "block")
    random_blocks = blocks["block"][~blocks["grammatical"]]
    rises = [is_above(by_block[block]["distance"], by_block[block - 1]["distance"]) for block in random_blocks]
    return Finding(rises.count(1), holds=all_hold(falls, all_hold(*rises)))


@claim("visser.ngram.reverse")
def correlation_is_high_early_and_low_late(trends: pd.DataFrame) -> Finding:
    """The claim holds if RT and distance correlate positively and significantly over the grammatical blocks of Sessions
    1 and 2, and the correlation over those of Sessions 3 and 4 is lower.
    """
    on_rt = _regressions(trends, on="rt")
    early = on_rt["sessions12"]
    late = on_rt["sessions34"]
    high_early = all_hold(is_above(early["r"], 0), is_significant(early["p"]))
    lower_late = is_below(late["r"], early["r"])
    return Finding(holds=all_hold(high_early, lower_late))


@claim("visser.discussion.within_weaker")
def correlation_is_weaker_within_sessions(trends: pd.DataFrame) -> Finding:
    """The claim holds if RT and distance correlate positively and significantly over all grammatical blocks, and the
    correlation is lower within each of the four sessions. The value is the number of sessions in which it is lower.
    Both measures vary less within a session, which by itself lowers a correlation.
    """
    on_rt = _regressions(trends, on="rt")
    overall = on_rt["grammatical"]
    correspond_overall = all_hold(is_above(overall["r"], 0), is_significant(overall["p"]))
    weaker = [is_below(on_rt[f"session{session}"]["r"], overall["r"]) for session in (1, 2, 3, 4)]
    return Finding(weaker.count(1), holds=all_hold(correspond_overall, *weaker))


@claim("visser.discussion.gen_continues")
def generation_improves_after_rt_levels_off(trends: pd.DataFrame, multivariate: pd.DataFrame) -> Finding:
    """The claim holds if the distance falls significantly over the grammatical blocks of Sessions 3 and 4, while the
    paper's test finds no significant change in RT over the same blocks.
    """
    generation_improves = _falls_significantly(_regressions(trends, on="block")["sessions34"])
    rt_is_level = is_not_significant(f_tests(multivariate)["sessions34", "block"]["p"])
    return Finding(holds=all_hold(generation_improves, rt_is_level))


@claim("visser.discussion.gen_within")
def only_generation_improves_within_sessions(trends: pd.DataFrame, multivariate: pd.DataFrame) -> Finding:
    """The claim holds if the distance slopes downwards, significantly or not, within each of Sessions 2, 3 and 4. The
    paper's two tests of RT, within Session 2 and over Sessions 3 and 4, must also find no significant change.
    """
    on_block = _regressions(trends, on="block")
    generation_improves = [is_below(on_block[f"session{session}"]["r"], 0) for session in (2, 3, 4)]
    tests = f_tests(multivariate)
    rt_is_level = [is_not_significant(tests[sessions, "block"]["p"]) for sessions in ("session2", "sessions34")]
    return Finding(holds=all_hold(*generation_improves, *rt_is_level))


def _regressions(trends: pd.DataFrame, on: str) -> Rows:
    """The regressions of distance on `rt` or on `block`, by the name of the blocks that they take."""
    return rows_by(trends, "blocks", on=on)


def _falls_significantly(line: Row) -> float:
    return all_hold(is_below(line["r"], 0), is_significant(line["p"]))
