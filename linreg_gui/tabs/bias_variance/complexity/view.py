from ....experiment.changes import Changes
from ....experiment.refusal import MAX_WEIGHTS
from ....experiment.result import Role
from ....plots.canvas import Canvas
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import THIN, Rules
from ...view import View
from ..drawing import SpreadPlot, TermsPlot
from .model import ComplexityResult, Panel
from .settings import ComplexitySettings


def _move(size: float) -> Changes:
    return {"bias-variance.complexity.weights": min(max(round(size), 0), MAX_WEIGHTS)}


class _Row:
    """The plots for one N."""

    def __init__(self, canvas: Canvas, name: str) -> None:
        self.terms = TermsPlot(canvas, name)
        self.threshold = Rules(self.terms, "threshold", Role.GUIDE, width=THIN)
        self.label = Labels(self.terms, "label", Role.RESIDUAL, side="right")
        self.cursor = Cursor(self.terms, "size", move=_move)
        self.spread = SpreadPlot(canvas, f"{name}-fits", column=1)

    def draw(self, panel: Panel, result: ComplexityResult) -> None:
        self.terms.title = f"N = {panel.count:,}"
        self.terms.set_axes(*result.axes)
        self.terms.show_terms(result.sizes, panel.terms)
        self.threshold.at_x(panel.count)
        self.label.write([panel.count], self.terms.y_axis.from_unit([0.06]), ["M = N"])
        self.cursor.at(result.size)
        self.spread.show_spread(f"M = {result.size}", panel.spread)


class ComplexityView(View[ComplexitySettings, ComplexityResult]):
    def build(self, canvas: Canvas) -> None:
        self.rows = [_Row(canvas, "few"), _Row(canvas, "many")]

    def draw(self, settings: ComplexitySettings, result: ComplexityResult) -> None:
        for row, panel in zip(self.rows, result.panels, strict=True):
            row.draw(panel, result)


VIEW = ComplexityView
