"""Basis functions φⱼ(x), without the bias. Each adds a last axis, j, to the shape of x.

Exported scripts quote these functions, so each uses NumPy and nothing else from this file.
With order="F" NumPy's loops run along x, which is several times faster than along the few j.
"""

import numpy as np

from .arrays import Array


def polynomial(x: Array, size: int) -> Array:
    """x, x², …"""
    return np.cumprod(np.broadcast_to(x[..., None], (*x.shape, size)), axis=-1, dtype=np.float64)


def gaussian(x: Array, centres: Array, width: float) -> Array:
    """exp(−(x − μ)² / 2s²)"""
    offset: Array = np.subtract(x[..., None], centres, order="F")
    return np.exp(offset**2 / (-2 * width**2))


def logistic(x: Array, centres: Array, width: float) -> Array:
    """σ((x − μ) / s), written so that neither tail overflows."""
    a = np.subtract(x[..., None], centres, order="F") / width
    return np.asarray(np.exp(np.minimum(a, 0)) / (1 + np.exp(-np.abs(a))))


def tanh(x: Array, centres: Array, width: float) -> Array:
    """tanh((x − μ) / s)"""
    return np.tanh(np.subtract(x[..., None], centres, order="F") / width)


def spline(x: Array, centres: Array, width: float) -> Array:
    """Cubic B-splines on knots that lie `width` apart."""
    distance = np.abs(np.subtract(x[..., None], centres, order="F"))
    r = np.round(distance / width, 14)  # so that a spline is exactly 0 on its outer knots
    outer, inner = np.maximum(2 - r, 0), np.maximum(1 - r, 0)
    return np.asarray((outer * outer * outer - 4 * inner * inner * inner) / 6)


def fourier(x: Array, size: int, low: float, high: float) -> Array:
    """sin 2πz, cos 2πz, sin 4πz, …, where z runs from 0 at `low` to 1 at `high`."""
    z = (x[..., None] - low) / (high - low)
    j = np.arange(size)
    # On evenly spaced x, fast waves repeat slow ones or vanish. Rounding the phase keeps that
    # exact, so that the rank does not count rounding errors as a column.
    turns = np.round((j // 2 + 1) * z + (j % 2) / 4, 12) % 1
    return np.where(turns % 0.5 == 0, 0.0, np.sin(2 * np.pi * turns))


def haar(x: Array, size: int, low: float, high: float) -> Array:
    """Steps from +1 to −1 on the whole range, then on its halves, its quarters, …"""
    z = (x[..., None] - low) / (high - low)
    z = np.where(z == 1, np.nextafter(1, 0), z)  # the last step includes its end
    j = np.arange(1, size + 1)
    pieces = 2.0 ** np.floor(np.log2(j))
    half = np.floor(2 * pieces * z) - 2 * (j - pieces)
    return np.asarray((half == 0) * 1.0 - (half == 1))
