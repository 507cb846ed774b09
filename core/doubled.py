"""Doubled precision: a number is a pair of floats, the second holding what the first rounds off."""

import numpy as np

from .arrays import Array

Doubled = tuple[Array, Array]

# Two slices of 20 bits multiply, and 4096 such products add up, within a float's 53 bits.
SLICE_BITS = 20
MOST_TERMS = 4096


def exact_sum(a: Array, b: Array | float) -> Doubled:
    """Knuth's two-sum."""
    total = a + b
    share = total - a
    return total, (a - (total - share)) + (b - share)


def _halves(a: Array | float) -> Doubled:
    spread = np.multiply(a, 2.0**27 + 1)
    high = spread - (spread - a)
    return high, a - high


def exact_product(a: Array, b: Array | float) -> Doubled:
    """Dekker's two-product."""
    (a1, a2), (b1, b2) = _halves(a), _halves(b)
    product = a * b
    return product, (((a1 * b1 - product) + a1 * b2) + a2 * b1) + a2 * b2


def add(a: Doubled, b: Doubled) -> Doubled:
    high, low = exact_sum(a[0], b[0])
    return exact_sum(high, low + (a[1] + b[1]))


def add_float(a: Doubled, b: Array) -> Doubled:
    high, low = exact_sum(a[0], b)
    return exact_sum(high, low + a[1])


def multiply(a: Doubled, b: Doubled) -> Doubled:
    high, low = exact_product(a[0], b[0])
    return exact_sum(high, low + (a[0] * b[1] + a[1] * b[0]))


def power_of_two_above(values: Array) -> Array:
    return np.asarray(np.ldexp(1.0, np.frexp(values)[1]))


def slices(high: Array, low: Array | None, bound: Array | float) -> tuple[Array, Array, Array]:
    """Two short slices on fixed grids, and the rest. `bound` is a power of two above the values."""
    coarse = bound * (1.5 * 2.0 ** (52 - SLICE_BITS))
    fine = coarse * 2.0**-SLICE_BITS
    first = (high + coarse) - coarse
    rest = high - first
    second = (rest + fine) - fine
    rest -= second
    return first, second, rest if low is None else rest + low


def matrix_product(sliced: tuple[Array, ...], columns: Doubled) -> Doubled:
    """A sliced matrix times columns, to about 93 bits (Ozaki's error-free splitting).

    The leading products are exact in ordinary arithmetic, so BLAS can do the work.
    """
    A1, A2, A3 = sliced
    v1, v2, v3 = slices(
        *columns, power_of_two_above(np.abs(columns[0]).max(axis=-2, keepdims=True))
    )
    high, low = exact_sum(A1 @ v1, A1 @ v2 + A2 @ v1)
    return high, low + (A1 @ v3 + A2 @ (v2 + v3) + A3 @ columns[0])
