"""The results on the distance from the grammar: beside guessing, beside the interviews, and beside RT."""

import numpy as np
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
    """Every random block's distance is below the guessing baseline."""
    guessing = distance_of_guessing(baseline).value
    beat_guessing = [is_below(distance, guessing) for distance in blocks["distance"][~blocks["grammatical"]]]
    return Finding(holds=all_hold(*beat_guessing))


@claim("visser.interview.distance")
def distance_of_the_reports(interview: pd.DataFrame) -> Finding:
    return Finding(interview["distance"].iloc[0])


@claim("visser.interview.worse_than_generation")
def reports_are_worse_than_generation(
    interview: pd.DataFrame, blocks: pd.DataFrame, baseline: pd.DataFrame, criteria: VisserCriteria
) -> Finding:
    """The reports' distance is above that of every block, and within {near_baseline:g} of the guessing baseline."""
    reports = distance_of_the_reports(interview).value
    guessing = distance_of_guessing(baseline).value
    worse_than_every_block = is_above(reports, blocks["distance"].max())
    near_guessing = is_below(abs(reports - guessing), criteria.near_baseline)
    return Finding(holds=all_hold(worse_than_every_block, near_guessing))


@claim("visser.discussion.verbal_chance")
def reports_are_at_chance(interview: pd.DataFrame, baseline: pd.DataFrame, criteria: VisserCriteria) -> Finding:
    """The reports' distance is not more than {near_baseline:g} below the guessing baseline."""
    reports = distance_of_the_reports(interview).value
    guessing = distance_of_guessing(baseline).value
    return Finding(holds=is_above(reports, guessing - criteria.near_baseline))


@claim("visser.distance.r.*", "visser.distance.trend.*")
def correlations_over_blocks(trends: pd.DataFrame) -> Findings:
    """Of distance with mean RT, and with the number of the block."""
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
    """Distance falls significantly over the grammatical blocks, and on average a random block's is above that of the
    block before it.
    """
    falls = _falls_significantly(_regressions(trends, on="block")["grammatical"])
    by_block = rows_by(blocks, "block")
    random_blocks = blocks["block"][~blocks["grammatical"]]
    rises = pd.Series([by_block[block]["distance"] - by_block[block - 1]["distance"] for block in random_blocks])
    rises_in_random_blocks = is_above(rises.mean(), 0)
    return Finding(holds=all_hold(falls, rises_in_random_blocks))


@claim("visser.ngram.reverse")
def correlation_is_high_early_and_low_late(trends: pd.DataFrame) -> Finding:
    """Over grammatical blocks, the correlation of RT with distance is positive and significant in Sessions 1 and 2,
    and lower in Sessions 3 and 4.
    """
    on_rt = _regressions(trends, on="rt")
    early = on_rt["sessions12"]
    late = on_rt["sessions34"]
    high_early = all_hold(is_above(early["r"], 0), is_significant(early["p"]))
    lower_late = is_below(late["r"], early["r"])
    return Finding(holds=all_hold(high_early, lower_late))


@claim("visser.discussion.within_weaker")
def correlation_is_weaker_within_sessions(trends: pd.DataFrame) -> Finding:
    """Over grammatical blocks, the mean of the four sessions' correlations of RT with distance is below the overall
    one. The narrower range within a session is enough to bring that about, so agreement says little.
    """
    on_rt = _regressions(trends, on="rt")
    within_sessions = np.mean([on_rt[f"session{session}"]["r"] for session in (1, 2, 3, 4)])
    return Finding(holds=is_below(within_sessions, on_rt["grammatical"]["r"]))


@claim("visser.discussion.gen_continues")
def generation_improves_after_rt_levels_off(trends: pd.DataFrame, multivariate: pd.DataFrame) -> Finding:
    """Over the last two sessions' grammatical blocks, distance falls significantly and RT shows no effect of block."""
    generation_improves = _falls_significantly(_regressions(trends, on="block")["sessions34"])
    rt_is_level = is_not_significant(f_tests(multivariate)["sessions34", "block"]["p"])
    return Finding(holds=all_hold(generation_improves, rt_is_level))


@claim("visser.discussion.gen_within")
def only_generation_improves_within_sessions(trends: pd.DataFrame, multivariate: pd.DataFrame) -> Finding:
    """Distance has a negative slope on block in each of Sessions 2, 3 and 4, and RT shows no effect of block in
    Session 2 or in Sessions 3 and 4.
    """
    on_block = _regressions(trends, on="block")
    generation_improves = [is_below(on_block[f"session{session}"]["r"], 0) for session in (2, 3, 4)]
    tests = f_tests(multivariate)
    rt_is_level = [is_not_significant(tests[sessions, "block"]["p"]) for sessions in ("session2", "sessions34")]
    return Finding(holds=all_hold(*generation_improves, *rt_is_level))


def _regressions(trends: pd.DataFrame, on: str) -> Rows:
    """The regressions of distance on `rt` or on `block`, by the name of the blocks that they take."""
    return rows_by(trends[trends["on"] == on], "blocks")


def _falls_significantly(line: Row) -> float:
    return all_hold(is_below(line["r"], 0), is_significant(line["p"]))
