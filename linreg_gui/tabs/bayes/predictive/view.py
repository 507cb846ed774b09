import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.areas import Band
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.lines import DASHED, DOTTED, HAIRLINE, THIN, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from .model import PredictiveResult, PredictiveSettings


class PredictiveView(View[PredictiveSettings, PredictiveResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (13, 7)
        self.data = data = DataPlot(canvas, share=1.6)
        data.points.legend, data.fit.legend = "", "MAP"
        self.band = Band(data, "band", Role.FIT, "total", opacity=0.11)
        self.weight_band = Band(data, "weight_band", Role.FIT, "weights", opacity=0.22)
        self.samples = Curve(data, "samples", Role.FIT, width=HAIRLINE, opacity=0.6)
        self.ridge = Curve(data, "ridge", Role.RIVAL, "ridge", style=DOTTED)
        self.ridge.setZValue(502)

        self.kernel_plot = plot = Plot(canvas, "kernel", "Equivalent kernel at the probe")
        self.kernel_zero = Rules(plot, "zero", Role.GUIDE, width=THIN)
        self.kernel = Curve(plot, "curve", Role.INK, width=THIN)
        self.shares = Dots(plot, "points", Role.DATA, "each point's say", size=7)
        self.probes = (
            Cursor(data, "probe", move=self._move, anywhere=False),
            Cursor(plot, "probe", move=self._move),
        )

        self.weights = plot = Plot(canvas, "weights", "Weights", column=1)
        self.weight_zero = Rules(plot, "zero", Role.GUIDE, width=THIN)
        self.ranges = Segments(plot, "ranges", Role.FIT, width=5, opacity=0.3)
        self.means = Dots(plot, "means", Role.FIT, "MAP", size=8)
        self.ridge_weights = Dots(plot, "ridge", Role.RIVAL, "ridge", size=12, shape="ring")

        self.spread = plot = Plot(canvas, "spread", column=1)
        self.spreads = {
            "total": Curve(plot, "total", Role.INK, "total"),
            "weights": Curve(plot, "weights", Role.FIT, "weights", width=THIN),
            "noise": Curve(plot, "noise", Role.RESIDUAL, "noise", width=THIN, style=DASHED),
        }

    def draw(self, settings: PredictiveSettings, result: PredictiveResult) -> None:
        picture, grid = result.picture, result.picture.grid
        self.data.title = f"Prediction ± {settings.deviations:.3g} sd"
        self.data.show_picture(picture)
        self.band.between(grid, *result.band)
        self.weight_band.between(grid, *result.weight_band)
        self.samples.set(grid, result.samples)
        self.ridge.set(grid, result.ridge)

        self.kernel_plot.set_axes(picture.x_axis, result.kernel_axis)
        self.kernel_zero.at_y(0)
        self.kernel.set(grid, result.kernel)
        self.shares.set(*result.kernel_points)
        for probe in self.probes:
            probe.at(result.probe)

        places = np.arange(len(result.weights))
        self.weights.set_axes(*result.weight_axes)
        self.weight_zero.at_y(0)
        self.ranges.between(places, result.weight_ranges[0], places, result.weight_ranges[1])
        self.means.set(places, result.weights)
        self.ridge_weights.set(places, result.ridge_weights)

        self.spread.set_axes(picture.x_axis, result.spread_axis)
        for cause, curve in self.spreads.items():
            curve.set(grid, result.spreads[cause])

    def _move(self, x: float) -> Changes:
        return {"bayes.predictive.probe": x}


VIEW = PredictiveView
