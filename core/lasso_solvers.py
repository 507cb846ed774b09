"""Three iterations that approach the lasso's weights from w = 0, with every step kept.

While no weight changes sign, soft thresholding only subtracts a constant and a step is an affine
map. So each method can forecast many steps at once. A forecast is kept as far as the method's own
rule, applied to each forecast step, gives the same signs.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Array, non_negative
from .lasso_steps import CoordinateDescent, Fista, Ista, Method
from .progress import checkpoint

PATIENCE = 4  # Steps with the same signs before a forecast is worth its cost.
FIRST_FORECAST = 64
FORECAST_ENTRIES = 2**16


@dataclass(frozen=True)
class LassoRun:
    path: Array
    """The start, then a row for each step."""
    steps: int
    converged: bool
    """Whether, in the last step, no weight moved by as much as the tolerance."""


def lasso_ista(
    Phi: ArrayLike,
    t: ArrayLike,
    lam: float,
    *,
    penalised: ArrayLike | None = None,
    max_steps: int = 50_000,
    tolerance: float = 1e-10,
) -> LassoRun:
    """A gradient step of 1/λ_max, then soft thresholding."""
    return _run(Ista(Phi, t, lam, penalised), max_steps, tolerance)


def lasso_fista(
    Phi: ArrayLike,
    t: ArrayLike,
    lam: float,
    *,
    penalised: ArrayLike | None = None,
    max_steps: int = 50_000,
    tolerance: float = 1e-10,
) -> LassoRun:
    """ISTA's step, taken from wₖ + (k − 1)/(k + 2)·(wₖ − wₖ₋₁)."""
    return _run(Fista(Phi, t, lam, penalised), max_steps, tolerance)


def lasso_coordinate_descent(
    Phi: ArrayLike,
    t: ArrayLike,
    lam: float,
    *,
    penalised: ArrayLike | None = None,
    max_steps: int = 50_000,
    tolerance: float = 1e-10,
) -> LassoRun:
    """Each weight in turn is set to its best value. One step is a sweep over them all."""
    return _run(CoordinateDescent(Phi, t, lam, penalised), max_steps, tolerance)


def _run(method: Method, max_steps: int, tolerance: float) -> LassoRun:
    non_negative("max_steps", max_steps)
    tolerance = non_negative("tolerance", tolerance)
    size = len(method.gram)
    recent = np.zeros((2, size))
    blocks, done, converged = [recent[1:]], 0, False
    signs, steady = method.pattern(recent[1]), 0
    while done < max_steps and not converged:
        checkpoint(done / max_steps)
        # An eigendecomposition costs more the more weights there are.
        if steady >= PATIENCE + size // 8:
            count = min(
                max(FIRST_FORECAST, 2 * steady),
                FORECAST_ENTRIES // (size + 1) + 1,
                max_steps - done,
            )
            path = _forecast(method, recent, done, count)
            steady = steady + count if len(path) == count + 2 else 0
        else:
            path = np.concatenate([recent, method.step(recent, done)[None]])
            before, signs = signs, method.pattern(path[2])
            steady = steady + 1 if before.tobytes() == signs.tobytes() else 0
        settled = (np.abs(path[2:] - path[1:-1]) < tolerance).all(axis=1)
        if converged := bool(settled.any()):
            path = path[: settled.argmax() + 3]
        blocks.append(path[2:])
        recent, done = path[-2:], done + len(path) - 2
    return LassoRun(np.concatenate(blocks), done, converged)


def _forecast(method: Method, recent: Array, done: int, count: int) -> Array:
    """`recent`, then up to `count` more steps: as many as keep its signs."""
    signs = method.pattern(recent[1])
    moving = (signs != 0) & (method.gram.diagonal() > 0)
    # Each weight's steps lie together in memory, since NumPy is slow along short rows.
    path = np.empty((count + 2, len(signs)), order="F")
    path[0], path[1:] = recent
    if moving.any():
        path.T[moving, 2:] = recent[1, moving, None] + method.forecast(recent, done, moving, count)
    wrong = (method.pattern(method.replay(path, done)) != signs).any(axis=1)
    return path[: wrong.argmax() + 2].copy("F") if wrong.any() else path
