from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.areas import Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.lines import BOLD, DASHED, DOTTED, HAIRLINE, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import PenaltyResult, PenaltySettings


def _move_optimum(_: int, w0: float, w1: float) -> Changes:
    return {"lasso.penalty.optimum": (w0, w1)}


class PenaltyView(View[PenaltySettings, PenaltyResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (5, 4)
        self.plane = plane = Plot(canvas, "plane", "Weights", equal=True)
        self.rings = Curve(plane, "rings", Role.GUIDE, width=HAIRLINE, opacity=0.7)
        self.w0_zero = Rules(plane, "w0_zero", Role.RESIDUAL, width=THIN)
        self.w1_zero = Rules(plane, "w1_zero", Role.RESIDUAL, width=THIN)
        self.cheaper = Polygons(plane, "cheaper", Role.RIVAL, opacity=0.14)
        self.contour = Curve(plane, "contour", Role.RIVAL, "penalty")
        self.better = Polygons(plane, "better", Role.OPTIMUM, opacity=0.08)
        self.touching = Curve(plane, "touching", Role.OPTIMUM, "error")
        self.optimum = Handles(
            plane, "optimum", Role.OPTIMUM, "a", move=_move_optimum, shape="star", size=16
        )
        self.minimum = Dots(plane, "minimum", Role.FIT, "minimum w", size=10)
        self.minimum.setZValue(self.optimum.zValue() + 1)

        self.shrinkage = plot = Plot(canvas, "shrinkage", "If ΦᵀΦ = I", column=1, equal=True)
        self.unchanged = Curve(plot, "unchanged", Role.GUIDE, "w = a", style=DASHED, width=THIN)
        self.shrunk = Curve(plot, "shrunk", Role.FIT, width=BOLD)
        self.both = Dots(plot, "weights", Role.INK)

        self.data = DataPlot(canvas, title="The line", column=1)
        self.unpenalised = Curve(self.data, "unpenalised", Role.OPTIMUM, "a", style=DOTTED)

    def draw(self, settings: PenaltySettings, result: PenaltyResult) -> None:
        self.plane.set_axes(*result.axes)
        self.rings.set(*result.rings)
        self.w0_zero.at_x(0)
        self.w1_zero.at_y(0)
        for layer in (self.cheaper, self.contour):
            layer.set(*result.contour)
        for layer in (self.better, self.touching):
            layer.set(*result.touching)
        self.optimum.set(*result.optimum[:, None])
        self.minimum.set(*result.weights[:, None])

        shrinkage = result.shrinkage
        self.shrinkage.set_axes(*shrinkage.axes)
        self.unchanged.set(shrinkage.before[[0, -1]], shrinkage.before[[0, -1]])
        self.shrunk.legend = {1.0: "soft threshold", 2.0: "a/(1 + λ)"}.get(settings.q, "shrunk")
        self.shrunk.set(shrinkage.before, shrinkage.after)
        self.both.set(result.optimum[result.shrunk], result.weights[result.shrunk])

        self.data.show_picture(result.picture)
        self.unpenalised.set(result.picture.grid, result.unpenalised_line)


VIEW = PenaltyView
