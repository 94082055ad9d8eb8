"""`fit_hmm` beside dynamax, hmmlearn and deeptime, on the same data and from the same starts.

The peers run plain EM, and would take hours. So each takes a few steps, which must give the log-likelihoods of our
plain steps, and its time for a step is multiplied by the number of steps that plain EM needs. No peer has floors.
"""

import logging
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing import Comparison, timed
from seqknow.grammar import Grammar
from seqknow.hmm.em import Optima, climb
from seqknow.hmm.fit import fit_hmm, grammar_layout
from seqknow.hmm.layout import Layout
from seqknow.hmm.runs import read_runs
from seqknow.hmm.trie import build_trie
from seqknow.symbols import encode
from tests.hmm import material

SHARED = Path(__file__).parents[2] / "shared"
TOLERANCE = 1e-6
SEED = 0

# Given runs of codes and a stack of starts, a peer prepares a function of the number of EM steps, which returns each
# start's log-likelihood before the last of them.
Peer = Callable[[list[np.ndarray], Layout, np.ndarray], Callable[[int], np.ndarray]]


@dataclass(frozen=True)
class Workload:
    name: str
    grammar: Grammar
    blocks: list[Any]
    starts: int
    floor: float = 0

    @cached_property
    def layout(self) -> Layout:
        return grammar_layout(self.grammar, self.floor)

    @cached_property
    def ours(self) -> tuple[float, list[Any]]:
        options: dict[str, Any] = {"starts": self.starts, "floor": self.floor, "tol": TOLERANCE, "seed": SEED}
        return timed(lambda: [fit_hmm(block, self.grammar, select="likelihood", **options) for block in self.blocks])

    @cached_property
    def plain(self) -> list[Optima]:
        starts = self.layout.random_starts(self.starts, SEED)
        return [_plain_em(block, self.layout, starts, TOLERANCE, 10**6) for block in self.blocks]

    @property
    def lead(self) -> float:
        """Our best log-likelihood less plain EM's, in the block where that is lowest."""
        pairs = zip(self.ours[1], self.plain, strict=True)
        return min(fit.log_likelihood - plain.log_likelihood.max() for fit, plain in pairs)

    def beside(self, name: str, step: float, agreement: str, target: float | None) -> Comparison:
        total = step * sum(int(plain.iterations.sum()) for plain in self.plain)
        agreement += f"; our best log-likelihood less plain EM's is at worst {self.lead:+.1g}"
        return Comparison(self.name, self.ours[0], name, total, agreement, target, extrapolated=True)


def run() -> Iterator[Comparison]:
    logging.getLogger("hmmlearn").setLevel(logging.ERROR)
    fit_hmm(["ADB"], material.VISSER)  # compile

    # Knowledge from 0 to .45 puts the generators at distances from .7 to .35.
    blocks = [material.block(material.VISSER, known, seed) for seed, known in enumerate(np.linspace(0, 0.45, 24))]
    paper = Workload("HMM, 24 blocks x 300 starts", material.VISSER, blocks, 300, floor=0.002)
    if paper.lead < -1e-3:
        raise AssertionError(f"A block's best log-likelihood is {-paper.lead:.2g} below plain EM's.")
    our_step = paper.ours[0] / sum(int(fit.candidates.iterations.sum()) for fit in paper.ours[1])
    for name, peer, starts, steps, target in ("dynamax", _dynamax, 10, 200, 1000), ("hmmlearn", _hmmlearn, 2, 40, None):
        step, agreement = _step_time(peer, blocks[12], paper.layout, starts, steps)
        yield paper.beside(name, step, agreement, target)
        yield Comparison("HMM, one iteration of one of those starts", our_step, name, step, agreement)

    asrt = material.sample(material.learner(material.ASRT, 0.7), [2000])
    others = [
        Workload("HMM of Reber's grammar, 300 starts", material.REBER, [material.block(material.REBER, 0.5)], 300),
        Workload("HMM of an ASRT, 2,000 symbols, 64 starts", material.ASRT, [asrt], 64),
    ]
    if (SHARED / "data").is_dir():
        people = material.free_generation(SHARED)
        others.append(Workload("HMM of 30 nodes, 30 real people, 64 starts", material.NO_REVERSALS, [people], 64))
    for work in others:
        yield work.beside("hmmlearn", *_step_time(_hmmlearn, work.blocks[0], work.layout, 2, 20), target=500)

    sequences = material.sample(material.random_model(8, "ABCDEFGH", SEED), [100_000])
    yield _free_emissions(sequences, states=8, steps=20)
    yield _free_emissions(sequences, states=32, steps=5)


