import math
from dataclasses import replace

import numpy as np

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Band, Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor, Handles
from ....plots.labels import Labels
from ....plots.lines import BOLD, DASHED, DOTTED, SOLID, THIN, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from .model import CENTRE_COLOURS, DecisionResult
from .settings import FARTHEST, NARROWEST, WIDEST, DecisionSettings


class DecisionView(View[DecisionSettings, DecisionResult]):
    def build(self, canvas: Canvas) -> None:
        self.density = density = Plot(canvas, "density", "What t might be")
        self.area = Band(density, "area", Role.DATA, opacity=0.14)
        self.bells = Curve(density, "bells", Role.DATA, width=THIN, style=DOTTED)
        self.pdf = Curve(density, "pdf", Role.DATA, width=BOLD)
        self.centres = [
            Segments(density, name, colour, name, style=style)
            for (name, colour), style in zip(
                CENTRE_COLOURS.items(), (SOLID, DASHED, DOTTED), strict=True
            )
        ]
        self.best_t = Dots(density, "best", Role.OPTIMUM, size=12, shape="star")
        self.tops = Handles(density, "tops", Role.DATA, move=self._move_top, shape="diamond")

        self.expected = expected = Plot(canvas, "expected", "Expected loss")
        self.floor = Band(expected, "variance", Role.RESIDUAL, "variance")
        self.excess = Segments(expected, "excess", Role.FIT, "(f − mean)²", width=5)
        self.curve = Curve(expected, "curve", Role.INK, width=BOLD)
        self.local = Dots(expected, "local", Role.OPTIMUM, "local minimum", size=11, shape="ring")
        self.best = Dots(expected, "best", Role.OPTIMUM, "best f", size=13, shape="star")
        self.now = Dots(expected, "now", Role.INK, size=10)
        self.terms = Labels(expected, "terms", side="right")

        self.loss = Plot(canvas, "loss", "The loss, if t turns out so", column=1)
        self.shape = Curve(self.loss, "shape", Role.KEPT, width=BOLD)
        self.cost = Plot(canvas, "cost", column=1)
        self.cost_area = Band(self.cost, "area", Role.KEPT, opacity=0.3, outlined=True)
        self.cost_f = Rules(self.cost, "f", Role.INK, width=THIN)
        self.cursors = [
            Cursor(plot, "f", legend="f" * (plot is density), move=self._predict)
            for plot in (density, expected, self.loss)
        ]

        self.data = DataPlot(canvas, title="The probe x₀", column=1)
        self.data.points.legend = self.data.truth.legend = self.data.fit.legend = ""
        self.bell = Polygons(self.data, "bell", Role.INK, opacity=0.25, outlined=True)
        self.probe = Cursor(
            self.data, "probe", move=lambda x: {"loss.decision.probe": x}, anywhere=False
        )

    def draw(self, settings: DecisionSettings, result: DecisionResult) -> None:
        outlook, t_axis = result.outlook, result.outlook.t_axis
        self._shares = settings.share, 1 - settings.share
        for cursor in self.cursors:
            cursor.at(result.f)

        self.density.set_axes(t_axis, Axis.around("p(t)", 0, 1.15 * outlook.pdf))
        self.area.between(outlook.grid, 0, outlook.pdf)
        self.pdf.set(outlook.grid, outlook.pdf)
        self.bells.set(outlook.grid, result.bells)
        self.tops.set(*result.tops or ((), None))
        for line, t in zip(self.centres, outlook.centres, strict=True):
            line.between(t, 0, t, self.density.y_axis.high)
        self.best_t.set(outlook.decision.best, 0)
        self._draw_expected(result)

        self.loss.set_axes(t_axis, result.loss_axis)
        self.shape.set(result.t, result.loss)
        self.cost.title = f"Loss × density: area {number(result.expected)}"
        self.cost.set_axes(t_axis, result.cost_axis)
        self.cost_area.between(result.t, 0, result.cost)
        self.cost_f.at_x(result.f)

        self.cost.wanted, self.data.wanted = result.probe is None, result.probe is not None
        if result.probe:
            self.data.show_picture(result.probe.picture)
            self.bell.set(*result.probe.bell)
            self.probe.at(result.probe.x)

    def _draw_expected(self, result: DecisionResult) -> None:
        outlook, decision, f = result.outlook, result.outlook.decision, result.f
        variance = result.variance
        floor = () if variance is None else (0,)
        self.expected.set_axes(
            replace(outlook.t_axis, label="prediction f"),
            Axis.around("E[L]", outlook.expected, floor, margin=0.08),
        )
        self.curve.set(outlook.predictions, outlook.expected)
        local = np.not_equal(decision.minima, decision.best)
        self.local.set(np.compress(local, decision.minima), np.compress(local, decision.losses))
        self.best.set(decision.best, decision.loss)
        self.now.set(f, result.expected)
        if variance is None:
            for layer in (self.floor, self.excess, self.terms):
                layer.clear()
            return
        self.floor.between([outlook.t_axis.low, outlook.t_axis.high], 0, variance)
        self.excess.between(f, variance, f, result.expected)
        text = f"{number(result.expected - variance)} + {number(variance)}"
        self.terms.side = "right" if outlook.t_axis.to_unit(f) < 0.6 else "left"
        self.terms.write([f], [self.expected.y_axis.from_unit(0.8)], [text])

    def _predict(self, f: float) -> Changes:
        return {"loss.decision.prediction": f}

    def _move_top(self, index: int, t: float, height: float) -> Changes:
        """A bell keeps its area, so pulling it up makes it narrower."""
        sd = self._shares[index] / math.sqrt(2 * math.pi) / max(height, 1e-9)
        mean, sd = min(max(t, -FARTHEST), FARTHEST), min(max(sd, NARROWEST), WIDEST)
        names = (("mean1", "sd1"), ("mean2", "sd2"))[index]
        return DecisionSettings.changes(**{names[0]: round(mean, 3), names[1]: round(sd, 3)})


VIEW = DecisionView
