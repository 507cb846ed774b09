import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.result import Role
from ....plots.areas import Band, Bars
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.lines import DASHED, DOTTED, HAIRLINE, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import NoiseResult, NoiseSettings
from .questions import Contest, Estimates


class FitsPlot(Plot):
    """The newest data set and its fit, over the fits before it."""

    def __init__(self, canvas: Canvas, name: str, title: str, colour: Role) -> None:
        super().__init__(canvas, name, title)
        self.band = Band(self, "noise", Role.TRUTH, "± 2σ", opacity=0.1)
        self.earlier = Curve(self, "earlier", colour, width=HAIRLINE, opacity=0.22)
        self.points = Dots(self, "points", Role.DATA, "t", size=8)
        self.newest = Curve(self, "newest", colour, "fits")
        self.truth = Curve(self, "truth", Role.TRUTH, "truth", style=DASHED)

    def show_fits(self, result: NoiseResult, curves: Array) -> None:
        e = result.ensemble
        self.set_axes(*result.data_axes)
        self.band.between(
            e.grid, e.grid_truth - 2 * e.grid_levels, e.grid_truth + 2 * e.grid_levels
        )
        self.earlier.set(e.grid, curves[:-1])
        self.newest.set(e.grid, curves[-1:])
        self.points.set(e.x, result.targets)
        self.truth.set(e.grid, e.grid_truth)


class NoiseView(View[NoiseSettings, NoiseResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.plain = FitsPlot(canvas, "fits", "Fits", Role.FIT)
        self.weighted = FitsPlot(canvas, "weighted", "Weighted", Role.RIVAL)

        self.histogram = plot = Plot(canvas, "histogram", "Estimates", column=1)
        self.bars = Bars(plot, "bars", Role.FIT, opacity=0.35)
        self.law = Curve(plot, "law", Role.INK, "χ² law", width=THIN)
        self.mean = Rules(plot, "mean", Role.FIT, "mean")
        self.shrunk = Rules(plot, "expected", Role.OPTIMUM, "theory", style=DOTTED, width=2.8)
        self.true = Rules(plot, "true", Role.TRUTH, "true", style=DASHED)
        self.latest = Dots(plot, "newest", Role.DATA, size=11)

        self.miss = plot = Plot(canvas, "miss", "Miss", column=1)
        self.plain_miss = Curve(plot, "unweighted", Role.FIT, "unweighted")
        self.weighted_miss = Curve(plot, "weighted", Role.RIVAL, "weighted", style=DASHED)
        self.expected = Curve(plot, "exact", Role.INK, "exact", width=HAIRLINE, opacity=0.6)
        self.expected.setZValue(0)

        self.duel = plot = Plot(canvas, "errors", "Each data set", column=1)
        self.tie = Curve(plot, "tie", Role.GUIDE, "a tie")
        self.errors = Dots(plot, "errors", Role.RESIDUAL, size=6, opacity=0.7)
        self.last_errors = Dots(plot, "newest", Role.DATA, "newest", size=11)

    def draw(self, settings: NoiseSettings, result: NoiseResult) -> None:
        answer = result.answer
        competing = isinstance(answer, Contest)
        self.weighted.wanted = self.miss.wanted = self.duel.wanted = competing
        self.histogram.wanted = not competing
        self.plain.title = "Unweighted" if competing else "Fits"
        for plot, curves in zip((self.plain, self.weighted), result.curves, strict=False):
            plot.show_fits(result, curves)
        if isinstance(answer, Contest):
            self._draw_contest(answer, result.data_axes[0], result.ensemble.grid)
        else:
            self._draw_estimates(answer)

    def _draw_estimates(self, estimates: Estimates) -> None:
        self.histogram.set_axes(*estimates.axes)
        self.bars.width = 0.9 * estimates.bin_width
        self.bars.set(estimates.centres, estimates.counts)
        self.law.set(*estimates.law)
        self.mean.at_x(estimates.mean)
        self.shrunk.at_x(estimates.shrunk)
        self.true.at_x(estimates.true)
        self.latest.set(estimates.latest, self.histogram.y_axis.from_unit(0.02))

    def _draw_contest(self, contest: Contest, x_axis: Axis, grid: Array) -> None:
        self.miss.set_axes(x_axis, contest.miss_axis)
        self.plain_miss.set(grid, contest.misses[0])
        self.weighted_miss.set(grid, contest.misses[1])
        self.expected.set(grid, contest.expected_misses)

        self.duel.set_axes(*contest.error_axes)
        ends = np.array([self.duel.x_axis.low, self.duel.x_axis.high])
        self.tie.set(ends, ends)
        self.errors.set(*contest.errors)
        self.last_errors.set(*contest.errors[:, -1:])


VIEW = NoiseView
