"""Pythagoras for all the points, as a plot."""

from ....experiment.axis import Axis
from ....experiment.result import Role
from ....experiment.text import counted, number
from ....plots.canvas import Canvas
from ....plots.labels import Labels
from ....plots.lines import THIN, Curve, Segments
from ....plots.plot import Plot
from .whole import Whole


class Triangle(Plot):
    """t, y and the residual of the whole data set, to scale."""

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas, "whole", column=1, share=3, equal=True, axes=False)
        self.mark = Curve(self, "mark", Role.RESIDUAL, width=THIN)
        self.sides = Segments(self, "sides", Role.INK)
        self.below = Labels(self, "below", Role.FIT, side="below", size=13)
        self.above = Labels(self, "above", Role.RESIDUAL, size=13)
        self.beside = Labels(self, "beside", Role.DATA, side="left", size=13, backed=False)

    def show_whole(self, whole: Whole) -> None:
        design, (a, b) = whole.design, whole.legs
        sizes = counted(len(design.x), "point"), counted(len(design.features), "column")
        self.title = f"All the data: {', '.join(sizes)}"
        height = max(b, 0.2)
        self.set_axes(Axis("", a / 2 - 0.55, a / 2 + 0.55), Axis("", -0.45 * height, 1.45 * height))
        self.sides.between([0, a, 0], 0, a, [0, b, b], (Role.FIT, Role.RESIDUAL, Role.DATA))
        side = min(0.04, a / 2, b / 2)
        self.mark.set([a - side, a - side, a], [0, side, side])
        total, fitted, left = (f"{name} = {number(sum_)}" for name, sum_ in whole.drawn.items())
        self.below.write([a / 2], [0], [fitted])
        self.above.write([a], [b], [left])
        self.beside.write([a / 2], [b / 2 + 0.22 * height], [total])
