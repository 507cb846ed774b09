import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.lines import DASHED, HAIRLINE, NORMAL, THIN, Curve, Rules, Segments
from ....plots.plot import Plot
from ...view import View
from .model import FitResult, FitSettings, Placement

MOST_BOLD_PARTS = 12


class FitView(View[FitSettings, FitResult]):
    def build(self, canvas: Canvas) -> None:
        self.data = DataPlot(canvas, share=3, residuals=True)

        self.basis = basis = Plot(canvas, "basis", "Basis functions", share=2)
        self.zero = Rules(basis, "zero", Role.GUIDE, width=THIN)
        self.parts = Curve(basis, "parts", Role.GUIDE)
        self.plain_sum = Curve(basis, "sum", Role.INK, "plain sum", style=DASHED)
        self.reach = Segments(basis, "reach", Role.INK)
        self.centres = Handles(
            basis, "centres", Role.RESIDUAL, "centres μ", move=self._move_centre, along="x", size=12
        )
        self.width = Handles(
            basis,
            "width",
            Role.INK,
            "width s",
            move=self._widen,
            along="x",
            size=9,
            shape="diamond",
        )

        self.weights = Plot(canvas, "weights", "Weights", column=1)
        self.bars = Bars(self.weights, "bars", Role.GUIDE)
        self.base = Rules(self.weights, "zero", Role.GUIDE, width=THIN)
        self.value = Labels(self.weights, "value")
        self._bar_names: tuple[str, ...] = ()
        self.weights.on_hover = self._name_bar

    def draw(self, settings: FitSettings, result: FitResult) -> None:
        picture = result.picture
        self.data.show_picture(picture)

        self.basis.wanted = result.parts is not None
        self.canvas.column_shares = (7, 3) if self.basis.wanted else (3, 2)
        whole = result.part_series == result.series
        self.basis.title = "Basis functions" if whole else "Basis functions, bias left out"
        self.basis.set_axes(picture.x_axis, result.parts_axis)
        self.zero.at_y(0)
        self.parts.width = NORMAL if len(result.series) <= MOST_BOLD_PARTS else HAIRLINE
        self.parts.set(picture.grid, result.parts, result.part_series)
        self.plain_sum.set(picture.grid, result.plain_sum)
        self._draw_placement(result.placement, result)

        self.weights.set_axes(*result.weight_axes)
        self.weights.title, places = result.weight_title, np.arange(len(result.weights))
        self.bars.set(places, result.weights, result.series)
        self._bar_names = result.bar_names
        self.value.clear()
        self.base.at_y(0)

    def _name_bar(self, at: tuple[float, float] | None) -> None:
        if at is None or not 0 <= (j := round(at[0])) < len(self._bar_names):
            self.value.clear()
        else:
            self.value.write([j], [at[1]], [f"{self._bar_names[j]}: {number(self.bars.ys[j])}"])

    def _draw_placement(self, placement: Placement | None, result: FitResult) -> None:
        if placement is None or not len(placement.centres):
            for layer in (self.centres, self.width, self.reach):
                layer.clear()
            return
        self._placement, centres = placement, placement.centres
        self.centres.set(centres, 0, range(1, len(centres) + 1))
        self._middle = middle = float(centres[(len(centres) - 1) // 2])
        height = self.basis.y_axis.from_unit(0.95)
        self.reach.between(middle, height, middle + placement.width, height)
        self.width.set([middle + placement.width], height)
        self.width.describe = lambda _, x, __: f"s = {number(self._width_at(x), 3)}"

    def _move_centre(self, index: int, x: float, _: float) -> Changes:
        centres = self._placement.centres.copy()
        centres[index] = x
        return {
            "basis.centres": ((centres - self._placement.shift) / self._placement.scale).tolist()
        }

    def _width_at(self, x: float) -> float:
        smallest = (self.basis.x_axis.high - self.basis.x_axis.low) / 400
        return float(f"{max(x - self._middle, smallest) / self._placement.scale:.3g}")

    def _widen(self, _: int, x: float, __: float) -> Changes:
        return {"basis.width": self._width_at(x), "basis.tied": False}


VIEW = FitView
