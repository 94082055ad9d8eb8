"""What happened on each trial: the stimulus, the response, whether it was correct, and the RT."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from seqknow.cli.proposal.draft import Confirmed, Draft, Question, inline
from seqknow.cli.proposal.evidence import FOLLOWS, Evidence, share
from seqknow.cli.proposal.usual_headers import component, hints_at, named, rank, says_derived, snake
from seqknow.trials import cells
from seqknow.trials.responses import TO_MILLISECONDS, likely_keys

MOST_SYMBOLS = 32  # a column with more values is a stimulus or a response only if its name says so
USUAL_RT = (100, 2_000)  # ms: a unit is confirmed if it puts the median here
FEW_ERRORS = 3  # fewer say nothing about a column


def _named_symbols(look: Evidence, role: str) -> list[str]:
    """The columns that are named for the role and could be it. HTML is a last resort."""
    names = [name for name in named(role, look.names) if look.is_symbol(name)]
    return sorted(names, key=lambda name: look.table.columns[name].categories.str.contains("<", regex=False).any())


def _named_rts(look: Evidence) -> list[str]:
    return [name for name in named("rt", look.names) if look.is_rt(name) and not says_derived(name)]


def named_outcomes(look: Evidence) -> dict[str, list[str]]:
    """The likeliest columns by their names, for telling trials from other rows. Several take turns."""
    found = {}
    answered = look
    for role in ("response", "stimulus"):
        names = [name for name in _named_symbols(look, role) if answered.commonest_share(name) < 0.9]
        for first in answered.fullest(names)[:1]:
            found[role] = look.with_continuations(first, [name for name in names if look.shares_values(name, first)])
            answered = look.take(look.filled(*found[role]))
    rts = _named_rts(look)
    for first in look.fullest(rts)[:1]:
        found["rt"] = look.with_continuations(first, rts)
    return found


def describe_outcomes(draft: Draft, look: Evidence, is_generation: bool) -> None:
    """`look` has the trials in order. Those of a generation table need only their responses."""
    _map_response(draft, look)
    _map_rt(draft, look)
    _map_correct(draft, look)
    if not is_generation:
        _ask_for_rt(draft, look)
    _describe_stimulus(draft, look, is_generation)
    _ask_for_response(draft, look)
    if not is_generation:
        _ask_for_correct(draft, look)
        _ask_for_task(draft, look)
    _describe_unit(draft, look)
    _describe_keys(draft, look)


def _only_choice(look: Evidence, role: str, names: Sequence[str], partner: Sequence[str] = ()) -> str | None:
    """The one column that the names point to, or None if two have an equal claim.

    `partner` has the columns of another role. Target.RT goes with Target.RESP.
    """
    names = look.fullest(names)
    paired = [name for name in names if component(name) and component(name) in map(component, partner[:1])]
    names = paired or names
    best = look.distinct([name for name in names if rank(role, name) == rank(role, names[0])])
    rivals = [name for name in best[1:] if (look.filled(name) & look.filled(best[0])).any()]
    return best[0] if best and not rivals else None


def _map_response(draft: Draft, look: Evidence) -> None:
    names = _named_symbols(look, "response")
    stimuli = look.fullest(_named_symbols(look, "stimulus"))
    first = _only_choice(look, "response", names)
    if first is None and stimuli:
        answering = [name for name in names if look.following(look.column(name), stimuli[0]) >= FOLLOWS]
        first = _only_choice(look, "response", answering)
    if first:
        draft.map("response", look.with_continuations(first, names))


def _with_partners(draft: Draft, look: Evidence, first: str, names: Sequence[str]) -> list[str]:
    """`first`, and the columns that go on where it is empty and there is a response."""
    answered = look.filled(*draft.names("response")) if draft.names("response") else np.ones(len(look.table), bool)
    components = {component(name) for name in draft.names("response")} - {""}
    partners = [name for name in names if not components or component(name) in components]
    return look.with_continuations(first, [name for name in partners if share(answered[look.filled(name)]) > 0.5])


def _map_rt(draft: Draft, look: Evidence) -> None:
    names = _named_rts(look)
    first = _only_choice(look, "rt", names, draft.names("response"))
    if first:
        draft.map("rt", _with_partners(draft, look, first, names))
    elif not names and look.table.find("rt") in look.names and not look.is_numeric(look.table.require("rt", "rt")):
        draft.map("rt", [look.table.require("rt", "rt")])  # reading stops at a cell that is no number


def _ask_for_rt(draft: Draft, look: Evidence) -> None:
    if "rt" in draft.columns:
        return
    unclaimed = draft.unclaimed(look.names)
    by_name = [name for name in named("rt", unclaimed) if look.varies(name) or rank("rt", name) == 0]
    by_values = []
    for name in look.fullest(unclaimed):
        numbers = look.numbers(name)
        is_measured = share(numbers > np.floor(numbers)) > 0.5 or share(numbers > 50) > 0.5
        if is_measured and look.levels(name) > min(12, len(numbers) / 2) and look.is_rt(name):
            by_values.append(name)
    candidates = list(dict.fromkeys([*_named_rts(look), *by_values, *by_name]))
    if candidates:
        text = "Which column is the response time?"
        if not look.is_rt(candidates[0]):
            text += f" {candidates[0]!r} stays the same or keeps rising, as a clock does or the RTs of sorted rows."
        draft.columns["rt"] = look.question(text, candidates)


def _map_correct(draft: Draft, look: Evidence) -> None:
    responses = draft.names("response")
    for role in ("correct", "error"):
        names = [name for name in named(role, draft.unclaimed(look.names)) if look.is_truth(name)]
        names = [name for name in names if look.levels(name) > 1] or names
        first = _only_choice(look, role, names, responses or draft.names("rt"))
        if first:
            draft.map(role, _with_partners(draft, look, first, named(role, look.names)))
            return
    unclaimed = draft.unclaimed(look.names)
    for name in [*named("expected", unclaimed), *named("correct", unclaimed)] if responses else []:
        if look.fullest([responses[0], name])[-1] == name and look.shares_values(name, responses[0]):
            draft.map("expected", [name], "it holds the key that should have been pressed")
            return


def _correct_so_far(draft: Draft, look: Evidence) -> np.ndarray | None:
    """1 for a correct trial, 0 for an error and NaN for neither, by the column that has been mapped."""
    for role in ("correct", "error"):
        if draft.is_confirmed(role):
            column = look.column(*draft.names(role))
            known = cells.is_truth_value(column)
            truths = np.full(len(known), np.nan)
            truths[known] = cells.truth_values(cells.used(column[known])).to_numpy(float)
            return truths if role == "correct" else 1 - truths
    return None


def _like_symbols(draft: Draft, look: Evidence) -> list[str]:
    """The unclaimed columns that change from trial to trial among a few values, with the richest first."""
    names = [*draft.unclaimed(look.names), *draft.names("expected")]
    found = []
    for name in names:
        is_scoring = rank("correct", name) is not None or rank("error", name) is not None
        if (
            name in draft.names("trial")
            or name in draft.names("rt")
            or (is_scoring and name not in draft.names("expected"))
        ):
            continue
        is_few = 2 <= look.levels(name) <= MOST_SYMBOLS and look.filled(name).mean() > 0.25
        if is_few and look.change_rate(name) > 0.3 and not look.is_counter(name):
            found.append(name)
    return sorted(found, key=lambda name: -look.levels(name))


class _Responses:
    """How the responses bear on which column is the stimulus."""

    def __init__(self, draft: Draft, look: Evidence) -> None:
        self.look = look
        self.pressed = cells.one_spelling(look.column(*draft.names("response"))) if draft.names("response") else None
        self.correct = _correct_so_far(draft, look)

    def follow(self, name: str) -> bool:
        return self.pressed is not None and self.look.following(self.pressed, name) >= FOLLOWS

    def _matches(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """On the trials that can tell: whether the response goes with the column, and whether it was correct."""
        if self.pressed is None or self.correct is None or not self.follow(name):
            return np.empty(0, bool), np.empty(0, bool)
        column = self.look.column(name)
        keys = likely_keys(self.pressed, column)[0]
        as_symbols = cells.relabelled(self.pressed, map(keys.get, self.pressed.categories))
        matches = as_symbols.set_categories(column.categories).codes == column.codes
        telling = self.pressed.notna() & column.notna() & np.isfinite(self.correct)
        return matches[telling], self.correct[telling] == 1

    def are_copied_by(self, name: str) -> bool:
        """A column that goes with the response on errors too is the response again, and not the stimulus."""
        matches, correct = self._matches(name)
        return (~correct).sum() >= FEW_ERRORS and share(matches[~correct]) > 0.9

    def are_scored_by(self, name: str) -> bool:
        """Whether responses are correct just when they go with this column."""
        matches, correct = self._matches(name)
        return (~correct).sum() >= FEW_ERRORS and share(matches[correct]) > 0.98 and share(matches[~correct]) < 0.1


def _describe_stimulus(draft: Draft, look: Evidence, is_generation: bool) -> None:
    responses = _Responses(draft, look)
    all_named = _named_symbols(look, "stimulus")
    by_name = [name for name in all_named if look.change_rate(name) > 0.3 and not responses.are_copied_by(name)]
    unnamed = [name for name in _like_symbols(draft, look) if name not in all_named]
    unnamed = [name for name in unnamed if not responses.are_copied_by(name)]

    answered = [name for name in by_name if responses.follow(name)]
    first = _only_choice(look, "stimulus", answered or by_name)
    # A column that the responses follow more closely casts doubt on it, unless that is the key to press.
    rivals = [name for name in unnamed if responses.follow(name) and rank("expected", name) is None]
    passes_over = [name for name in by_name[:1] if first and rank("stimulus", name) == 0 and not look.same(name, first)]
    if first and (answered or not rivals) and not passes_over:
        alike = [name for name in by_name if look.shares_values(name, first)]
        draft.map("stimulus", look.with_continuations(first, alike))
        return

    scoring = sorted(filter(responses.are_scored_by, unnamed), key=lambda name: rank("expected", name) is not None)
    if not all_named and len(look.distinct(scoring)) == 1 and look.levels(scoring[0]) == look.levels(unnamed[0]):
        draft.map("stimulus", scoring[:1], "responses are correct just when they go with it")
        return

    if not draft.names("rt") and "correct" not in draft.columns:  # generation has no stimulus, or a scheduled one
        unnamed = [] if is_generation else [name for name in unnamed if responses.follow(name)]
    unnamed.sort(key=lambda name: not responses.follow(name) or rank("expected", name) is not None)
    unnamed.sort(key=lambda name: not hints_at("stimulus", name))
    own_name = [name for name in named("stimulus", look.names) if rank("stimulus", name) == 0]
    candidates = list(dict.fromkeys([*answered, *by_name, *unnamed, *all_named, *own_name]))
    if candidates:
        text = "Which column is the stimulus?"
        if all_named and not by_name and look.change_rate(all_named[0]) <= 0.3:
            text += f" {all_named[0]!r} hardly changes. If the rows were sorted by it, map `trial` too."
        draft.columns["stimulus"] = look.question(text, candidates)


def _ask_for_response(draft: Draft, look: Evidence) -> None:
    if "response" in draft.columns:
        return
    stimuli = draft.names("stimulus")
    others = [name for name in _like_symbols(draft, look) if name not in stimuli]
    if stimuli:
        following = {name: look.following(look.column(name), stimuli[0]) for name in others}
        others.sort(key=lambda name: (following[name] == 1, not hints_at("response", name), -following[name]))
    if draft.is_confirmed("stimulus"):
        enough_levels = min(look.levels(stimuli[0]), 3)
        others = [name for name in others if following[name] >= 0.5 and look.levels(name) >= enough_levels]
    by_name = [name for name in named("response", look.names) if look.varies(name) or rank("response", name) == 0]
    candidates = list(dict.fromkeys([*by_name, *others]))
    if candidates:
        also = stimuli if draft.is_asked("stimulus") else []
        draft.columns["response"] = look.question("Which column is the response?", [*candidates, *also])


def _ask_for_correct(draft: Draft, look: Evidence) -> None:
    if any(role in draft.columns for role in ("correct", "error", "expected")):
        return
    unclaimed = draft.unclaimed(look.names)
    by_name = [name for name in named("correct", unclaimed) if rank("correct", name) == 0 or look.is_truth(name)]
    can_be_derived = draft.is_confirmed("stimulus") and draft.is_confirmed("response")
    by_values = []
    for name in [] if can_be_derived or not draft.names("rt") else unclaimed:
        has_few_exceptions = look.levels(name) == 2 and look.commonest_share(name) > 0.7 and look.is_scattered(name)
        if has_few_exceptions and name not in draft.names("stimulus"):
            by_values.append(name)
    by_values.sort(key=lambda name: not hints_at("correct", name))
    candidates = list(dict.fromkeys([*by_name, *by_values]))
    if not candidates:
        return
    text = "Which column says whether the response was correct? If one marks the errors, map it to `error` instead."
    question = look.question(text, candidates, "if there is none")
    has_both = bool(draft.names("stimulus") and draft.names("response"))
    if has_both:
        question = replace(
            question, options=[*question.options, "or delete the line, to compare response and stimulus"]
        )
    draft.columns["correct"] = question if look.is_truth(candidates[0]) else replace(question, guess=None)


def _ask_for_task(draft: Draft, look: Evidence) -> None:
    """Timed responses that answer nothing and are not scored may be generation."""
    is_settled = any(map(draft.is_confirmed, ("task", "stimulus", "correct", "error", "expected")))
    if is_settled or not (draft.is_confirmed("response") and draft.names("rt")):
        return
    pressed = look.column(*draft.names("response"))
    if not any(FOLLOWS <= look.following(pressed, name) < 1 for name in _like_symbols(draft, look)):
        options = ["rt  if they responded to stimuli", "generation  if they made up the sequence"]
        draft.entries["task"] = Question("Which task did the participants do?", options, "rt")


def _describe_unit(draft: Draft, look: Evidence) -> None:
    names = draft.names("rt")
    values = look.numbers(*names) if names else np.empty(0)
    if not (values > 0).any():
        return
    median = np.median(values[values > 0])
    with np.errstate(over="ignore"):
        medians = {unit: float(convert(np.array(median))) for unit, convert in TO_MILLISECONDS.items()}
    fitting = [unit for unit in medians if USUAL_RT[0] <= medians[unit] <= USUAL_RT[1]]
    unit_in_name = {"s": "s", "sec": "s", "ms": "ms", "msec": "ms"}.get(snake(names[0]).rpartition("_")[2])
    if unit_in_name and 10 <= medians[unit_in_name] <= 60_000 and not says_derived(names[0]):
        fitting = [unit_in_name]
    if fitting in (["ms"], ["s"]) and not says_derived(names[0]):
        draft.entries["rt_unit"] = Confirmed(fitting[0], f"the median of {names[0]} is {median:.4g}")
        return
    options = [f"{unit}  makes that {ms:,.0f} ms" for unit, ms in medians.items() if 10 <= ms <= 60_000]
    guess = fitting[0] if fitting else "ms" if median >= 10 else "s"
    text = f"In which unit is {names[0]!r}? Its median is {median:.4g}."
    draft.entries["rt_unit"] = Question(text, options or ["ms", "s"], guess)


def _describe_keys(draft: Draft, look: Evidence) -> None:
    if not (draft.names("stimulus") and draft.names("response")):
        return
    pressed = cells.one_spelling(look.column(*draft.names("response")))
    stimulus = look.column(*draft.names("stimulus"))
    keys, following = likely_keys(pressed, stimulus)
    are_symbols = pressed.categories.str.casefold().isin(stimulus.categories.str.casefold())
    needs_map = any(key.casefold() != symbol.casefold() for key, symbol in keys.items())
    if not needs_map or (following < FOLLOWS and are_symbols.mean() > 0.5):
        return
    whole_map = keys | {key: None for key in pressed.categories if key not in keys}
    strays = share(~pressed[pressed.notna()].isin(list(keys)))
    is_certain = draft.is_confirmed("stimulus") and draft.is_confirmed("response")
    is_scored = any(draft.names(role) for role in ("correct", "error", "expected"))
    if following >= FOLLOWS and strays <= 0.1 and is_certain:
        draft.entries["keys"] = Confirmed(whole_map, f"key: symbol; {following:.0%} of responses follow this")
    elif following >= FOLLOWS or not is_scored:
        text = f"Which key of {draft.names('response')[0]!r} stands for which symbol of {draft.names('stimulus')[0]!r}?"
        options = [f"{inline(whole_map)}  fits {following:.0%} of responses", "{}  if the keys stand for no symbols"]
        draft.entries["keys"] = Question(text, options, whole_map if following >= FOLLOWS else {})
