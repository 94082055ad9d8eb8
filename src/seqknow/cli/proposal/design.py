"""When each trial came: its group, session, block and number."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from seqknow.cli.proposal.draft import Confirmed, Draft
from seqknow.cli.proposal.evidence import Evidence, share
from seqknow.cli.proposal.usual_headers import named, rank, says_practice


def describe_design(draft: Draft, look: Evidence) -> Evidence:
    """Returns a row for each trial, in order. A bad or empty cell unmaps no column: reading stops at it."""
    _describe_group(draft, look)
    for role in ("session", "run"):
        names = look.fullest(named(role, draft.unclaimed(look.names)))
        if names and role not in draft.columns:
            draft.map(role, [next(filter(look.varies, names), names[0])])
    if "block" not in draft.columns:
        _describe_block(draft, look)
    if "trial" not in draft.columns:
        _describe_trial(draft, look)
    if _starts_again(draft, look):
        _ask_what_tells_apart(draft, look)
    if not draft.names("trial"):
        return look

    look = look.take(np.lexsort([look.numbers(*draft.names("trial")), _places(draft, look)]))
    look = look.take(~_places(draft, look, *draft.names("trial")).duplicated().to_numpy())
    _describe_step(draft, look)
    return look


def _places(draft: Draft, look: Evidence, *further: str) -> pd.Series:
    """A number for each row's person, session, block, run and task, and for its values in any `further` columns."""
    names = [name for role in ("session", "block", "run", "task") for name in draft.names(role)]
    codes = [look.people, *(look.table.columns[name].codes for name in [*names, *further])]
    frame = pd.DataFrame(dict(enumerate(codes)))
    return frame.groupby(list(frame), sort=False).ngroup()


def _repeats(draft: Draft, look: Evidence, *further: str) -> float:
    """The share of rows that have the same place as an earlier one."""
    return float(_places(draft, look, *further).duplicated().mean())


def _describe_group(draft: Draft, look: Evidence) -> None:
    for name in named("group", look.names)[:1]:
        if look.varies(name) and look.change_rate(name) > 0.1:
            text = f"Is {name!r} a group of people? It changes within a person."
            draft.columns["group"] = replace(look.question(text, [name], "if it is not"), guess=None)
        else:
            draft.map("group", [name])


def named_blocks(look: Evidence, names: Sequence[str]) -> list[str]:
    """The column that is named as the block, or several that take turns. A number outranks a block's kind."""
    by_name = [name for name in named("block", names) if not look.is_counter(name) and not says_practice(name)]
    fullest = look.fullest([name for name in by_name if rank("block", name) in (0, 1) or _holds_many_rows(look, name)])
    varying = [name for name in fullest if look.varies(name)]
    numbered = [name for name in varying if look.is_numeric(name)]
    plainly_named = [name for name in fullest if rank("block", name) in (0, 1)]
    for first in (numbered or varying or plainly_named)[:1]:
        return look.with_continuations(first, by_name)
    return []


def _holds_many_rows(look: Evidence, name: str) -> bool:
    """Whether most of a person's values have several rows. OpenSesame's counters may have 'block' in their names."""
    rows = pd.DataFrame({"person": look.people, "value": look.table.columns[name]})
    return rows.groupby(["person", "value"]).size().median() >= 3


def _describe_block(draft: Draft, look: Evidence) -> None:
    unclaimed = draft.unclaimed(look.names)
    counters = [name for name in named("block", unclaimed) if look.is_counter(name)]
    if counters and not named("trial", [name for name in look.names if name not in counters]):
        draft.map("trial", counters[:1], "it counts the trials, as E-Prime's Block does without a level below it")
    names = named_blocks(look, [*unclaimed, *draft.names("task")])
    if names:
        draft.map("block", names)
        return
    candidates = [name for name in _in_stretches(draft, look) if _is_numbered(look, name) and name.lower() != "epoch"]
    if candidates:
        draft.columns["block"] = look.question("Which column is the block?", candidates)
    elif look.table.find("block") in counters:
        draft.columns["block"] = Confirmed(None, "the column of this name counts the trials")


