import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import BOLD, DOTTED, HAIRLINE, THIN, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from .model import ModesResult
from .settings import ModesSettings
from .spectrum import Spectrum


class ModesView(View[ModesSettings, ModesResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (8, 7)
        self.spectrum = plot = Plot(canvas, "spectrum", "Spectrum", share=4)
        self.lifts = Segments(plot, "lifts", Role.GUIDE, width=THIN)
        self.before = Dots(plot, "before", Role.GUIDE, "plain ΦᵀΦ", shape="ring")
        self.eigenvalues = Dots(plot, "eigenvalues", Role.FIT, size=11)
        self.on_left = Labels(plot, "left", Role.RESIDUAL, side="left", size=11)
        self.on_right = Labels(plot, "right", Role.RESIDUAL, side="right", size=11)
        self.limit = Cursor(plot, "limit", legend="limit set by η", move=self._move, anywhere=False)
        self.limit.describe = lambda _, x, __: f"η = {number(self._eta_at(x), 3)}"

        self.modes = Plot(canvas, "modes", "Left to go in each mode", share=3)
        self.first = Bars(self.modes, "start", Role.GUIDE, "start", opacity=0.4)
        self.now = Bars(self.modes, "now", Role.FIT, "now", width=0.45)

        self.data = DataPlot(canvas, title="Fit", column=1, share=4)
        self.best = Curve(self.data, "best", Role.OPTIMUM, "best", style=DOTTED)

        self.flattest = plot = Plot(canvas, "flattest", "Flattest mode u₁", column=1, share=3)
        self.zero = Rules(plot, "zero", Role.GUIDE, width=THIN)
        self.parts = Curve(plot, "parts", Role.RESIDUAL, "its parts", width=HAIRLINE)
        self.total = Curve(plot, "sum", Role.INK, "their sum", width=BOLD)
        self.entries = Bars(plot, "entries", Role.RESIDUAL)

    def draw(self, settings: ModesSettings, result: ModesResult) -> None:
        self._batch_share = result.batch_share
        self._draw_spectrum(result.spectrum)
        places = np.arange(len(result.offsets))
        self.modes.set_axes(*result.offset_axes)
        self.first.set(places, result.first_offsets)
        self.now.set(places, result.offsets)

        grid, flattest = result.picture.grid, result.flattest
        self.data.show_picture(result.picture)
        self.best.set(grid, result.best_curve)
        self.flattest.set_axes(*flattest.axes)
        self.zero.at_y(0)
        self.parts.set(grid, flattest.parts)
        self.total.set(grid, flattest.curve)
        self.entries.set(places, flattest.vector if flattest.curve is None else None)

    def _draw_spectrum(self, spectrum: Spectrum) -> None:
        values, before = spectrum.eigenvalues, spectrum.before
        rows = np.arange(len(values))
        self.spectrum.set_axes(*spectrum.axes)
        self.eigenvalues.set(values, rows)
        if before is None:
            self.before.clear()
            self.lifts.clear()
        else:
            self.before.set(before, rows)
            self.lifts.between(before, rows, values, rows)
        self.on_left.write(spectrum.anchors, rows, spectrum.on_left)
        self.on_right.write(spectrum.anchors, rows, spectrum.on_right)
        self.limit.at(spectrum.limit)

    def _eta_at(self, limit: float) -> float:
        return float(f"{2 / max(limit, self.spectrum.x_axis.low) / self._batch_share:.3g}")

    def _move(self, limit: float) -> Changes:
        return {"sgd.modes.eta": self._eta_at(limit)}


VIEW = ModesView
