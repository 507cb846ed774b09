"""Cuts lines at the edge of a plot: Qt is slow, and then wrong, on coordinates far outside it."""

import numpy as np

from core.arrays import Array

MARGIN = 40  # pixels


def visible_segments(x: Array, y: Array, width: float, height: float) -> Array:
    """The pieces of one polyline that are in view, a row (x₀, y₀, x₁, y₁) each. NaN breaks it."""
    points = np.column_stack([x, y])
    low, high = -MARGIN, np.array([width, height]) + MARGIN
    if ((points >= low) & (points <= high)).all():
        return np.hstack([points[:-1], points[1:]])
    points = np.clip(points, -1e12, 1e12)
    start, step = points[:-1], np.diff(points, axis=0)
    with np.errstate(all="ignore"):  # Liang and Barsky's clipping
        to_low, to_high = (low - start) / step, (high - start) / step
        enters = np.maximum(np.minimum(to_low, to_high).max(axis=1), 0)
        leaves = np.minimum(np.maximum(to_low, to_high).min(axis=1), 1)
    seen = enters <= leaves
    start, step = start[seen], step[seen]
    return np.hstack([start + enters[seen, None] * step, start + leaves[seen, None] * step])
