import numpy as np

from core.arrays import EPSILON
from core.textbook import MOST_DIGITS

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import subscript
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import DASHED, DOTTED, SOLID, THIN, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from .contest import GAPS, SOLVERS, Contest
from .model import SolversResult, SolversSettings

COLOURS = (2, 1, 3, 5)
STYLES = (SOLID, SOLID, DASHED, DOTTED)
WIDTHS = (2.4, 4.5, 2.4, 2.4)  # QR shows from under the SVD, which mostly agrees with it
PLACES = np.arange(len(SOLVERS))
BAR = 0.19
GAP_AXIS = Axis("twin's gap δ", GAPS[1], 1.6, "log", zero=True)
DIGIT_AXIS = Axis("correct digits", -0.6, MOST_DIGITS + 2.8, "integer")
SHARE_AXIS = Axis("relative size", 1e-24, 20, "log", zero=True)


class SolversView(View[SolversSettings, SolversResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (3, 2)
        self.sweep = sweep = Plot(canvas, "sweep", "As the twin closes in", share=6)
        self.curves = [
            Curve(sweep, f"solver{place}", COLOURS[place], width=WIDTHS[place], style=STYLES[place])
            for place in PLACES
        ]
        self.curves[1].alpha = 0.45
        self.identical = Dots(sweep, "identical", Role.INK, size=8)
        self.now = Dots(sweep, "now", Role.INK, size=11)
        self.cursor = Cursor(sweep, "gap", move=self._move)

        self.weights = weights = Plot(canvas, "weights", "Weights", share=5)
        self.zero = Rules(weights, "zero", Role.GUIDE, width=THIN)
        self.bars = [
            Bars(weights, f"solver{place}", COLOURS[place], SOLVERS[place], width=BAR)
            for place in PLACES
        ]
        self.exact = Segments(weights, "exact", Role.FIT, "exact")

        self.digits = Plot(canvas, "digits", "Against the exact fit", column=1, share=6)
        self.scores = Bars(self.digits, "scores", Role.INK, width=0.62)
        self.verdicts = Labels(self.digits, "verdicts", size=13, backed=False)

        self.spectrum = spectrum = Plot(canvas, "spectrum", "Singular values", column=1, share=5)
        self.of_design = Dots(spectrum, "design", Role.INK, "Φ", size=8)
        self.of_square = Dots(spectrum, "square", COLOURS[0], "ΦᵀΦ", size=8, shape="diamond")
        self.rounding = Rules(spectrum, "rounding", Role.RESIDUAL, "ε", width=THIN, style=DASHED)

    def draw(self, settings: SolversSettings, result: SolversResult) -> None:
        contest = result.contest
        self.sweep.wanted = result.sweep is not None
        if result.sweep is not None:
            self.sweep.set_axes(GAP_AXIS, DIGIT_AXIS)
            for curve, digits in zip(self.curves, result.sweep, strict=True):
                curve.set(GAPS[1:], digits[1:])
            self.identical.set(0, result.sweep[:, 0], COLOURS)
            self.now.set(settings.gap, contest.digits, COLOURS)
            self.cursor.at(settings.gap)

        columns = np.arange(len(contest.exact.weights))
        self.weights.title = result.weight_title
        self.weights.set_axes(*result.weight_axes)
        self.zero.at_y(0)
        for place, bars in enumerate(self.bars):
            bars.set(columns + BAR * (place - 1.5), contest.weights[place])
        exact = contest.exact.weights
        self.exact.between(columns - 2.2 * BAR, exact, columns + 2.2 * BAR, exact)

        self.digits.set_axes(Axis.of_names("", (*SOLVERS[:3], "ridge")), DIGIT_AXIS)
        self.scores.set(PLACES, contest.digits, COLOURS)
        self.verdicts.write(PLACES, contest.digits, _verdicts(contest), COLOURS)

        names = tuple(f"s{subscript(column + 1)}" for column in columns.tolist())
        self.spectrum.set_axes(Axis.of_names("", names), SHARE_AXIS)
        self.of_design.set(columns, result.spectra[0])
        self.of_square.set(columns, result.spectra[1])
        self.rounding.at_y(EPSILON)

    def _move(self, gap: float) -> Changes:
        return {"geometry.solvers.gap": float(f"{min(gap, 1):.2g}") if gap >= GAPS[1] else 0.0}


def _verdicts(contest: Contest) -> list[str]:
    return [
        "fails" if name in contest.breakdowns else f"{MOST_DIGITS}+" if full else f"{digits:.1f}"
        for name, digits, full in zip(
            SOLVERS, contest.digits, contest.digits >= MOST_DIGITS, strict=True
        )
    ]


VIEW = SolversView
