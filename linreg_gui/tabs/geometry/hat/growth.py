"""The shared columns, then some extra bumps, fitted as they join one at a time."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from core import bases
from core.arrays import Array, Indices
from core.hat import Hat, hat
from core.triangle import BLOCK_ROWS

from ....experiment.design import Design
from ....experiment.memory import remembered
from ....experiment.settings import Span
from ...subset import spread_out
from ..shared import ensure_small

MOST_SHOWN = 120


@dataclass(frozen=True)
class Growth:
    hat: Hat
    # QᵀQ, which is I but for rounding.
    gram: Array
    # The points that the heat maps show, in order of x.
    shown: Indices
    # For 0, 1, … all columns: the RMS of the residuals, and the curve over the grid if any.
    training: Array
    curves: Array | None


@partial(remembered, count=1)  # Q can be very large
def growth_of(design: Design, span: Span, extra: int, width: float) -> Growth:
    """The extra bumps spread evenly over `span`, and `width` takes half of it as its unit."""
    count, size = design.rows.shape
    ensure_small(count, size + extra)
    middle, half = (span[0] + span[1]) / 2, (span[1] - span[0]) / 2
    centres = np.linspace(-1, 1, extra) if extra != 1 else np.zeros(1)

    def extended(rows: Array, x: Array) -> Array:
        Phi = np.empty((len(x), size + extra), order="F")
        Phi[:, :size], u = rows, (x - middle) / half
        for start in range(0, len(x), BLOCK_ROWS):
            block = slice(start, start + BLOCK_ROWS)
            Phi[block, size:] = bases.gaussian(u[block], centres, width)
        return Phi

    Phi = extended(design.rows, design.x)
    found = hat(Phi if design.row_weights is None else Phi * design.row_weights[:, None])
    curves = None
    if design.has_curve and count:
        curves = (extended(design.grid_rows, design.grid) @ found.weights(design.t)).T
    return Growth(
        hat=found,
        gram=found.Q.T @ found.Q,
        shown=_in_order(design.x)[spread_out(count, MOST_SHOWN)],
        training=np.sqrt(found.residual_squares(design.t) / (count or np.nan)),
        curves=curves,
    )


def _in_order(x: Array) -> Indices:
    """Only ties need the stable sort, which is several times slower."""
    tied = not np.diff(np.sort(x)).all()
    return np.argsort(x, stable=tied)


@remembered
def left_out_errors(design: Design, span: Span, extra: int, width: float) -> Array:
    squares = growth_of(design, span, extra, width).hat.left_out_squares(design.t)
    return np.sqrt(squares / (len(design.t) or np.nan))
