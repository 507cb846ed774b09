"""The Hessian's eigenvalues, and what one update does to each mode."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Array
from core.hessian import HessianSpectrum, hessian_spectrum

from ....experiment.axis import Axis
from ....experiment.design import Design
from ....experiment.memory import remembered
from ....experiment.text import counted, number, subscript, with_minus

MOST_CAPTIONS = 9
HOPELESS = 1e6  # updates


@dataclass(frozen=True)
class Spectrum:
    axes: tuple[Axis, Axis]
    eigenvalues: Array
    # Of the plain ΦᵀΦ, when standardising or weight decay has changed them.
    before: Array | None
    # Modes with a larger eigenvalue grow.
    limit: float
    # Each caption goes beside its mode's markers, on the side that has room.
    anchors: Array
    on_left: list[str]
    on_right: list[str]


def mode_names(size: int) -> tuple[str, ...]:
    return tuple(f"u{subscript(i + 1)}" for i in range(size))


@remembered
def unstandardised_eigenvalues(design: Design) -> Array:
    rows = design.rows
    if standard := design.features.standard:
        rows = rows * standard[1] + standard[0]
    weights = 1.0 if design.row_weights is None else design.row_weights[:, None]
    return hessian_spectrum(rows * weights).eigenvalues


def spectrum_of(hessian: HessianSpectrum, rate: float, before: Array | None) -> Spectrum:
    """`rate` is η times the share of the points in a batch."""
    values = hessian.eigenvalues
    both = np.array([values, values if before is None else before])
    limit = 2 / rate
    around = Axis.around("", both, min(limit, 1e3 * hessian.largest), scale="log", margin=0.08)
    axis = Axis("eigenvalue", around.low, around.high, "log", zero=not both.all())
    lowest, highest = both.min(axis=0), both.max(axis=0)
    left = axis.to_unit(lowest) > 1 - axis.to_unit(highest)
    every = math.ceil(len(values) / MOST_CAPTIONS)
    captions = [
        "" if i % every else _caption(moved, steps)
        for i, (moved, steps) in enumerate(zip(rate * values, hessian.steps(rate), strict=True))
    ]
    return Spectrum(
        (axis, Axis.of_names("", mode_names(len(values)))),
        values,
        before,
        limit,
        np.where(left, lowest, highest),
        [text * side for text, side in zip(captions, left.tolist(), strict=True)],
        [text * (not side) for text, side in zip(captions, left.tolist(), strict=True)],
    )


def _caption(moved: float, steps: float) -> str:
    if not moved:
        return "×1, never shrinks"
    if moved < 1e-6:
        factor = f"(1 − {number(moved)})"
    elif moved < 1e3:  # enough decimals to tell a slow mode's factor from 1
        factor = with_minus(f"{1 - moved:.{max(1 - math.floor(math.log10(moved)), 2)}f}")
    else:
        factor = number(1 - moved, 2)
    return f"×{factor}, {'grows' if moved > 2 else steps_text(steps)}"


def steps_text(steps: float) -> str:
    if math.isinf(steps):
        return "never"
    return counted(max(round(steps), 1), "step") if steps < HOPELESS else f"{number(steps)} steps"
