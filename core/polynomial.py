"""Polynomial least squares, fitted where it is well conditioned and converted exactly."""

import math
from dataclasses import dataclass
from fractions import Fraction

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite
from .doubled import Doubled, add, exact_product, exact_sum, multiply
from .least_squares import solve
from .progress import checkpoint

BLOCK_ROWS = 2**14


@dataclass(frozen=True)
class PolynomialFit:
    """`weights` multiply x⁰, x¹, …, or x¹, x², … without a bias.

    The fit itself is a polynomial in u = (x − centre)/scale, times x if there is no bias. If the
    data leave it undetermined, it is the one whose `mapped` weights have the least norm.
    """

    weights: Array
    rank: int
    bias: bool
    centre: float
    scale: float
    mapped: Doubled

    def predict(self, x: ArrayLike) -> Array:
        """The curve at x, from the mapped form: far from 0 the powers of x cancel too much."""
        x = finite("x", x, 0, 1, 2)
        y = (np.zeros_like(x), np.zeros_like(x))
        plain = y[0]
        with np.errstate(over="ignore", invalid="ignore"):
            u = _mapped(x, self.centre, self.scale)
            for high, low in zip(self.mapped[0][::-1], self.mapped[1][::-1], strict=True):
                checkpoint()
                y = add(multiply(y, u), (high, low))
                plain = plain * u[0] + high
            # Doubled arithmetic turns an overflow into NaN, where plain arithmetic keeps its sign.
            return np.where(np.isnan(y[0]), plain, y[0]) * (1.0 if self.bias else x)


def fit_polynomial(x: ArrayLike, t: ArrayLike, degree: int, bias: bool = True) -> PolynomialFit:
    x, t = finite("x", x, 1), finite("t", t, 1)
    if len(x) != len(t):
        raise ValueError(f"x has {len(x)} values but t has {len(t)}")
    if not isinstance(degree, int | np.integer) or degree < 0:
        raise ValueError(f"degree must be a whole number, 0 or more, not {degree}")
    left, right = (float(x.min()), float(x.max())) if len(x) else (0.0, 0.0)
    centre, scale = left / 2 + right / 2, (right / 2 - left / 2) or 1.0

    Phi, Phi_low = np.empty((2, degree + bool(bias), len(x)))
    for start in range(0, len(x), BLOCK_ROWS):
        rows = slice(start, start + BLOCK_ROWS)
        u = _mapped(x[rows], centre, scale)
        # x·uʲ spans the same curves as xʲ⁺¹, so even a fit through the origin can be centred.
        column = (np.ones_like(u[0]) if bias else x[rows], np.zeros_like(u[0]))
        for power in range(len(Phi)):
            checkpoint()
            column = multiply(column, u) if power else column
            Phi[power, rows], Phi_low[power, rows] = column

    (high, low), rank = solve(Phi.T, t[:, None], Phi_low.T)
    mapped = high[:, 0], low[:, 0]
    exact = [Fraction(a) + Fraction(b) for a, b in zip(*mapped, strict=True)]
    return PolynomialFit(_unmap(exact, centre, scale), rank, bool(bias), centre, scale, mapped)


def unmap_polynomial(weights: ArrayLike, centre: float, scale: float) -> Array:
    """Weights for powers of u = (x − centre)/scale as weights for powers of x, rounded once."""
    if not (math.isfinite(centre) and math.isfinite(scale) and scale):
        raise ValueError("centre and scale must be finite, and scale must not be 0")
    exact = [Fraction(weight) for weight in finite("weights", weights, 1)]
    return _unmap(exact, float(centre), float(scale))


def _mapped(x: Array, centre: float, scale: float) -> Doubled:
    high, low = exact_sum(x, -centre)
    u = high / scale
    product, lost = exact_product(u, scale)
    return u, ((high - product) - lost + low) / scale


def _unmap(weights: list[Fraction], centre: float, scale: float) -> Array:
    """Horner's rule on whole numbers, because reducing fractions at each step is slow."""
    shift, width = Fraction(centre), Fraction(scale)
    # All denominators are powers of two, so the largest is common to all.
    unit = max(shift.denominator, width.denominator)
    common = max((weight.denominator for weight in weights), default=1)
    # With v = unit·x, u = (v − a)/b for whole a and b.
    a, b = int(shift * unit), int(width * unit)
    numerators: list[int] = []
    b_power = 1
    for weight in reversed(weights):
        checkpoint()
        b_power *= b
        raised = [int(weight * common) * b_power, *numerators]
        numerators = [up - a * same for up, same in zip(raised, [*numerators, 0], strict=True)]
    bits = unit.bit_length() - 1
    denominator = common * b_power
    return np.array([_ratio(n << (bits * j), denominator) for j, n in enumerate(numerators)])


def _ratio(numerator: int, denominator: int) -> float:
    try:
        return numerator / denominator
    except OverflowError:
        return math.inf if (numerator > 0) == (denominator > 0) else -math.inf
