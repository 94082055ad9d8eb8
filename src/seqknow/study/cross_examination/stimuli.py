"""Whether the stimuli fit the material. Random blocks, transfer blocks and control groups need not."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.analysis.sample.blocks import pooled, share_of
from seqknow.analysis.sample.departures import Departures, has_stretches, looks_wrong, too_few, too_many
from seqknow.errors import listing
from seqknow.study.cross_examination.evidence import Doubt, Evidence, Remark
from seqknow.study.cross_examination.warm_up import examine_warm_up
from seqknow.symbols import cell_name, label
from seqknow.trials.levels import level_codes
from seqknow.trials.schema import run_starts

NEARLY_EVERYONE = 0.8  # a short random block can fit the material by chance


def examine_stimuli(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt | Remark]:
    if not evidence.has("stimulus"):
        return
    found = evidence.departures
    if not found:
        yield from _unchanging(evidence, examined)
        return

    blocks = evidence.blocks
    judged = examined & found.judged
    declared = _declared_otherwise(evidence, found, judged)
    judged &= ~declared
    wrong = too_many(found, blocks, judged)
    for factor in [None, *evidence.between]:
        if not wrong.any():
            break
        for shared, remark in _shared_blocks(evidence, found, judged, factor, has_declared=bool(declared.any())):
            if (shared & wrong).any():
                judged &= ~shared[blocks.of_trial]
                yield remark
        wrong = too_many(found, blocks, judged)

    if wrong.any():
        finding = f"The stimuli do not fit the material. {_rates(evidence, found, judged, wrong)}"
        yield Doubt(wrong, finding, _likely_cause(evidence, found, judged, wrong))
    regular = too_few(found, blocks, judged)
    if regular.any():
        finding = f"The stimuli are more regular than the material. {_rates(evidence, found, judged, regular)}"
        yield Doubt(regular, finding, "`noise` is too high, or the material's probabilities are not those that ran.")
    yield from examine_warm_up(evidence, examined)


def _unchanging(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    """All that can be told without a material."""
    stimulus, _ = evidence.symbols
    following = examined & ~evidence.generation & (stimulus >= 0) & ~run_starts(evidence.trials)
    repeats = stimulus == np.roll(stimulus, 1)
    doubtful = evidence.blocks.mostly(repeats, following, limit=0.85, ordinary=0.6)
    if doubtful.any():
        yield Doubt(
            doubtful,
            f"The stimulus repeats on {evidence.share(repeats, following, doubtful):.0%} of the trials.",
            "The rows were sorted by stimulus, so map `trial` to restore their order. Or `stimulus` is another column.",
        )


def _declared_otherwise(evidence: Evidence, found: Departures, judged: np.ndarray) -> np.ndarray:
    """The trials that `sequence` sets apart: those called random, and those of a level such as transfer.

    The level that fits best is taken for the trained one. Another is set apart if most of its blocks do not fit, and
    only in people who had the trained level too: else they were trained on something that the material does not say.
    """
    declared = np.zeros(len(judged), bool)
    if not has_stretches(evidence.trials):
        return declared
    blocks = evidence.blocks
    codes, levels = level_codes(evidence.trials["sequence"])
    candidates = []
    for code in np.unique(codes[judged])[:20]:  # a column with more levels than that numbers something else
        rows = judged & (codes == code)
        if code >= 0 and label(levels[code]).casefold() == "random":
            declared |= rows
        else:
            candidates.append(rows)
    if not candidates:
        return declared

    trained, *others = sorted(candidates, key=lambda rows: found.departs[rows].mean())
    was_trained = pooled(blocks.total(trained), blocks.person) > 0
    for rows in others:
        if looks_wrong(found, blocks, rows)[blocks.total(rows) > 0].mean() >= NEARLY_EVERYONE:
            declared |= rows & was_trained[blocks.of_trial]
    return declared


def _shared_blocks(
    evidence: Evidence, found: Departures, judged: np.ndarray, factor: str | None, has_declared: bool
) -> Iterator[tuple[np.ndarray, Remark]]:
    """The blocks that nearly everyone, or nearly everyone at one level of `factor`, had in another order.

    They are taken for part of the design if they are few, or if their order is random. Where `sequence` has said which
    blocks are random, further ones contradict it, and only a whole control group is let through.
    """
    blocks = evidence.blocks
    has_trials = blocks.total(judged) > 0
    misfits = looks_wrong(found, blocks, judged)
    groups = blocks.sharing(factor) if factor else blocks.everyone
    places = blocks.sharing(factor, "session", "block") if factor else blocks.place
    is_shared = has_trials & (share_of(pooled(misfits, places), pooled(has_trials, places)) >= NEARLY_EVERYONE)
    if not (has_trials & ~misfits & ~is_shared).any():
        return  # nothing fits, so the material is wrong

    for group in np.unique(groups[is_shared]):
        in_group = has_trials & (groups == group)
        shared = in_group & is_shared
        count = len(np.unique(places[shared]))
        total = len(np.unique(places[in_group]))
        is_random = _is_random(evidence, judged & shared[blocks.of_trial])
        first_trials = blocks.first_trials[shared]
        whose = f" of {cell_name({factor: first_trials[factor].iloc[0]})}" if factor else ""
        if count == total:
            if is_random:
                yield shared, Remark(f"The stimuli{whose} come in random order throughout, as in a control group.")
        elif not has_declared and (is_random or _are_few(count, total)):
            where = _places_named(first_trials)
            remark = (
                f"In {where} the stimuli{whose} do not follow the material, as in a random or a transfer block. The "
                "config does not declare this with a condition `sequence`."
            )
            yield shared, Remark(remark)


def _are_few(count: int, total: int) -> bool:
    """One or two blocks that are no more than half of all, or else a third of them."""
    return count <= min(2, total / 2) or count <= total / 3


def _places_named(first_trials: pd.DataFrame) -> str:
    places = first_trials[[name for name in ("session", "block") if name in first_trials]].drop_duplicates()
    return listing(map(cell_name, places.to_dict("records")))


def _is_random(evidence: Evidence, rows: np.ndarray) -> bool:
    """Whether, in a person's trials, a pair of stimuli is followed as it was last time no more often than by chance."""
    stimulus, _ = evidence.symbols
    person = evidence.blocks.person[evidence.blocks.of_trial]
    shown = pd.DataFrame({"person": person, "first": np.roll(stimulus, 2), "second": np.roll(stimulus, 1)})
    shown = shown.assign(third=stimulus)[rows]
    last_time = shown.groupby(["person", "first", "second"])["third"].shift().dropna()
    if last_time.empty:
        return False
    # Random orders often have no repeats or no reversals, which leaves fewer stimuli to choose from.
    avoided = sum((shown["third"] == shown[earlier]).mean() < 0.01 for earlier in ("first", "second"))
    chance = 1 / max(shown["third"].nunique() - avoided, 2)
    margin = 0.1 + 1 / np.sqrt(len(last_time))
    return bool((shown["third"][last_time.index] == last_time).mean() < chance + margin)


