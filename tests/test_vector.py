import numba
import numpy as np
import pytest

from seqknow import vector
from seqknow.vector import (
    bits_as_exponent,
    exponent,
    load,
    load_quarter,
    power_below,
    scratch,
    splat,
    sqrt,
    store,
    store_quarter,
    sums_of_quarters,
    view,
    where_less,
)


@numba.njit
def operate(x, out):
    a, b = load(x, 0), load(x, 1)
    total = splat(x[0, 0])
    total += a
    store(out, 0, (2 - a) * b / (b + 0.5))
    store(out, 1, total)
    store(out, 2, where_less(a, b, a, -1))
    store(out, 3, power_below(a))
    store(out, 4, 7)
    store(out, 5, bits_as_exponent(load(x, 2)))


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_every_lane_follows_numpy(dtype):
    x, out = vector.zeros((3,), dtype), vector.zeros((6,), dtype)
    x[:2] = np.random.default_rng(0).uniform(0.01, 9, x[:2].shape)
    powers, kind = np.arange(vector.lanes(dtype)) - 4, np.finfo(dtype)
    x[2] = 2**kind.nmant + kind.maxexp - 1 + powers
    operate(x, out)
    a, b, _ = x
    expected = [(2 - a) * b / (b + 0.5), a + a[0], np.where(a < b, a, -1), 2 ** np.floor(np.log2(a)), 7 + 0 * a]
    np.testing.assert_allclose(out, [*expected, 2.0**powers], rtol=1e-6)


@numba.njit
def by_quarters(x, out):
    given, results = view(x), view(out)
    results[0] = load_quarter(given, 6)
    store_quarter(results, 5, given[2])
    store_quarter(results, 7, 3)
    results[2] = sums_of_quarters(given[0], given[1], given[2], given[3])


def test_quarters_are_read_written_and_summed():
    x, out = vector.zeros((2, 4), np.float32)
    x[:] = np.random.default_rng(0).integers(0, 1000, x.shape)
    by_quarters(x, out)
    quarters = x.reshape(4, 4, 4)
    np.testing.assert_array_equal(out[0], np.tile(quarters[1, 2], 4))
    np.testing.assert_array_equal(out[1], np.r_[np.zeros(4), quarters[2, 0], np.zeros(4), np.full(4, 3)])
    np.testing.assert_array_equal(out[2], quarters.sum(axis=1).ravel())


def test_vectors_lie_within_cache_lines():
    assert all(vector.zeros((n, 2), np.float32).ctypes.data % vector.BYTES == 0 for n in range(1, 9))


@numba.njit
def point(x, out):
    spare, results = scratch(2), view(out)
    spare[0], spare[1] = sqrt(view(x)[0]), exponent(view(x)[1])
    results[0], results[1] = spare[0], spare[1]


def test_roots_and_exponents_through_pointers():
    x, out = vector.zeros((2, 2), np.float64)
    x[:] = 10 ** np.random.default_rng(0).uniform(-300, 300, x.shape)
    point(x, out)
    np.testing.assert_array_equal(out, [np.sqrt(x[0]), np.frexp(x[1])[1] - 1])
