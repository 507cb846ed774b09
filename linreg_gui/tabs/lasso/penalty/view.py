from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.areas import Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.lines import BOLD, DASHED, DOTTED, HAIRLINE, THIN, Curve, Rules
from ....plots.plot import Plot
from ...view import View
from .model import PenaltyResult
from .settings import PenaltySettings


def _move_optimum(_: int, w0: float, w1: float) -> Changes:
    return {"lasso.penalty.optimum": (w0, w1)}


class PenaltyView(View[PenaltySettings, PenaltyResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (5, 4)
        self.plane = plane = Plot(canvas, "plane", "Weights", equal=True)
        self.rings = Curve(plane, "rings", Role.GUIDE, width=HAIRLINE, opacity=0.45)
        self.w0_zero = Rules(plane, "w0_zero", Role.RESIDUAL, width=THIN)
        self.w1_zero = Rules(plane, "w1_zero", Role.RESIDUAL, width=THIN)
        self.cheaper = Polygons(plane, "cheaper", Role.RIVAL, opacity=0.1)
        self.contour = Curve(plane, "contour", Role.RIVAL, "penalty")
        self.better = Polygons(plane, "better", Role.OPTIMUM, opacity=0.08)
        self.touching = Curve(plane, "touching", Role.OPTIMUM, "error")
        self.other_contours = Curve(plane, "other_contours", Role.RIVAL, width=THIN, style=DASHED)
        self.other_touching = Curve(plane, "other_touching", Role.OPTIMUM, width=THIN, style=DASHED)
        self.trail = Dots(plane, "trail", Role.FIT, "other λ", size=6, opacity=0.75)
        self.contacts = Dots(plane, "contacts", Role.FIT, size=10, shape="ring")
        self.contact_names = Labels(plane, "contact_names", Role.FIT, side="right")
        self.optimum = Handles(
            plane, "optimum", Role.OPTIMUM, "a", move=_move_optimum, shape="star", size=16
        )
        self.minimum = Dots(plane, "minimum", Role.FIT, "w", size=10)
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
        contacts = result.contacts
        self.other_contours.set(*contacts.contours)
        self.other_touching.set(*contacts.touching)
        self.trail.set(*result.trail.weights.T)
        self.contacts.set(*contacts.weights.T)
        self.contact_names.write(contacts.weights[:, 0], contacts.weights[:, 1], contacts.names)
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