def _in_stretches(draft: Draft, look: Evidence) -> list[str]:
    """The unclaimed columns that could be blocks or sessions, with the finest first."""
    names = [name for name in draft.unclaimed(look.names) if look.comes_in_stretches(name)]
    return sorted(names, key=lambda name: -look.change_rate(name))


def _is_numbered(look: Evidence, name: str) -> bool:
    """Whether its labels have digits, and a person hardly ever goes back to an earlier one."""
    if not look.table.columns[name].categories.str.contains(r"\d").all() or rank("stimulus", name) is not None:
        return False
    steps = look.steps(name)
    return share(steps[steps != 0] < 0) < 0.4


def _describe_trial(draft: Draft, look: Evidence) -> None:
    unclaimed = draft.unclaimed(look.names)
    counters = []
    for name in named("trial", unclaimed):
        is_plainly_named = rank("trial", name) in (0, 1)
        if look.is_numeric(name) and look.filled(name).mean() > (0.5 if is_plainly_named else 0.98):
            repeats = _repeats(draft, look, name)
            if is_plainly_named or (repeats <= 0.5 and look.change_rate(name) > 0.8):
                counters.append((repeats, name))
    if counters:
        draft.map("trial", [min(counters, key=lambda counter: counter[0])[1]])
        return

    candidates = [name for name in unclaimed if not name.startswith("(") and _could_number_trials(draft, look, name)]
    is_unfamiliar = any(map(draft.is_asked, draft.columns))
    # A counter that only follows the rows adds nothing to their order.
    tells_more = any((look.steps(name) > 1).any() for name in candidates)
    if candidates and (is_unfamiliar or tells_more):
        text = "Which column numbers the trials?"
        draft.columns["trial"] = look.question(text, candidates, "if the rows are in order and none is missing")


def _could_number_trials(draft: Draft, look: Evidence, name: str) -> bool:
    """Whole numbers that do not repeat within a block, and leave few gaps there."""
    numbers = look.numbers(name)
    if look.levels(name) < 4 or not (numbers == np.rint(numbers)).all() or _repeats(draft, look, name) > 0.05:
        return False
    blocks = pd.Series(numbers).groupby(_places(draft, look))
    return (blocks.max() - blocks.min()).sum() <= 1.5 * len(numbers)


def _starts_again(draft: Draft, look: Evidence, *further: str) -> bool:
    """Whether trial numbers repeat, or numbered blocks come round again, though all that is mapped is the same."""
    if draft.names("trial") and _repeats(draft, look, *draft.names("trial"), *further) > 0.05:
        return True
    if not draft.names("block") or not look.is_numeric(draft.names("block")[0]) or draft.names("task"):
        return False
    places = pd.DataFrame({"place": _places(draft, look, *further), "person": look.people})
    if draft.names("trial"):
        places["trial"] = look.numbers(*draft.names("trial"))
        if places.duplicated(["person", "trial"]).any():
            return False  # the trials are numbered within their blocks, and do not repeat there
    in_order = places.sort_values(list(places.columns[1:]), kind="stable")["place"]
    return bool(in_order[in_order.diff() != 0].duplicated().any())


def _ask_what_tells_apart(draft: Draft, look: Evidence) -> None:
    candidates = [name for name in _in_stretches(draft, look) if not _starts_again(draft, look, name)]
    if not candidates:
        return  # reading stops, and names the rows
    if not draft.names("block"):
        draft.columns["block"] = look.question("The trials start again. Which column is the block?", candidates)
    elif not draft.names("session") or not look.varies(draft.names("session")[0]):
        text = "Blocks or trials start again within a person. Which column is the session?"
        draft.columns["session"] = look.question(text, candidates[::-1])


def _describe_step(draft: Draft, look: Evidence) -> None:
    steps = look.steps(draft.names("trial")[0])
    forward = steps[steps > 0]
    if len(forward) and share(steps == 1) < 0.1:
        usual = int(pd.Series(forward).mode()[0])
        if share(steps == usual) > 0.5:
            draft.entries["trial_step"] = Confirmed(usual, "other events are numbered between the trials")
