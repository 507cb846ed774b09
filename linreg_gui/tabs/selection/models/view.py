import numpy as np

from ....experiment.axis import Axis
from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.areas import Bars
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import DOTTED, THIN, Curve
from ....plots.plot import Plot
from ...view import View
from ..colours import EVIDENCE
from ..score import Score
from .model import ModelsResult, ModelsSettings

LEAST_LABELLED = 0.05
MOST_LABELLED = 10  # with more bars than this, only the tallest has room for its label


class ModelsView(View[ModelsSettings, ModelsResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.evidence = plot = Plot(canvas, "evidence", "Evidence", share=3)
        self.fit = Dots(plot, "fit", Role.RESIDUAL, "fit", size=8)
        self.occam = Bars(plot, "occam", EVIDENCE, "+ Occam", width=0.4, opacity=0.25)
        self.total = Score(plot, "evidence")
        self.total.curve.legend = "= total"

        self.posterior = plot = Plot(canvas, "posterior", "Posterior over models", share=2)
        self.bars = Bars(plot, "bars", EVIDENCE)
        self.shares = Labels(plot, "shares", size=11)

        self.data = data = DataPlot(canvas, title="Prediction", column=1, share=3)
        data.points.legend, data.fit.legend = "", "average"
        self.inspected = Curve(data, "inspected", Role.INK, width=THIN)
        self.best = Curve(data, "best", EVIDENCE, "best", style=DOTTED)
        self.best.setZValue(502)

        self.errors = plot = Plot(canvas, "errors", "Errors", column=1, share=2)
        self.scores = {
            name: Score(plot, name) for name in ("training", "k-fold", "leave-one-out", "true")
        }
        self.cursors = [
            Cursor(plot, "cursor", move=self._move) for plot in (self.evidence, self.errors)
        ]
        for cursor in self.cursors:
            cursor.describe = lambda _, x, __: self._names[self._nearest(x)]
        self._names: tuple[str, ...] = ()

    def draw(self, settings: ModelsSettings, result: ModelsResult) -> None:
        self._names, scores, axis = result.names, result.scores, result.model_axis
        places, probability = np.arange(len(result.names), dtype=float), scores.probability
        self.evidence.set_axes(axis, result.evidence_axis)
        self.fit.set(places, scores.fit)
        self.occam.rising(places, scores.log_evidence, scores.fit)
        self.total.show(places, scores.log_evidence, result.choices.get("evidence"))

        self.posterior.set_axes(axis, Axis("p", 0, 1.3))
        self.bars.set(places, probability)
        least = LEAST_LABELLED if len(places) <= MOST_LABELLED else probability.max()
        texts = [f"{share:.0%}" if share >= least else "" for share in probability]
        self.shares.write(places, probability, texts)

        picture = result.picture
        self.data.show_picture(picture)
        fitted, other = picture.curve is not None, result.inspected != result.best
        self.best.set(picture.grid, scores.curves[result.best] if fitted else None)
        self.inspected.legend = result.names[result.inspected]
        self.inspected.set(picture.grid, scores.curves[result.inspected] if other else None)

        self.errors.set_axes(axis, result.error_axis)
        for name, score in self.scores.items():
            score.show(places, result.errors.get(name, places * np.nan), result.choices.get(name))
        for cursor in self.cursors:
            cursor.at(result.inspected)

    def _nearest(self, x: float) -> int:
        return min(max(round(x), 0), len(self._names) - 1)

    def _move(self, x: float) -> Changes:
        return {"selection.models.inspected": self._nearest(x)}


VIEW = ModelsView
