"""Whether the RTs are response times, and all in one unit."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.analysis.sample.blocks import pooled
from seqknow.study.cross_examination.evidence import Doubt, Evidence, Remark

PLAUSIBLE = (5, 60_000)  # ms: nearly all of a block's RTs lie between these, anticipations and lapses included
USUAL_MEDIAN = (80, 20_000)  # ms: that of a person's whole session
OTHER_UNIT = 8  # units differ by a factor of 10 or more, and the people of one group by much less
LONG_PAUSE = 15 * 60_000  # ms: an RT of 1.000 s that has lost its point is longer than this
NO_PAUSE = 12 * 3_600_000  # ms
FAR_ABOVE = 1.5  # times the next longest RT: real RTs do not pile up beyond such a gap
FEWEST = 8  # RTs, for a median or a spread to be judged


def examine_rt_size(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    timed = examined & evidence.timed & ~evidence.wrong  # a timeout may have any number for its RT
    if not timed.any():
        return
    blocks = evidence.blocks
    rt = evidence.rt

    implausible = (rt < PLAUSIBLE[0]) | (rt > PLAUSIBLE[1])
    in_other_unit = blocks.mostly(implausible, timed, limit=0.25, ordinary=0.02)
    in_other_unit |= _medians_out_of_scale(evidence, timed)
    absurd = _absurd(evidence, timed)
    if absurd.any():
        row = np.argmax(absurd)
        yield Doubt(
            blocks.total(absurd) > 0,
            f"RTs of a quarter of an hour or more occur on {absurd.sum():,} of the trials, as at "
            f"{evidence.trial_named(row)} ({rt[row]:,.0f} ms).",
            "A spreadsheet dropped the decimal mark, as in 1292477 for 1.292477: export the files afresh. Or the "
            "number is a code for no response: list it under `data.missing`.",
        )
        in_other_unit &= blocks.total(absurd) == 0
    coded = _coded(evidence, timed & ~absurd & ~in_other_unit[blocks.of_trial])
    if coded.any():
        row = np.argmax(coded)
        yield Doubt(
            blocks.total(coded) > 0,
            f"{coded.sum():,} RTs are exactly {rt[row]:,g} ms, far above all others, and would be analysed, as at "
            f"{evidence.trial_named(row)}.",
            "The number is a deadline, or a code for no response. List it under `data.missing` as the files write it, "
            "or add an exclusion `bounds` with a `max` below it.",
        )
    if in_other_unit.any():
        rows = timed & in_other_unit[blocks.of_trial]
        row = np.argmax(rows & implausible) if (rows & implausible).any() else np.argmax(rows)
        others = timed & ~rows
        elsewhere = f", and {np.median(rt[others]):,g} ms elsewhere" if others.any() else ""
        yield Doubt(
            in_other_unit,
            f"The RTs seem to be in another unit, as at {evidence.trial_named(row)} ({rt[row]:,g} ms). Their median is "
            f"{np.median(rt[rows]):,g} ms{elsewhere}.",
            "`rt_unit` is wrong, or some files or sessions were saved in another unit than the rest.",
        )


def examine_rt_pattern(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt | Remark]:
    timed = examined & evidence.timed
    blocks = evidence.blocks

    answered = timed & ~evidence.wrong  # a timeout may have the deadline for its RT
    quantiles = _quantiles(evidence, answered, np.arange(len(blocks)), [0.1, 0.9])
    constant = quantiles[0.9] - quantiles[0.1] < 0.02 * quantiles[0.1]
    if constant.any():
        yield Doubt(
            constant.to_numpy(),
            f"The RTs hardly vary within a block: in the first, they stay at {quantiles[0.1][constant].iloc[0]:,g} ms.",
            "`rt` is another column, such as a duration, a mean, or the RT to an instruction.",
        )

    rows = np.flatnonzero(timed)
    step = np.zeros(len(timed))
    step[rows[1:]] = np.where(np.diff(blocks.of_trial[rows]) == 0, np.diff(evidence.rt[rows]), 0)
    for direction, moves in ("rises", step > 0), ("falls", step < 0):
        steady = blocks.mostly(moves, step != 0, limit=0.85, ordinary=0.5)
        if not steady.any():
            continue
        in_doubt = timed & steady[blocks.of_trial]
        if _are_placeholders(evidence.rt[in_doubt], step[in_doubt]):
            yield Remark(f"The RT {direction} by one small, fixed step a trial, as if a program had made the RTs up.")
        else:
            yield Doubt(
                steady,
                f"The RT {direction} from one trial to the next on {evidence.share(moves, step != 0, steady):.0%} of "
                "the trials on which it changes.",
                "`rt` is a clock or a counter, and not the time since the stimulus. Or the rows were sorted by RT: map "
                "`trial` to restore their order.",
            )


def _are_placeholders(rts: np.ndarray, steps: np.ndarray) -> bool:
    """Such as 400, 401, 402 in a try-out. A clock and sorted RTs take uneven steps, and a counter starts near 0."""
    sizes = np.unique(np.abs(steps[steps != 0]))
    return len(sizes) == 1 and sizes[0] <= 10 and rts.min() >= USUAL_MEDIAN[0]


def _quantiles(evidence: Evidence, rows: np.ndarray, pool: np.ndarray, shares: list[float]) -> pd.DataFrame:
    """A row for each block, with the quantiles of the RTs in its `pool`. They are missing where those are too few."""
    rts = pd.Series(evidence.rt[rows]).groupby(pool[evidence.blocks.of_trial[rows]])
    quantiles = rts.quantile(shares).unstack().reindex(columns=shares)
    return quantiles[rts.size() >= FEWEST].reindex(pool).reset_index(drop=True)


def _medians_out_of_scale(evidence: Evidence, timed: np.ndarray) -> np.ndarray:
    """The blocks of sessions that are far slower or faster than the rest of their group, or than anyone is."""
    blocks = evidence.blocks
    medians = _quantiles(evidence, timed, blocks.sitting, [0.5])[0.5]
    usual = medians.groupby(blocks.sharing("group")).transform("quantile", 0.5, interpolation="lower")
    is_odd = (medians > OTHER_UNIT * usual) | (medians < usual / OTHER_UNIT)
    is_full = pooled(blocks.total(timed), blocks.sitting) >= 100  # a few trials may be a try-out of the program
    is_odd |= is_full & ((medians < USUAL_MEDIAN[0]) | (medians > USUAL_MEDIAN[1]))
    return is_odd.to_numpy() & (blocks.total(timed) > 0)


def _coded(evidence: Evidence, timed: np.ndarray) -> np.ndarray:
    """The RTs that the exclusions keep of one longest value that comes again and again, such as 9999."""
    rts = evidence.rt
    is_longest = timed & (rts == rts[timed].max(initial=0))
    others = rts[timed & ~is_longest]
    if is_longest.sum() < FEWEST or len(others) < FEWEST or rts[is_longest][0] < FAR_ABOVE * others.max():
        return np.zeros(len(rts), bool)
    return is_longest & evidence.trials["excluded"].isna().to_numpy()


def _absurd(evidence: Evidence, timed: np.ndarray) -> np.ndarray:
    """The RTs that no pause explains. Someone may leave the room once or twice, but not again and again."""
    blocks = evidence.blocks
    is_pause = timed & (evidence.rt >= LONG_PAUSE)
    by_person = pooled(blocks.total(is_pause), blocks.person)
    is_common = is_pause.sum() > max(5, timed.sum() / 2000)
    return is_pause & (is_common | (by_person > 3)[blocks.of_trial] | (evidence.rt >= NO_PAUSE))
