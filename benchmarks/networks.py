"""Training 64 networks for 30,000 trials, against the fastest JAX that we could write."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import jax
import jax.numpy as jnp
import numpy as np

from benchmarks.timing import Comparison, timed
from seqknow.networks.lanes import by_layer, initial_weights, wiring_for
from seqknow.networks.settings import NetworkSettings
from seqknow.networks.train import train_networks

NETWORKS, TRIALS, SYMBOLS = 64, 30_000, 6
TOLERANCE = 1e-3


def jax_trainer(settings: NetworkSettings, unroll: int = 4) -> Callable[..., Any]:
    """A scan under vmap, with gradients by hand and the weights stored as (slow + fast, fast)."""
    one = jnp.ones(1)

    def change(layer: Any, gradient: Any) -> Any:
        total, fast = layer
        return (
            total + (settings.rate + settings.fast_rate) * gradient - (1 - settings.fast_decay) * fast,
            settings.fast_decay * fast + settings.fast_rate * gradient,
        )

    def step(state: Any, pair: Any) -> Any:
        lower, upper, context = state
        symbol, target = jax.nn.one_hot(pair, SYMBOLS)
        x = jnp.concatenate([one, symbol, context])
        h = jax.nn.sigmoid(lower[0] @ x)
        biased = jnp.concatenate([one, h])
        y = jax.nn.sigmoid(upper[0] @ biased)
        if settings.architecture == "aarn":
            target = jnp.concatenate([target, symbol, context])
        delta = (target - y) * y * (1 - y)
        back = (delta @ upper[0])[1:] * h * (1 - h)
        return (change(lower, jnp.outer(back, x)), change(upper, jnp.outer(delta, biased)), h), y[:SYMBOLS]

    def train(lower: Any, upper: Any, codes: Any) -> Any:
        state = (lower, jnp.zeros_like(lower)), (upper, jnp.zeros_like(upper)), jnp.full(settings.hidden, 0.5)
        return jax.lax.scan(step, state, jnp.stack([codes[:-1], codes[1:]], axis=1), unroll=unroll)[1]

    compiled = jax.jit(jax.vmap(train))
    return lambda *arrays: compiled(*arrays).block_until_ready()


def run() -> Iterator[Comparison]:
    jax.config.update("jax_enable_x64", False)  # the HMM benchmark turns it on
    # Each symbol is one or two on from the last, so there is something to learn.
    sequences = np.random.default_rng(0).integers(1, 3, (NETWORKS, TRIALS)).cumsum(axis=1) % SYMBOLS
    seeds = range(NETWORKS)
    for settings in NetworkSettings(architecture="srn"), NetworkSettings(architecture="aarn"):
        name = settings.architecture.upper()
        wiring = wiring_for(SYMBOLS, settings)
        start = by_layer(wiring, initial_weights(wiring, settings.initial_weights, seeds))
        # The least of several runs leaves out the first, which compiles.
        ours, trained = timed(
            partial(train_networks, sequences, range(SYMBOLS), seed=seeds, **settings.model_dump()), 5
        )
        theirs, outputs = timed(partial(jax_trainer(settings), *start, sequences), 5)
        gap = np.abs(np.array(trained.outputs) - np.asarray(outputs)).max()
        if not gap < TOLERANCE:
            raise AssertionError(f"The {name}s' outputs differ from JAX's by {gap:.2g}.")
        work = f"{NETWORKS} {name}s x {TRIALS:,} trials"
        yield Comparison(work, ours, "JAX", theirs, f"every output within {gap:.0e}", target=5)