def _free_emissions(sequences: list[Any], states: int, steps: int, starts: int = 16) -> Comparison:
    seconds, fit = timed(lambda: fit_hmm(sequences, states=states, starts=starts, tol=0, max_iter=steps, seed=SEED), 2)
    theirs, agreement = _step_time(_deeptime, sequences, fit.candidates.layout, 1, steps)
    work = f"HMM with free emissions, {states} states, 100,000 symbols, one iteration of one of {starts} starts"
    # The start is scored too, so there is one more pass over the data than there are steps.
    return Comparison(work, seconds / starts / (steps + 1), "deeptime", theirs, agreement, target=10)


def _plain_em(sequences: Sequence[Any], layout: Layout, starts: np.ndarray, tol: float, steps: int) -> Optima:
    trie = build_trie(read_runs(sequences, layout.symbols), layout)
    return climb(trie, layout, starts, tol, steps, plain_steps=steps)


def _step_time(peer: Peer, sequences: Sequence[Any], layout: Layout, starts: int, steps: int) -> tuple[float, str]:
    """A peer's time for one step of one start, without what it spends before and after, and how well it agrees."""
    vectors = layout.random_starts(starts, SEED)
    fit = peer([encode(sequence, layout.symbols).astype(np.int32) for sequence in sequences], layout, vectors)
    fit(1)
    (short, _), (long, theirs) = timed(lambda: fit(1), 2), timed(lambda: fit(1 + steps), 2)
    unfloored = replace(layout, transition_floors=0 * layout.transition_floors)
    error = np.abs(theirs / _plain_em(sequences, unfloored, vectors, 0, steps).log_likelihood - 1).max()
    if not error < 1e-6:
        raise AssertionError(f"After {steps} steps the log-likelihoods differ by a share of {error:.2g}.")
    return (
        long - short
    ) / steps / starts, f"log-likelihoods after {steps} plain steps differ by a share of {error:.0e}"


def _hmmlearn(runs: list[np.ndarray], layout: Layout, vectors: np.ndarray) -> Callable[[int], np.ndarray]:
    from hmmlearn.hmm import CategoricalHMM

    joined, lengths = np.concatenate(runs)[:, None], list(map(len, runs))

    def fit(vector: np.ndarray, steps: int) -> float:
        model = CategoricalHMM(
            layout.states, n_iter=steps, tol=-np.inf, params="st", init_params="", implementation="scaling"
        )
        model.startprob_, model.transmat_, model.emissionprob_ = layout.split(vector)
        return model.fit(joined, lengths).monitor_.history[-1]

    return lambda steps: np.array([fit(vector, steps) for vector in vectors])


def _dynamax(runs: list[np.ndarray], layout: Layout, vectors: np.ndarray) -> Callable[[int], np.ndarray]:
    """Its smoother takes runs of one length, so they are grouped. Steps and starts are all in one compiled call."""
    import jax

    jax.config.update("jax_enable_x64", True)
    from dynamax.hidden_markov_model import hmm_smoother

    initial, transitions, emissions = layout.split(vectors)
    evidence = np.where(emissions.T > 0, 0, -np.inf)
    groups = [evidence[np.array([run for run in runs if len(run) == length])] for length in set(map(len, runs))]

    def step(_: int, state: Any) -> Any:
        posteriors = [jax.vmap(hmm_smoother, (None, None, 0))(*state[:2], group) for group in groups]
        first, moves, log_likelihood = (
            sum(getattr(posterior, name).sum(axis=0) for posterior in posteriors)
            for name in ("initial_probs", "trans_probs", "marginal_loglik")
        )
        return first / len(runs), moves / jax.numpy.sum(moves, axis=1, keepdims=True), log_likelihood

    fit = jax.jit(jax.vmap(lambda steps, *start: jax.lax.fori_loop(0, steps, step, (*start, 0.0))[2], (None, 0, 0)))
    return lambda steps: np.asarray(fit(steps, initial, transitions))


def _deeptime(runs: list[np.ndarray], layout: Layout, vectors: np.ndarray) -> Callable[[int], np.ndarray]:
    from deeptime.markov.hmm import HiddenMarkovModel, MaximumLikelihoodHMM

    def fit(vector: np.ndarray, steps: int) -> float:
        initial, transitions, emissions = layout.split(vector.copy())
        start = HiddenMarkovModel(transitions, emissions, initial_distribution=initial)
        estimator = MaximumLikelihoodHMM(start, lagtime=1, reversible=False, accuracy=-np.inf, maxit=steps)
        return estimator.fit(runs).fetch_model().likelihoods[-1]

    return lambda steps: np.array([fit(vector, steps) for vector in vectors])
