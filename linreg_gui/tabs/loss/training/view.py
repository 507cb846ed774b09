import numpy as np

from ....experiment.axis import Axis
from ....experiment.result import Role
from ....plots.areas import Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.labels import Labels
from ....plots.lines import BOLD, DASH_DOTTED, DASHED, DOTTED, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import COLOURS, TrainingResult, TrainingSettings

NOISE_NAMES = ("Gaussian", "Laplace", "lopsided Laplace")


class TrainingView(View[TrainingSettings, TrainingResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (3, 2)
        self.data = data = DataPlot(canvas, title="Fits", share=5)
        data.points.legend, data.fit.legend = "", "squared"
        self.absolute = Curve(
            data, "absolute", COLOURS["absolute"], "absolute", width=BOLD, style=DASH_DOTTED
        )
        self.quantile = Curve(
            data, "quantile", COLOURS["quantile"], "quantile", width=BOLD, style=DOTTED
        )
        self.median = Curve(data, "median", Role.INK, width=THIN)
        for broken_line in (self.absolute, data.truth, self.median):
            broken_line.setZValue(data.fit.zValue() + 1)

        self.gaps = gaps = Plot(canvas, "gaps", "Above the true median", share=3)
        self.gap_squared = Curve(gaps, "fits", Role.FIT, width=BOLD)
        self.gap_absolute = Curve(
            gaps, "absolute", COLOURS["absolute"], width=BOLD, style=DASH_DOTTED
        )
        self.gap_mean = Curve(gaps, "mean", Role.TRUTH, "true mean", style=DASHED)
        self.gap_median = Rules(gaps, "median", Role.INK, "true median", width=THIN)

        self.noise = noise = Plot(canvas, "noise", "Implied noise", column=1)
        self.histograms = Polygons(noise, "residuals", Role.DATA, "residuals", opacity=0.22)
        self.zero = Rules(noise, "zero", Role.GUIDE, width=THIN)
        self.densities = Curve(noise, "densities", Role.INK, width=BOLD)
        self.names = Labels(noise, "names", side="right")

    def draw(self, settings: TrainingSettings, result: TrainingResult) -> None:
        picture, noise, colours = result.picture, result.noise, list(COLOURS.values())
        self.data.truth.legend = "truth" if result.gaps is None else "true mean"
        self.data.show_picture(picture)
        self.absolute.set(picture.grid, result.absolute)
        self.quantile.set(picture.grid, result.quantile)
        self.median.set(picture.grid, result.true_median)

        self.gaps.wanted = result.gaps is not None
        if result.gaps is not None:
            self.gaps.set_axes(picture.x_axis, Axis.around("y − median", 0, result.gaps))
            self.gap_squared.set(picture.grid, result.gaps[0])
            self.gap_absolute.set(picture.grid, result.gaps[1])
            self.gap_mean.set(picture.grid, result.gaps[2])
            self.gap_median.at_y(0)

        self.noise.set_axes(noise.axis, Axis("", 0, len(colours), "integer", names=("",)))
        steps = np.hstack([noise.floors, noise.histograms.repeat(2, axis=1), noise.floors])
        self.histograms.set(noise.edges.repeat(2), steps)
        self.zero.at_x(0)
        self.densities.set(noise.grid, noise.densities, colours)
        left = self.noise.x_axis.low
        self.names.write(left, noise.floors[:, 0] + 0.86, NOISE_NAMES, colours)


VIEW = TrainingView
