"""Cuts lines at the edge of a plot, and into dashes. Qt is slow at both, and wrong far outside."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Array

MARGIN, UNNOTICED = 40, 0.2  # pixels


def thinned(x: Array, y: Array) -> tuple[Array, Array]:
    """Rows of points, less every other one for as long as that moves no line noticeably."""
    with np.errstate(all="ignore"):
        while x.shape[1] > 40 and x.shape[1] % 2:
            bends = (np.abs(z[:, :-2:2] + z[:, 2::2] - 2 * z[:, 1::2]).max() for z in (y, x))
            if not all(bend < 2 * UNNOTICED for bend in bends):
                break
            x, y = x[:, ::2], y[:, ::2]
    return x, y


def visible_segments(x: Array, y: Array, width: float, height: float) -> Array:
    """The pieces of one polyline that are in view, a row (x₀, y₀, x₁, y₁) each. NaN breaks it."""
    segments = np.empty((max(len(x) - 1, 0), 4))
    segments[:, 0], segments[:, 1], segments[:, 2], segments[:, 3] = x[:-1], y[:-1], x[1:], y[1:]
    inside = (x >= -MARGIN) & (x <= width + MARGIN) & (y >= -MARGIN) & (y <= height + MARGIN)
    whole = inside[:-1] & inside[1:]
    if whole.all():
        return segments
    if (inside | np.isnan(x) | np.isnan(y)).all():
        return np.asarray(segments[whole])
    low, high = -MARGIN, np.array([width, height]) + MARGIN
    points = np.clip(np.column_stack([x, y]), -1e12, 1e12)
    start, step = points[:-1], np.diff(points, axis=0)
    with np.errstate(all="ignore"):  # Liang and Barsky's clipping
        to_low, to_high = (low - start) / step, (high - start) / step
        enters = np.maximum(np.maximum(*np.minimum(to_low, to_high).T), 0)
        leaves = np.minimum(np.minimum(*np.maximum(to_low, to_high).T), 1)
    seen = enters <= leaves
    start, step = start[seen], step[seen]
    return np.hstack([start + enters[seen, None] * step, start + leaves[seen, None] * step])


def dashed(segments: Array, pattern: Sequence[float], width: float) -> Array:
    """The parts of the segments under the dashes of a pen, whose square caps then complete them."""
    start, step = segments[:, :2], segments[:, 2:] - segments[:, :2]
    lengths = np.maximum(np.hypot(*step.T), 1e-9)
    corners = np.append(0, np.cumsum(lengths))
    ends = np.cumsum(pattern) * width
    edges = np.append(0, ends[:-1])
    edges[1::2] -= 0.98 * width  # what the two caps add
    repeats = np.arange(int(corners[-1] / ends[-1]) + 1)[:, None] * ends[-1]
    edges = (repeats + edges).ravel()
    cuts = np.sort(np.append(corners, edges[edges < corners[-1]]))
    middles = (cuts[1:] + cuts[:-1]) / 2
    inked = (np.searchsorted(edges, middles) % 2 == 1) & (cuts[1:] > cuts[:-1])
    on = np.searchsorted(corners, middles[inked]).clip(1, len(lengths)) - 1
    shares = (np.column_stack([cuts[:-1], cuts[1:]])[inked] - corners[on, None]) / lengths[on, None]
    return np.asarray(start[on, None] + shares[..., None] * step[on, None]).reshape(-1, 4)
