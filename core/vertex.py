"""The simplex method for a quantile fit: exchange the points it passes through while that helps."""

import numpy as np
from scipy.linalg import lapack

from .arrays import EPSILON, Array, Indices
from .progress import checkpoint

ROUNDING = 64 * EPSILON
# A point that moves less than this share of what it could is tied to points already held.
STILL = 1e-11
MOST_EXCHANGES_A_WEIGHT = 1000
# The nearest points make a start only if solving for them magnifies rounding less than this.
MAGNIFICATION = 1e3


def best_vertex(basis: Array, residuals: Array, alpha: float, close: bool) -> Indices:
    """The points that the best fit passes through, one for each orthonormal row of `basis`.

    If the residuals are those of a fit that is `close`, the points nearest to it are tried first.
    """
    rank, count = basis.shape
    lengths = np.sqrt(np.einsum("ij,ij->j", basis, basis))
    still = STILL * lengths
    # Ties could make the exchanges cycle, so every move breaks them at the level of rounding.
    jitter = EPSILON * np.sin(np.arange(1.0, count + 1) ** 2)
    residuals = residuals / (np.abs(residuals).max() or 1.0) + jitter * EPSILON**2
    # Edge j lifts the fit by 1 at held point j and leaves the other held points where they are.
    edges, held = np.eye(rank), np.zeros(rank, dtype=np.intp)
    start = _nearest_vertex(basis, residuals, lengths) if close else None
    if start is not None:
        edges, held = start
        distances = residuals[held]
        residuals -= distances @ edges @ basis
        residuals += np.abs(distances).max() * jitter  # Added last, or rounding would absorb it.
        residuals[held] = 0.0
    for exchange in range(0 if start is None else rank, MOST_EXCHANGES_A_WEIGHT * rank):
        checkpoint()
        pulls = np.where(residuals > 0, alpha, alpha - 1)
        pulls[held[:exchange]] = 0.0
        pull = edges @ (basis @ pulls)
        reach = np.sqrt(np.einsum("ij,ij->i", edges, edges))
        if exchange < rank:  # This edge holds no point yet, so it is free to move either way.
            edge, gain = exchange, abs(pull[exchange])
        else:
            gains = np.maximum(pull - (1 - alpha), -pull - alpha)
            edge = int((gains / reach).argmax())
            gain = gains[edge]
            if gain <= ROUNDING * reach[edge] * (np.abs(pulls) @ lengths):
                return held
        moves = np.copysign(1.0, pull[edge]) * edges[edge] @ basis
        moves[np.abs(moves) <= reach[edge] * still] = 0.0
        point = _stopping_point(residuals, moves, pulls, gain)
        distance = residuals[point]
        residuals -= distance / moves[point] * moves
        residuals += distance * jitter
        held[edge] = point
        residuals[held[: exchange + 1]] = 0.0
        lifts = edges @ basis[:, point]
        lifting = edges[edge] / lifts[edge]
        edges -= lifts[:, None] * lifting
        edges[edge] = lifting
    raise ValueError("rounding error keeps the quantile fit from settling")


def _nearest_vertex(basis: Array, residuals: Array, lengths: Array) -> tuple[Array, Indices] | None:
    """The edges and the points, unless those points are too alike to fix the fit."""
    rank = len(basis)
    held = np.abs(residuals).argpartition(rank - 1)[:rank]
    *_, edges, singular = lapack.dgesv(basis[:, held], np.eye(rank))
    sound = not singular and np.abs(edges).max() * lengths[held].max() < MAGNIFICATION
    return (edges, held) if sound else None


def _stopping_point(residuals: Array, moves: Array, pulls: Array, gain: float) -> int:
    """Each point that the fit crosses takes its speed off the gain: which one uses up the rest?"""
    ahead = (moves * pulls > 0).nonzero()[0]
    speeds = moves[ahead]
    distances = residuals[ahead] / speeds
    # Near the optimum few points are crossed, so most need no sorting.
    few = 256
    while True:
        if everything := few >= len(ahead):
            nearest = distances.argsort()
        else:
            nearest = distances.argpartition(few)[:few]
            nearest = nearest[distances[nearest].argsort()]
        crossed = int(np.abs(speeds[nearest]).cumsum().searchsorted(gain))
        if everything or crossed < few:
            return int(ahead[nearest[min(crossed, len(nearest) - 1)]])
        few *= 32
