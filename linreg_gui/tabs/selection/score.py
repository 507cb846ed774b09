"""A score's curve, with a marker where it makes its choice."""

import numpy as np
from PySide6.QtCore import Qt

from core.arrays import Array

from ...experiment.result import Colour, Role
from ...plots.dots import Dots, Shape
from ...plots.lines import BOLD, DASH_DOTTED, DASHED, DOTTED, NORMAL, SOLID, THIN, Curve
from ...plots.plot import Plot
from .colours import EVIDENCE, K_FOLD, LEAVE_ONE_OUT

# Colour, width, line style and marker, the same in both views.
LOOKS: dict[str, tuple[Colour, float, Qt.PenStyle, Shape]] = {
    "training": (Role.RESIDUAL, NORMAL, DOTTED, "dot"),
    "hold-out": (Role.RIVAL, THIN, SOLID, "diamond"),
    "k-fold": (K_FOLD, NORMAL, DASH_DOTTED, "square"),
    "leave-one-out": (LEAVE_ONE_OUT, BOLD, SOLID, "dot"),
    "true": (Role.TRUTH, NORMAL, DASHED, "dot"),
    "evidence": (EVIDENCE, NORMAL, SOLID, "dot"),
}


class Score:
    def __init__(self, plot: Plot, name: str) -> None:
        colour, width, style, shape = LOOKS[name]
        self.curve = Curve(plot, name, colour, name, width=width, style=style)
        self.choice = Dots(plot, f"{name} choice", colour, size=11, shape=shape)
        self.choice.setZValue(100)

    def show(self, x: Array, values: Array, choice: tuple[float, float] | None) -> None:
        """A score that is nowhere defined also leaves the legend."""
        self.curve.set(x, values if np.isfinite(values).any() else None)
        if choice is None:
            self.choice.clear()
        else:  # one that lies off the plot is marked on its edge
            axis = self.choice.plot.y_axis
            self.choice.set(choice[0], np.clip(choice[1], axis.low, axis.high))
