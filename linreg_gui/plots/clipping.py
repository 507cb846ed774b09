"""Thins lines, and cuts them at the edge of a plot and into dashes.

Qt is slow at all three, and wrong far outside the plot.
"""

from functools import cache
from itertools import pairwise

import numpy as np

from core.arrays import Array, Indices

MARGIN = 40  # pixels
# With these, thinning moves a smooth line by under 0.1 pixels, and a corner by under 0.4.
BEND_PER_PIECE, LONGEST_STRIDE, FEWEST_THINNED = 0.8, 12, 40


def thinned(x: Array, y: Array) -> Indices:
    """The points that a line needs. A piece may be 1/√curvature long; those beside a NaN stay."""
    with np.errstate(all="ignore"):
        points = np.array([x, y])
        steps = points[:, 1:] - points[:, :-1]
        across, down = np.abs(steps[:, 1:] - steps[:, :-1])
        roots = np.sqrt(across + down)
    # A straight stretch is one piece, because seams would show along it.
    bent = roots > 1e-3
    shares = np.fmin(roots / BEND_PER_PIECE + bent / LONGEST_STRIDE, 1)
    shares[:-1][bent[:-1] != bent[1:]] = 1
    pieces = np.concatenate([(0, 1), shares.cumsum() + 1, (len(x) + 1,)]).astype(np.intp)
    return (pieces[1:] > pieces[:-1]).nonzero()[0]


def visible_segments(x: Array, y: Array, width: float, height: float) -> tuple[Array, Indices]:
    """The pieces of a polyline that are in view, a row (x₀, y₀, x₁, y₁) each. NaN breaks it.

    With them comes the point at which each one starts.
    """
    segments = np.array([x[:-1], y[:-1], x[1:], y[1:]]).T
    outside = (x < -MARGIN) | (x > width + MARGIN) | (y < -MARGIN) | (y > height + MARGIN)
    if not outside.any():
        gaps = np.isnan(x + y)
        seen = (~(gaps[:-1] | gaps[1:])).nonzero()[0]
        return segments.take(seen, axis=0), seen
    low, high = -MARGIN, np.array([[width], [height]]) + MARGIN
    ends = segments.T.clip(-1e12, 1e12)
    start, step = ends[:2], ends[2:] - ends[:2]
    with np.errstate(all="ignore"):  # Liang and Barsky's clipping
        to_low, to_high = (low - start) / step, (high - start) / step
        enters = np.minimum(to_low, to_high).max(axis=0, initial=0)
        leaves = np.maximum(to_low, to_high).min(axis=0, initial=1)
        ends = np.concatenate([start + enters * step, start + leaves * step])
    seen = (enters <= leaves).nonzero()[0]
    return ends.T.take(seen, axis=0), seen


def rows_in_view(x: Array, y: Array, width: float, height: float, apart: bool) -> list[Array]:
    """The thinned, visible segments of a polyline in each row: `apart`, or all in one array."""
    rows, count = y.shape
    line = np.full((2, rows, count + 1), np.nan)  # they pass as one, with a gap after each
    line[0, :, :-1], line[1, :, :-1] = x, y
    x, y = line.reshape(2, -1)
    kept = thinned(x, y) if count >= FEWEST_THINNED else np.arange(len(x))
    segments, starts = visible_segments(x[kept], y[kept], width, height)
    if not apart:
        return [segments]
    firsts = kept[starts].searchsorted(np.arange(rows + 1) * (count + 1))
    return [segments[first:last] for first, last in pairwise(firsts.tolist())]


@cache
def _edges(pattern: tuple[float, ...], width: float) -> tuple[Array, float]:
    """Where the dashes of one period start and stop, and the period."""
    edges = np.cumsum((0, *pattern)) * width
    edges[1::2] -= 0.98 * width  # what the two caps add
    return edges[:-1], edges[-1]


def dashed(segments: Array, pattern: tuple[float, ...], width: float) -> Array:
    """The parts of the segments under the dashes of a pen, whose square caps then complete them."""
    start, end = segments.view(complex).T
    lengths = np.maximum(np.abs(end - start), 1e-9)
    corners = lengths.cumsum()
    edges, period = _edges(pattern, width)
    cuts = np.concatenate([corners, (np.arange(0, corners[-1], period)[:, None] + edges).ravel()])
    order = cuts.argsort(kind="stable")
    is_corner = order < len(corners)
    on = is_corner.cumsum()
    inked = (np.logical_xor.accumulate(~is_corner) & (on < len(corners))).nonzero()[0][:, None]
    on = on[inked]
    short_of_end = corners[on] - cuts[order[inked + np.arange(2)]]
    return np.asarray(end[on] - short_of_end * ((end - start) / lengths)[on]).view(float)
