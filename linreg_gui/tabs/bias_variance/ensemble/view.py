import math

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....experiment.ticks import value_text
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.lines import BOLD, DASHED, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from ..drawing import SpreadPlot, TermsPlot
from ..wording import BIAS_COLOUR, VARIANCE_COLOUR
from .model import EnsembleResult, EnsembleSettings
from .slice import Slice


class EnsembleView(View[EnsembleSettings, EnsembleResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.spread = SpreadPlot(canvas, "fits", share=5)
        self.latest = Curve(self.spread, "latest", VARIANCE_COLOUR)
        self.points = Dots(self.spread, "points", Role.DATA, size=7)
        self.probe = Cursor(
            self.spread, "probe", move=lambda x: {"bias-variance.ensemble.probe": x}
        )

        self.slice = cut = Plot(canvas, "slice", share=3)
        self.counts = Bars(cut, "counts", VARIANCE_COLOUR, opacity=0.45)
        self.truth = Rules(cut, "truth", Role.TRUTH, style=DASHED)
        self.average = Rules(cut, "average", BIAS_COLOUR)
        self.bias = Segments(cut, "bias", BIAS_COLOUR, width=5)
        self.sd = Segments(cut, "sd", VARIANCE_COLOUR, width=BOLD)

        self.terms = TermsPlot(canvas, "terms", "Error", column=1)
        self.cursor = Cursor(self.terms, "lambda", move=self._move_lambda)

    def draw(self, settings: EnsembleSettings, result: EnsembleResult) -> None:
        spread = result.spread
        self.spread.show_spread("Ridge fits", spread)
        if result.points and spread.fits is not None:
            self.latest.set(spread.grid, spread.fits[-1])
            self.points.set(*result.points)
        else:
            self.latest.clear()
            self.points.clear()
        self.probe.at(result.slice.x)
        self._draw_slice(result.slice)

        self.terms.set_axes(*result.term_axes)
        self.terms.show_terms(result.logs, result.terms, test_every=4)
        self.cursor.at(result.log_lam)

    def _draw_slice(self, cut: Slice) -> None:
        self.slice.title = f"x₀ = {value_text(self.spread.x_axis, cut.x)}"
        self.bias.legend = f"bias² {number(cut.bias**2, 2)}"
        self.sd.legend = f"variance {number(cut.sd**2, 2)}"
        self.slice.set_axes(*cut.axes)
        self.counts.width = 0.85 * (cut.bins[1] - cut.bins[0])
        self.counts.set(cut.bins, cut.counts)
        self.truth.at_x(0)
        self.average.at_x(cut.bias)
        upper, lower = self.slice.y_axis.from_unit([0.92, 0.77])
        self.bias.between(0, upper, cut.bias, upper)
        self.sd.between(cut.bias - cut.sd, lower, cut.bias + cut.sd, lower)

    def _move_lambda(self, log: float) -> Changes:
        return {"penalty.lam": math.exp(round(log * 20) / 20)}


VIEW = EnsembleView
