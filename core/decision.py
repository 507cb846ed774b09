"""The expected loss ∫ L(f − t) p(t) dt of a prediction f, and the f that minimises it."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, Mask, finite
from .crossings import local_minima
from .densities import LOG_ROOT_TWO_PI, Bell, Density, Gaussian
from .losses import MAX_Q, LogError, Loss, Minkowski, Pinball, Window

# A standard normal has 2e-17 of its mass beyond this.
_REACH = 8.5
_BLOCK = 128
_TINY = 1e-300


@dataclass(frozen=True)
class Decision:
    best: float  # the global minimiser; the least of them in a tie
    loss: float
    minima: tuple[float, ...]  # every local minimiser, rising, `best` among them
    losses: tuple[float, ...]


def expected_loss(density: Density, loss: Loss, f: ArrayLike) -> Array:
    """One value for each prediction in `f`."""
    predictions = finite("f", f, np.ndim(f))
    if isinstance(loss, Window):
        return density.cdf(predictions, -loss.epsilon) + density.survival(predictions, loss.epsilon)
    flat = predictions.ravel()
    total = np.zeros(len(flat))
    for first in range(0, len(flat), _BLOCK):
        block = slice(first, first + _BLOCK)
        for weight, bell in density.bells:
            nodes = _nodes(bell, flat[block])
            total[block] += weight * nodes.mean(loss.shape(nodes.errors))
    return total.reshape(predictions.shape)


@lru_cache(maxsize=64)
def best_prediction(density: Density, loss: Loss) -> Decision:
    # A narrower window has the same minimisers, but its two ends round together.
    searched = Window(max(loss.epsilon, density.resolution)) if isinstance(loss, Window) else loss
    found = np.atleast_1d(_minimisers(density, searched))
    # Rounding can flip the slope's sign more than once at a single minimum.
    minima = found[np.diff(found, prepend=-np.inf) > density.resolution]
    losses, ranks = (expected_loss(density, each, minima) for each in (loss, searched))
    # Mirror-image minima differ only by rounding, which must not choose between them.
    best = np.isclose(ranks, ranks.min(), rtol=1e-14, atol=0).argmax()
    return Decision(
        float(minima[best]), float(losses[best]), tuple(minima.tolist()), tuple(losses.tolist())
    )


def _minimisers(density: Density, loss: Loss) -> Array | float:
    if isinstance(loss, Pinball):
        return density.quantile(loss.alpha)
    if loss == Minkowski(1):
        return density.median
    if loss == Minkowski(2) or isinstance(density, Gaussian):
        return density.mean
    value, points = partial(expected_loss, density, loss), density.landmarks
    if isinstance(loss, Window):
        epsilon = loss.epsilon
        return local_minima(
            value,
            lambda f: density.log_pdf(f, -epsilon) - density.log_pdf(f, epsilon),
            np.concatenate([points - epsilon, points + epsilon]),
        )
    # Below every mode the expected loss can only fall.
    lowest = min(bell.mode for _, bell in density.bells)
    low, high = density.plot_range
    points = points[points >= np.nextafter(lowest, -np.inf)]
    return local_minima(value, partial(_slope, density, loss, high - low), points)


def _slope(density: Density, loss: Minkowski | LogError, unit: float, f: Array) -> Array:
    """A positive multiple of the expected loss's slope. Errors in `unit`s cannot overflow."""
    total = np.zeros(f.size)
    for weight, bell in density.bells:
        nodes = _nodes(bell, f.ravel())
        errors = _off_zero(nodes.errors / unit)
        values = loss.shape(errors)
        slopes = nodes.mean(loss.log_slope(values) / errors)
        if isinstance(loss, LogError) or loss.q < 1:
            # L′ is too singular at t = f to integrate, so the derivative is moved on to the bell.
            by_z = nodes.mean(bell.bend * loss.log_slope(values) - nodes.z * values)
            per_z = np.exp(bell.log_stretch + bell.bend * nodes.split) / unit
            slopes = np.where(nodes.inside, by_z / per_z, slopes)
        total += weight * slopes
    return total.reshape(f.shape)


@dataclass(frozen=True)
class _Nodes:
    """A quadrature over one bell's z, with a row for each prediction f."""

    inside: Mask  # whether f lies within the bell's reach
    split: Array  # where the nodes crowd together: at t = f, if that is inside
    z: Array
    errors: Array  # f − t
    weights: Array

    def mean(self, values: Array) -> Array:
        return np.asarray(np.einsum("fn,fn->f", self.weights, values))


def _nodes(bell: Bell, f: Array) -> _Nodes:
    # t^q moves a log-normal's mass up by q·bend.
    low, high = -_REACH - bell.bend, _REACH + MAX_Q * bell.bend
    shares, widths = _tanh_sinh(math.ceil(high - low))
    at_f = bell.z(f)
    inside = (low < at_f) & (at_f < high)
    split = np.where(inside, at_f, 0.0)
    sides = np.stack([low - split, high - split], axis=1)[..., None]
    steps = (sides * shares).reshape(len(f), -1)
    z = split[:, None] + steps
    weights = (np.abs(sides) * widths).reshape(len(f), -1) * np.exp(-(z**2) / 2 - LOG_ROOT_TWO_PI)
    errors = np.where(inside, 0.0, f - bell.t(split))[:, None] - bell.rise(split[:, None], steps)
    return _Nodes(inside, split, z, _off_zero(errors), weights)


def _off_zero(errors: Array) -> Array:
    """A node of no weight can round on to the singularity itself."""
    return np.where(errors == 0, _TINY, errors)


@lru_cache
def _tanh_sinh(fineness: int) -> tuple[Array, Array]:
    """Nodes and weights on (0, 1), crowded towards the ends so that a singularity does no harm."""
    u = np.arange(-3 * fineness, 3 * fineness + 1) / fineness
    stretched = np.pi / 2 * np.sinh(u)
    widths = np.pi / 4 * np.cosh(u) / np.cosh(stretched) ** 2 / fineness
    return 1 / (1 + np.exp(-2 * stretched)), widths
