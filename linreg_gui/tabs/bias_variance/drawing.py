"""The two kinds of plot that both views use."""

from core.arrays import Array

from ...experiment.result import Role
from ...plots.areas import Band
from ...plots.canvas import Canvas
from ...plots.dots import Dots
from ...plots.lines import BOLD, DASHED, DOTTED, HAIRLINE, Curve, Rules
from ...plots.plot import Plot
from .spread import Spread
from .trials import Terms
from .wording import BIAS_COLOUR, VARIANCE_COLOUR


class SpreadPlot(Plot):
    def __init__(self, canvas: Canvas, name: str, column: int = 0, share: float = 1) -> None:
        super().__init__(canvas, name, column=column, share=share)
        self.fits = Curve(self, "fits", VARIANCE_COLOUR, "fits", width=HAIRLINE, opacity=0.4)
        self.bias = Band(self, "bias", BIAS_COLOUR, opacity=0.3)
        self.average = Curve(self, "average", BIAS_COLOUR, "average", width=BOLD)
        self.truth = Curve(self, "truth", Role.TRUTH, "truth", style=DASHED)

    def show_spread(self, title: str, spread: Spread) -> None:
        self.title = title
        self.set_axes(*spread.axes)
        self.fits.set(spread.grid, spread.fits)
        self.average.set(spread.grid, spread.average)
        self.truth.set(spread.grid, spread.truth)
        if spread.average is None:
            self.bias.clear()
        else:
            self.bias.between(spread.grid, spread.truth, spread.average)


class TermsPlot(Plot):
    def __init__(self, canvas: Canvas, name: str, title: str = "", column: int = 0) -> None:
        super().__init__(canvas, name, title, column=column)
        self.noise = Rules(self, "noise", Role.RESIDUAL, "noise", style=DOTTED)
        self.bias2 = Curve(self, "bias", BIAS_COLOUR, "bias²", style=DASHED)
        self.variance = Curve(self, "variance", VARIANCE_COLOUR, "variance")
        self.total = Curve(self, "sum", Role.INK, "sum", width=BOLD)
        self.test = Dots(self, "test", Role.DATA, "test", size=8, shape="ring")
        self.best = Dots(self, "best", Role.OPTIMUM, size=13, shape="star")

    def show_terms(self, x: Array, terms: Terms, test_every: int = 1) -> None:
        self.noise.at_y(terms.noise)
        self.bias2.set(x, terms.bias2)
        self.variance.set(x, terms.variance)
        self.total.set(x, terms.total)
        self.test.set(x[::test_every], terms.test[::test_every])
        best = terms.total.argmin()
        self.best.set(x[best], terms.total[best])
