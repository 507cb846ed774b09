"""The global minimum at other values of λ, from the optimum a down towards zero."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Mask
from core.penalty import penalised_minima

from ....experiment.axis import Axis
from ....experiment.bowl import Bowl
from ....experiment.memory import remembered
from ....experiment.text import roughly
from .shapes import penalty_contour

Pair = tuple[float, ...]
# Roughly the share of a that is left at each stop.
SHARES = np.arange(11, 0, -1) / 12
# The stops at which the two contours are drawn.
CONTACTS = [3, 7]
NEAR = 0.9


@dataclass(frozen=True)
class Trail:
    lambdas: Array
    # A row for each λ. They are not joined, because for q < 1 the minimum jumps.
    weights: Array


@remembered
def trail_of(rows: tuple[Pair, ...], optimum: Pair, q: float, free_bias: bool) -> Trail:
    """`rows` are those of ΦᵀΦ. Each λ is what one weight would need to shrink to its share."""
    H, a, penalised = np.array(rows), np.array(optimum), np.array([not free_bias, True])
    way = np.array([-H[0, 1] / (H[0, 0] or 1) * a[1], a[1]]) if free_bias else a
    with np.errstate(all="ignore"):
        scale = 2 * (way @ H @ way) / (np.abs(a[penalised]) ** q).sum()
        lambdas = scale * (1 - SHARES) * SHARES ** min(1 - q, 0) / max(q, 1)
    if not (np.isfinite(lambdas).all() and scale > 0):  # there is nothing to shrink
        return Trail(np.empty(0), np.empty((0, 2)))
    rounded = np.array([float(f"{lam:.2g}") for lam in lambdas])
    return Trail(rounded, penalised_minima(H, a, rounded, q, penalised=penalised)[0])


@dataclass(frozen=True)
class Contacts:
    """The same picture at a few other λ, with a row for each."""

    names: list[str]
    weights: Array
    touching: tuple[Array, Array]
    contours: tuple[Array, Array]


def contacts_on(
    trail: Trail, minimum: Array, bowl: Bowl, q: float, penalised: Mask, across: Axis
) -> Contacts:
    """Empty once the minimum has left a: its own contact then shows, and these would hide it."""
    shrunk = np.linalg.norm(minimum[penalised]) < NEAR * np.linalg.norm(bowl.centre[penalised])
    stops = CONTACTS if len(trail.lambdas) and not shrunk else []
    weights = trail.weights[stops]
    contours = [penalty_contour(w, q, penalised, across) for w in weights]
    return Contacts(
        [f"λ = {roughly(lam)}" for lam in trail.lambdas[stops]],
        weights,
        bowl.contours(bowl.height(weights)),
        (np.array([w0 for w0, _ in contours]), np.array([w1 for _, w1 in contours])),
    )
