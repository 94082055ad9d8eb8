"""The contest of learners: its n-gram search against the fastest JAX that we could write, and its growth."""

import resource
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import Any

import numpy as np
import pandas as pd

import seqknow as sk
from benchmarks.timing import Comparison, timed
from seqknow.learners.common.interface import watched
from seqknow.learners.common.run import predict, search_of
from seqknow.learners.common.settings import LearnerSettings, settings_of

PEOPLE, TRIALS, BLOCK, SYMBOLS = 100, 2000, 200, 6
SIZES = (10, 100, 1000)  # people
TOLERANCE = 1e-4


def draw_steps(people: int) -> np.ndarray:
    """People x trials. Each symbol is most often the next one round a cycle, so there is something to learn."""
    return np.random.default_rng(0).choice(range(1, SYMBOLS), (people, TRIALS), p=[0.6, 0.1, 0.1, 0.1, 0.1])


def jax_search(candidates: list[LearnerSettings], unroll: int = 1) -> Callable[..., Any]:
    """A scan for each person, over a table whose last axis holds the candidates. Counts are kept in a growing unit,
    as ours are, and a trial's counts of every length are read in one step and written in another.
    """
    import jax
    import jax.numpy as jnp

    jax.config.update("jax_enable_x64", True)  # in float32 the unit would soon overflow
    rates = jnp.array([settings.rate for settings in candidates])
    growth = jnp.array([1 / (1 - settings.forgetting) for settings in candidates])
    in_use = np.arange(3)[:, None] <= np.array([settings.context for settings in candidates])
    contexts = 1 + SYMBOLS + SYMBOLS**2

    def step(state: Any, trial: Any) -> Any:
        table, unit = state
        rows, known = trial
        found = table.at[rows].get(mode="promise_in_bounds")
        p = 1 / SYMBOLS
        for length in range(3):
            longer = (found[length] + unit * p) / (found[3 + length] + unit)
            p = jnp.where(known[length] & in_use[length], longer, p)
        added = jnp.tile(known, 2)[:, None] * (rates * unit)
        table = table.at[rows].set(found + added, unique_indices=True, mode="promise_in_bounds")
        return (table, unit * growth), p.astype(jnp.float32)

    def search(codes: Any) -> Any:
        last, before_last = jnp.roll(codes, 1), jnp.roll(codes, 2)
        context = jnp.stack([0 * codes, 1 + last, (1 + last) * SYMBOLS + 1 + before_last], axis=1)
        rows = jnp.hstack([contexts + context * SYMBOLS + codes[:, None], context])  # the counts, and their totals
        known = (jnp.arange(TRIALS) % BLOCK)[:, None] >= jnp.arange(3)
        state = jnp.zeros((contexts * (SYMBOLS + 1), len(candidates))), jnp.ones(len(candidates))
        return jax.lax.scan(step, state, (rows, known), unroll=unroll)[1]

    compiled = jax.jit(jax.vmap(search))
    return lambda codes: compiled(codes).block_until_ready()


def run() -> Iterator[Comparison]:
    codes = draw_steps(PEOPLE).cumsum(axis=1) % SYMBOLS
    people = [watched(SYMBOLS, seen, np.arange(TRIALS) % BLOCK == 0) for seen in codes]
    candidates = [settings_of("ngram", values) for values in search_of("ngram", {})]
    # The least of several runs leaves out the first, which compiles.
    ours, expected = timed(partial(predict, people, candidates, [0] * PEOPLE), 5)
    theirs, by_jax = timed(partial(jax_search(candidates), codes), 5)
    gap = np.abs(np.array(expected) - np.asarray(by_jax)).max()
    if not gap < TOLERANCE:
        raise AssertionError(f"The n-gram learner's expectations differ from JAX's by {gap:.2g}.")
    work = f"N-gram search, {len(candidates)} settings x {PEOPLE} people x {TRIALS:,} trials"
    yield Comparison(work, ours, "JAX", theirs, f"every expectation within {gap:.0e}", target=4)


def contest_of(people: int) -> tuple[float, float]:
    """The CPU seconds of a contest of the four fitted learners, and this process's peak memory in MB."""
    steps = draw_steps(people)
    subject, trial = np.indices(steps.shape).reshape(2, -1)
    rng = np.random.default_rng(1)
    trials = pd.DataFrame({"subject": subject, "block": trial // BLOCK + 1})
    trials["stimulus"] = steps.cumsum(axis=1).ravel() % SYMBOLS
    trials["correct"] = rng.random(len(trials)) > 0.05
    trials["rt"] = rng.lognormal(6.2, 0.2, len(trials)) - 30 * (steps.ravel() == 1)
    sk.compare_learners(trials[:TRIALS])  # compiles
    seconds, _ = timed(partial(sk.compare_learners, trials), 1)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def report(sizes: tuple[int, ...] = SIZES) -> None:
    """Each size runs in a fresh process, so that its memory is its own. A spawned one would inherit our peak."""
    print(f"\n| Contest, people x {TRIALS:,} trials | CPU time | Growth | Peak memory |\n" + "|---" * 4 + "|")
    before = None
    for people in sizes:
        with ProcessPoolExecutor(1, get_context("forkserver")) as pool:
            seconds, megabytes = pool.submit(contest_of, people).result()
        growth = f"{seconds / before:.1f}×" if before else ""
        print(f"| {people:,} | {seconds:.3g} s | {growth} | {megabytes:.0f} MB |", flush=True)
        before = seconds