def _rates(evidence: Evidence, found: Departures, judged: np.ndarray, doubtful: np.ndarray) -> str:
    observed = evidence.share(found.departs, judged, doubtful)
    expected = evidence.share(found.expected, judged, doubtful)
    rates = f"{observed:.0%} of them depart from it, where it gives {expected:.0%}."
    impossible = evidence.share(found.unknown | found.impossible, judged, doubtful)
    if expected >= 0.005 and impossible >= 0.005:
        return f"{rates} It could never give {impossible:.0%}."
    return rates


def _likely_cause(evidence: Evidence, found: Departures, judged: np.ndarray, wrong: np.ndarray) -> str:
    blocks = evidence.blocks
    in_doubt = judged & wrong[blocks.of_trial]
    if found.unknown[in_doubt].mean() >= 0.02:
        strays = sorted(map(label, evidence.trials["stimulus"][in_doubt & found.unknown].unique()))
        return (
            f"The material lacks the symbols {listing(strays)}. Write it in the files' symbols, or leave out the rows "
            "that are no part of the sequence with `data.where`."
        )
    has_trials = blocks.total(judged) > 0
    share_wrong = share_of(pooled(wrong, blocks.person), pooled(has_trials, blocks.person))
    if share_wrong[wrong].mean() < 0.5:
        return (
            "These are random or transfer blocks, or not the ones that the config declares. Declare them with "
            "`design.random_blocks`, under `material.exceptions`, or with `sequence` under `conditions.columns`."
        )
    if (share_wrong[has_trials] < 0.5).mean() >= 0.1:
        return (
            "These people had another sequence: give each person's in `material.assignment`, or set that to `infer`, "
            "or list their group's material under `material.exceptions`. If they are a "
            "control group with stimuli in random order, map `group`. To accept this as intended leaves their "
            "`regularity` that of a sequence which they never had."
        )
    return (
        "The material is mistyped, its `noise` or `avoid` is not what ran, `stimulus` is another column, or the rows "
        "are not in the order of the trials."
    )
