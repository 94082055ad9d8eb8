"""Whether the stimuli, the responses and their scores agree, and whether everyone responded."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from seqknow.analysis.sample.blocks import BEYOND_CHANCE, beyond_chance, pooled
from seqknow.design.stimuli import grammar_of
from seqknow.errors import listing
from seqknow.study.cross_examination.evidence import Doubt, Evidence
from seqknow.symbols import label
from seqknow.trials.schema import positions, run_starts

NEARLY_ALL = 0.9
KEYS_OF_EACH = (
    "If the keys differ between people, map `stimulus` to the key that was due, remove `keys`, and list each person's "
    "keys in `material.assignment`."
)


def examine_scoring(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    stimulus, response = evidence.symbols
    answered = examined & (stimulus >= 0) & (response >= 0)
    yield from _contradictions(evidence, answered & ~evidence.generation)
    yield from _copied_in_generation(evidence, answered & evidence.generation)


def examine_errors(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    if not evidence.has("correct"):
        return
    trials = examined & ~evidence.generation
    doubtful = evidence.blocks.mostly(~evidence.correct, trials, limit=NEARLY_ALL, ordinary=0.5)
    if doubtful.any():
        yield Doubt(
            doubtful,
            f"Next to no responses are correct ({evidence.share(evidence.correct, trials, doubtful):.0%}).",
            "Other keys were used than `keys` says, the responses are in another column, or nobody responded. "
            f"{KEYS_OF_EACH} To leave these trials out, add the exclusion `{{rule: where, when: ...}}` with the "
            "expression below. For whole people, `{rule: accuracy, min: 0.5}` does that too.",
        )
    yield from _stimuli_never_answered(evidence, trials, already=doubtful)


def examine_missing(evidence: Evidence, examined: np.ndarray) -> Iterator[Doubt]:
    trials = examined & ~evidence.generation
    stimulus, _ = evidence.symbols
    for column, what, lacking in ("rt", "an RT above 0", ~evidence.timed), ("stimulus", "a stimulus", stimulus < 0):
        if not evidence.has(column):
            continue
        doubtful = evidence.blocks.mostly(lacking, trials, limit=NEARLY_ALL, ordinary=0.5)
        if doubtful.any():
            yield Doubt(
                doubtful,
                f"Next to no trials have {what} ({evidence.share(~lacking, trials, doubtful):.0%}).",
                f"The values are in another column there: give `{column}` a list of columns. If the rows are no "
                "trials, leave them out with `data.where`.",
            )
    if evidence.has("generated"):
        yield from _nothing_generated(evidence, examined & evidence.generation)


def _nothing_generated(evidence: Evidence, trials: np.ndarray) -> Iterator[Doubt]:
    """A response counts if it is one of the material's symbols, or if there is no material."""
    responses = evidence.trials["response"]
    is_symbol = responses.notna().to_numpy()
    if evidence.material:
        is_symbol = responses.isin(list(map(label, grammar_of(evidence.material).symbols))).to_numpy()
    doubtful = evidence.blocks.mostly(~is_symbol, trials, limit=NEARLY_ALL, ordinary=0.5)
    if doubtful.any():
        yield Doubt(
            doubtful,
            f"Next to no generated responses are symbols ({evidence.share(is_symbol, trials, doubtful):.0%}).",
            "The responses are in another column there, or are keys that `keys` does not turn into symbols.",
        )


def _contradictions(evidence: Evidence, answered: np.ndarray) -> Iterator[Doubt]:
    stimulus, response = evidence.symbols
    blocks = evidence.blocks
    same = stimulus == response

    other_key = answered & ~same
    scored_correct = blocks.mostly(evidence.correct, other_key, limit=0.5, ordinary=0.1)
    if scored_correct.any() and _signs_of_naming(evidence, answered) >= 2:
        rows = other_key & evidence.correct & scored_correct[blocks.of_trial]
        yield Doubt(
            scored_correct,
            f"{rows.sum():,} trials count as correct although the response is not the stimulus, as at "
            f"{_with_symbols(evidence, np.argmax(rows))}.",
            f"`keys` is wrong or missing, or `stimulus` or `correct` is another column. {KEYS_OF_EACH}",
        )

    errors = answered & evidence.wrong & ~_is_late(evidence)
    scored_wrong = blocks.mostly(same, errors, limit=NEARLY_ALL, ordinary=0.5)
    if scored_wrong.any():
        rows = errors & same & scored_wrong[blocks.of_trial]
        yield Doubt(
            scored_wrong,
            f"{rows.sum():,} trials count as errors although the response is the stimulus, as at "
            f"{_with_symbols(evidence, np.argmax(rows))}.",
            "`correct` marks the errors, so map it to `error`. Or `stimulus` and `response` are copies of one column.",
        )


