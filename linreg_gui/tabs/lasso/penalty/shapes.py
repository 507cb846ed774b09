"""The penalty |w|^q as pictures: its contour, and what it does to one weight."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array, Mask
from core.shrinkage import shrink

from ....experiment.axis import Axis

_QUARTER = np.linspace(0, np.pi / 2, 41)
# Far more than is in view, because the axes stand still while λ is dragged.
_SIZES = np.append(0.0, np.geomspace(1e-3, 1e3, 500))


def penalty_contour(weights: Array, q: float, penalised: Mask, across: Axis) -> tuple[Array, Array]:
    """w₀ and w₁ around all the weights that cost no more than these."""
    if not penalised[0]:
        wide = across.widened(20)
        sides = np.array([wide.low, wide.high, wide.high, wide.low, wide.low])
        return sides, abs(weights[1]) * np.array([1.0, 1, -1, -1, 1])
    largest = float(np.abs(weights).max())
    radius = largest * np.linalg.norm(weights / (largest or 1), q)
    rising = radius * np.sin(_QUARTER) ** (2 / q)
    half = np.append(rising[::-1], -rising), np.append(rising, rising[::-1])
    return np.append(half[0], -half[0]), np.append(half[1], -half[1])


@dataclass(frozen=True)
class Shrinkage:
    axes: tuple[Axis, Axis]
    before: Array
    after: Array


def shrinkage_of(lam: float, q: float, reach: float) -> Shrinkage:
    """Over at least ±`reach`, and far enough to show where the weight leaves zero."""
    if q <= 1:
        reach = max(reach, 1.5 * lam ** (1 / (2 - q)))
    before = reach * _SIZES
    after = shrink(before, lam, q)
    if q < 1 and lam > 0:  # a gap where the weight jumps
        after[np.argmax(after > 0)] = np.nan
    axes = Axis("unpenalised a", -reach, reach), Axis("penalised w", -reach, reach)
    return Shrinkage(axes, np.append(-before[::-1], before), np.append(-after[::-1], after))
