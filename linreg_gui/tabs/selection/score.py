"""A score's curve, with a marker where it makes its choice."""

import numpy as np
from PySide6.QtCore import Qt

from core.arrays import Array

from ...experiment.result import Colour
from ...plots.dots import Dots, Shape
from ...plots.lines import NORMAL, SOLID, Curve
from ...plots.plot import Plot


class Score:
    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        *,
        width: float = NORMAL,
        style: Qt.PenStyle = SOLID,
        shape: Shape = "dot",
    ) -> None:
        self.curve = Curve(plot, name, colour, name, width=width, style=style)
        self.choice = Dots(plot, f"{name} choice", colour, size=11, shape=shape)
        self.choice.setZValue(100)

    def show(self, x: Array, values: Array, choice: tuple[float, float] | None) -> None:
        """A score that is nowhere defined also leaves the legend."""
        self.curve.set(x, values if np.isfinite(values).any() else None)
        self.choice.set(*choice or ((), None))
