from itertools import compress

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import DOTTED, HAIRLINE, NORMAL, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import PathResult, PathSettings
from .paths import MOST_DRAWN_KNOTS, Paths
from .scores import METHODS

MOST_BOLD_CURVES = 12


def _width(curves: int) -> float:
    return NORMAL if curves <= MOST_BOLD_CURVES else HAIRLINE


def _move_lambda(lam: float) -> Changes:
    return {"penalty.lam": float(f"{lam:.3g}")}


class _PathPlot(Plot):
    def __init__(self, canvas: Canvas, method: str) -> None:
        super().__init__(canvas, method, f"{METHODS[method]} path")
        self.zero = Rules(self, "zero", Role.GUIDE, width=THIN)
        self.curves = Curve(self, "paths", Role.GUIDE)
        self.ends = Dots(self, "ends", Role.GUIDE, size=6, shape="square")
        self.now = Dots(self, "now", Role.INK, size=8)
        self.cursor_line = Cursor(self, "cursor", move=_move_lambda)
        self.cursor_line.describe = lambda _, lam, __: f"λ = {number(lam, 3)}"
        self._drawn: Paths | None = None

    def show_result(self, result: PathResult) -> None:
        curves = result.paths.curves[self.name]
        series = list(compress(result.series, result.penalised))
        self.set_axes(curves.axis, result.paths.weight_axis)
        if result.paths is not self._drawn:
            self._drawn = result.paths
            self.zero.at_y(0)
            self.curves.width = _width(len(series))
            self.curves.set(curves.lambdas, curves.weights, series)
            self.ends.set(0, result.paths.ends[self.name], series)
        weights = result.weights[self.name][result.penalised]
        self.now.set(result.lam, np.where(weights == 0, np.nan, weights), series)
        self.cursor_line.at(result.lam)


class PathView(View[PathSettings, PathResult]):
    def build(self, canvas: Canvas) -> None:
        self.lasso, self.ridge = _PathPlot(canvas, "lasso"), _PathPlot(canvas, "ridge")
        self.knots = Dots(self.lasso, "knots", Role.INK, "knots", size=7, shape="diamond")
        self.names = Labels(self.lasso, "names", side="centre", size=11)

        self.data = DataPlot(canvas, title="Fit", column=1, share=3)
        self.rival = Curve(self.data, "rival", Role.RIVAL, style=DOTTED)
        self.basis = Plot(canvas, "basis", "Basis functions", column=1, share=2)
        self.off = Curve(self.basis, "off", Role.GUIDE, "switched off", width=HAIRLINE, opacity=0.6)
        self.on = Curve(self.basis, "on", Role.GUIDE)

        self.weights = Plot(canvas, "weights", "Weights", column=1, share=2)
        self.bars = Bars(self.weights, "bars", Role.GUIDE)
        self.base = Rules(self.weights, "zero", Role.GUIDE, width=THIN)
        self.rival_weights = Dots(self.weights, "rival", Role.RIVAL, size=8, shape="ring")

    def draw(self, settings: PathSettings, result: PathResult) -> None:
        picture, events = result.picture, result.paths.events
        self.lasso.show_result(result)
        self.ridge.show_result(result)
        knots = result.paths.lasso.lambdas[events.knots[:MOST_DRAWN_KNOTS]]
        self.knots.set(knots[knots >= result.paths.curves["lasso"].lambdas[0]], 0)

        self.data.fit.legend = "perfect" if result.basis is None else settings.method
        self.rival.legend = self.rival_weights.legend = result.rival
        self.data.show_picture(picture)
        self.rival.set(picture.grid, result.rival_curve)

        self.basis.wanted = result.basis is not None and result.basis.size > 0
        self.weights.wanted = result.basis is None
        if result.basis is None:
            self._draw_columns(result, result.weights[settings.method])
        else:
            self._draw_basis(result, result.weights[settings.method], result.basis)

    def _draw_basis(self, result: PathResult, weights: Array, basis: Array) -> None:
        self.lasso.share = 1
        self.names.clear()
        on, grid, rows = np.abs(weights) > 0, result.picture.grid[::2], basis[:, ::2]
        self.basis.set_axes(result.picture.x_axis, result.basis_axis)
        self.off.set(grid, rows[weights == 0])
        self.on.width = _width(int(on.sum()))
        self.on.set(grid, rows[on], list(compress(result.series, on)))

    def _draw_columns(self, result: PathResult, weights: Array) -> None:
        """A table's columns have no curves to show, but they have names, which need room."""
        self.lasso.share = 1.5
        drawn, series = result.penalised, list(compress(result.series, result.penalised))
        lambdas, heights = result.paths.curves["lasso"].name_places
        names = list(compress(result.names, drawn))
        self.names.write(lambdas, np.nan_to_num(heights), names, series)
        numbers = Axis("j", min(series, default=0) - 0.6, max(series, default=0) + 0.6, "integer")
        self.weights.set_axes(numbers, result.paths.weight_axis)
        self.bars.set(series, weights[drawn], series)
        self.base.at_y(0)
        self.rival_weights.set(series, result.weights[result.rival][drawn])


VIEW = PathView
