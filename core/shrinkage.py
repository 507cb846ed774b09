"""What a penalty does to one weight, or to each weight of an orthonormal design."""

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, finite, non_negative

MOST_NEWTON_STEPS = 60


def soft_threshold(a: Array, threshold: Array | float) -> Array:
    return a - np.minimum(np.maximum(a, -threshold), threshold)


def check_exponent(q: float) -> None:
    if not 0 < q < np.inf:
        raise ValueError(f"q must be finite and positive, but is {q}")


def shrink(a: ArrayLike, lam: float, q: float) -> Array:
    """The global minimiser of ½(w − a)² + (λ/2)|w|^q, for each a."""
    a, lam = finite("a", a, 0, 1, 2), non_negative("lam", lam)
    check_exponent(q)
    return shrink_each(a, np.asarray(lam), q)


def shrink_each(a: Array, lams: Array, q: float) -> Array:
    """`shrink` without its checks, for values of λ that broadcast to the shape of a."""
    if q == 1 or not lams.any():
        return soft_threshold(a, lams / 2)
    if q == 2:
        return a / (1 + lams)
    # For q < 1 the minimiser jumps from zero when the other local minimum becomes the lower.
    jump = (lams * (1 - q)) ** (1 / (2 - q)) * (2 - q) / (2 - 2 * q) if q < 1 else 0.0
    kept, w = (np.abs(a) > jump) & (lams > 0), np.where(lams > 0, 0.0, a)
    log_lams = np.log(np.broadcast_to(lams, a.shape)[kept])
    w[kept] = a[kept] * _share(log_lams + np.log(q / 2) + (q - 2) * np.log(np.abs(a[kept])), q)
    return w


def _share(log_k: Array, q: float) -> Array:
    """The largest root v = w/a of v + k·v^(q − 1) = 1.

    The logarithm of the left side is convex in u = ln v, so Newton's method cannot overshoot.
    """
    u = np.minimum(0.0, -log_k / (q - 1)) if q > 1 else np.zeros_like(log_k)
    for _ in range(MOST_NEWTON_STEPS):
        excess = np.logaddexp(u, log_k + (q - 1) * u)
        u -= excess / (q - 1 + (2 - q) * np.exp(u - excess))
        if excess.max(initial=0.0) < 1e-12:
            break
    return np.exp(u)
