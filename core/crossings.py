"""Finds where a function rises through zero: the minima of whatever it is the slope of."""

from collections.abc import Callable

import numpy as np

from .arrays import Array

# Thirteen splits into sixteen narrow a bracket by 2⁻⁵².
_CUTS = np.linspace(0, 1, 17)
_ROUNDS = 13

Function = Callable[[Array], Array]


def local_minima(value: Function, slope: Function, points: Array) -> Array:
    """Found from the slope's sign, which keeps the digits that comparing values would halve."""
    above = rising_zeros(slope, points)
    # A dip can be narrower than the gap between floats.
    below = np.nextafter(above, -np.inf)
    at_above, at_below = value(np.stack([above, below]))
    return np.where((at_below < at_above) & ~np.isclose(at_below, at_above, atol=0), below, above)


def rising_zeros(function: Function, points: Array) -> Array:
    """One zero for each rise between neighbouring `points`. Only the function's sign is used.

    The function is taken to be negative at the least point and positive at the greatest, so there
    is always a zero, even when rounding has merged the points.
    """
    points = np.unique(points)
    if len(points) == 1:
        return points
    risen = function(points) >= 0
    risen[0], risen[-1] = False, True
    cells = np.flatnonzero(~risen[:-1] & risen[1:])
    low, high, each = points[cells], points[cells + 1], np.arange(len(cells))
    for _ in range(_ROUNDS):
        cuts = low[:, None] + (high - low)[:, None] * _CUTS
        cuts[:, -1] = high
        risen = np.ones(cuts.shape, dtype=bool)
        risen[:, 1:-1] = function(cuts[:, 1:-1]) >= 0
        first = risen[:, 1:].argmax(axis=1)
        low, high = cuts[each, first], cuts[each, first + 1]
    return high
