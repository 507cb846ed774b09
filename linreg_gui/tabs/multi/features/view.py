import numpy as np

from core.arrays import Array

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Bars, Polygons
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.lines import DASHED, THIN, Curve, Rules, Segments
from ....plots.plot import Plot, Pointer
from ...view import View
from .model import FeaturesResult
from .settings import FeaturesSettings

MOST_LABELLED = 20
BAR_CORNERS = np.array([0, 1, 1, 0]), np.array([-0.3, -0.3, 0.3, 0.3])


def _by_sign(values: Array) -> list[Role]:
    return [Role.POSITIVE if value > 0 else Role.NEGATIVE for value in values]


class FeaturesView(View[FeaturesSettings, FeaturesResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.weights = plot = Plot(canvas, "weights", "Weights")
        plot.on_pointer = self._switch
        self.zero = Rules(plot, "zero", Role.GUIDE, width=THIN)
        self.bars = Polygons(plot, "bars", Role.POSITIVE, opacity=1)
        self.rising = Labels(plot, "rising", Role.POSITIVE, side="left", size=11)
        self.falling = Labels(plot, "falling", Role.NEGATIVE, side="right", size=11)
        self.on = Dots(plot, "on", Role.INK, "on", size=13)
        self.off = Dots(plot, "off", Role.GUIDE, "off", size=11, shape="ring")

        self.sum = plot = Plot(canvas, "shares", column=1, share=5)
        self.bias = Rules(plot, "bias", Role.GUIDE, "w₀", width=THIN)
        self.actual = Rules(plot, "actual", Role.DATA, "t", style=DASHED, width=THIN)
        self.treads = Segments(plot, "treads", Role.RESIDUAL, width=THIN)
        self.shares = Bars(plot, "shares", Role.POSITIVE)
        self.total = Dots(plot, "total", Role.FIT, "y", size=12)

        self.scatter = plot = Plot(canvas, "scatter", "Actual and predicted", column=1, share=6)
        plot.on_pointer = lambda pointer: self._choose(0, pointer.x, pointer.y)
        self.points = Dots(plot, "points", Role.DATA)
        self.perfect = Curve(plot, "perfect", Role.FIT, "t = y")
        self.chosen = Handles(plot, "chosen", Role.INK, "row", move=self._choose, shape="ring")

    def draw(self, settings: FeaturesSettings, result: FeaturesResult) -> None:
        self._result = result
        self._draw_weights(result)
        picture, totals, chosen = result.picture, result.totals, result.chosen
        places = np.arange(len(result.on))
        self.sum.title = f"Shares in row {chosen.stop:,}"
        self.sum.set_axes(*result.total_axes)
        self.bias.at_y(totals[0])
        self.actual.at_y(picture.t[chosen])
        self.treads.between(places, totals[1:], places + 1, totals[1:])
        self.shares.rising(places, totals[:-1], totals[1:], _by_sign(np.diff(totals)))
        self.total.set(len(places), totals[-1:])

        self.scatter.set_axes(picture.x_axis, picture.t_axis)
        self.points.set(picture.x, picture.t)
        self.perfect.set(picture.grid, picture.curve)
        self.chosen.set(picture.x[chosen], picture.t[chosen])

    def _draw_weights(self, result: FeaturesResult) -> None:
        weights, on, rows = result.weights, result.on, np.arange(len(result.on))
        self.weights.set_axes(*result.weight_axes)
        self.zero.at_x(0)
        self.bars.set(
            weights[:, None] * BAR_CORNERS[0], rows[:, None] + BAR_CORNERS[1], _by_sign(weights)
        )
        for labels, side in ((self.rising, weights >= 0), (self.falling, weights < 0)):
            own = side & on & (len(rows) <= MOST_LABELLED)
            labels.write(0, rows[own], [number(weight, 2) for weight in weights[own]])
        edge = self.weights.x_axis.from_unit(0.05)
        self.on.set(edge, rows[on])
        self.off.set(edge, rows[~on])

    def _switch(self, pointer: Pointer) -> Changes:
        feature = round(pointer.y)
        if not pointer.pressed or not 0 <= feature < len(self._result.on):
            return {}
        return {**self._result.toggled(feature), "multi.features.feature": feature}

    def _choose(self, _: int, y: float, t: float) -> Changes:
        points, to_pixels = self.points, self.scatter.to_pixels
        if not points.xs.size:
            return {}
        away = np.array(to_pixels(points.xs, points.ys)).T - to_pixels(y, t)
        return {"multi.features.row": int(np.hypot(*away.T).argmin()) + 1}


VIEW = FeaturesView