def _is_late(evidence: Evidence) -> np.ndarray:
    """Slower than any of the person's correct responses. The right key after a deadline may count as an error."""
    person = evidence.blocks.person[evidence.blocks.of_trial]
    in_time = evidence.correct & evidence.timed
    slowest = np.zeros(person.max() + 1)
    np.maximum.at(slowest, person[in_time], evidence.rt[in_time])
    return (slowest[person] > 0) & (evidence.rt > slowest[person])


def _signs_of_naming(evidence: Evidence, answered: np.ndarray) -> int:
    """How many of three signs say that a response names its stimulus. In some tasks it answers another question.

    The config has `keys`; the responses have the labels of the stimuli; a person's response tells the stimulus.
    """
    stimulus, response = evidence.symbols
    shares_labels = np.isin(np.unique(stimulus[answered]), np.unique(response[answered])).mean() > 0.5
    return sum([evidence.has_keys, bool(shares_labels), _tells_the_stimulus(evidence, answered)])


def _tells_the_stimulus(evidence: Evidence, answered: np.ndarray) -> bool:
    """That of its own row, or of the row above or below it, as where a column has slipped."""
    stimulus, response = evidence.symbols
    person = evidence.blocks.person[evidence.blocks.of_trial]
    for shift in 0, 1, -1:
        trials = pd.DataFrame({"person": person, "response": response, "stimulus": np.roll(stimulus, shift)})[answered]
        counts = trials.value_counts(sort=False)
        told = counts.groupby(["person", "response"]).max().sum()
        guessed = counts.groupby(["person", "stimulus"]).sum().groupby("person").max().sum()
        if told - guessed > 0.6 * (len(trials) - guessed):
            return True
    return False


def _with_symbols(evidence: Evidence, row: np.intp) -> str:
    trial = evidence.trials.iloc[row]
    return f"{evidence.trial_named(row)} (stimulus {label(trial['stimulus'])}, response {label(trial['response'])})"


def _copied_in_generation(evidence: Evidence, generated: np.ndarray) -> Iterator[Doubt]:
    """Nobody can guess every scheduled stimulus, unless the material leaves nothing to chance."""
    if not generated.any():
        return
    stimulus, response = evidence.symbols
    blocks = evidence.blocks
    misses = blocks.total(generated & (stimulus != response))
    if evidence.departures:
        known_context = positions(run_starts(evidence.trials)) >= 2
        chances = np.fmax(evidence.departures.probability, 0.01)
        log_chance = blocks.total(np.where(generated & known_context, np.log(chances), 0))
        pools = [blocks.person, blocks.everyone]
    else:  # one person may know a fixed sequence by heart, so only a whole study without a miss is in doubt
        log_chance = blocks.total(generated) * np.log(0.5)
        pools = [blocks.everyone]

    doubtful = np.zeros(len(blocks), bool)
    for pool in pools:
        doubtful |= (pooled(misses, pool) == 0) & (pooled(log_chance, pool) < np.log(BEYOND_CHANCE))
    if doubtful.any():
        yield Doubt(
            doubtful & (blocks.total(generated) > 0),
            "Every generated response equals the stimulus that was scheduled, so accuracy would be 100%.",
            "On generation trials `stimulus` is a copy of the response, as where the program shows what was pressed. "
            "Map it to the stimulus that was scheduled, or leave it empty there.",
        )


def _stimuli_never_answered(evidence: Evidence, trials: np.ndarray, already: np.ndarray) -> Iterator[Doubt]:
    """Two swapped keys, or a dead one, leave the other stimuli right. The blocks `already` in doubt are passed over."""
    stimulus, response = evidence.symbols
    blocks = evidence.blocks
    is_new = pooled(already, blocks.sitting) == 0
    rows = np.flatnonzero(trials & (stimulus >= 0) & is_new[blocks.of_trial])
    cells, _ = pd.factorize(blocks.sitting[blocks.of_trial[rows]] * (stimulus.max() + 1) + stimulus[rows])
    shown = np.bincount(cells)
    errors = np.bincount(cells, ~evidence.correct[rows])
    failed = rows[beyond_chance(errors, shown, NEARLY_ALL * shown, 0.5 * shown)[cells]]
    answered = trials & (stimulus >= 0) & (response >= 0)
    if len(failed) and answered.any() and _signs_of_naming(evidence, answered):
        symbols = sorted(map(label, evidence.trials["stimulus"].iloc[failed].unique()))
        yield Doubt(
            np.isin(blocks.sitting, blocks.sitting[blocks.of_trial[failed]]) & (blocks.total(trials) > 0),
            f"Next to no responses to stimulus {listing(symbols)} are correct ({evidence.correct[failed].mean():.0%}).",
            "Keys were swapped, or one did not work, or `keys` has a mistake. If the response has nothing to do with "
            "the stimulus and no column scores it, map `correct: null`.",
        )
