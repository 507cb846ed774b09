import math

import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.lines import THIN, Curve
from ....plots.plot import Plot
from ...view import View
from ..score import Score
from .model import LambdaResult, LambdaSettings

ERRORS = "training", "hold-out", "k-fold", "leave-one-out", "true"
MOST_RINGS = 200


class LambdaView(View[LambdaSettings, LambdaResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (5, 4)
        self.errors = errors = Plot(canvas, "errors", share=2)
        self.evidence = evidence = Plot(canvas, "evidence", "Evidence")
        self.scores = {name: Score(errors, name) for name in ERRORS}
        self.scores["evidence"] = Score(evidence, "evidence")
        self.scores["evidence"].curve.legend = "at this noise level"
        self.peak = Dots(evidence, "peak", Role.OPTIMUM, "highest peak", size=11, shape="star")
        self.peak.setZValue(101)
        self.cursors = [Cursor(plot, "cursor", move=self._move) for plot in (errors, evidence)]

        self.data = data = DataPlot(canvas, column=1)
        data.points.legend = ""
        self.fold_fit = Curve(data, "fold_fit", Role.RIVAL, "refit", width=THIN)
        self.held_out = Dots(data, "held_out", Role.RIVAL, "held out", size=17, shape="ring")

    def draw(self, settings: LambdaSettings, result: LambdaResult) -> None:
        self.errors.set_axes(result.lambda_axis, result.error_axis)
        self.evidence.set_axes(result.lambda_axis, result.evidence_axis)
        for name, score in self.scores.items():
            score.show(result.log_lams, result.scores[name], result.choices.get(name))
        peak = result.peak
        self.peak.set(result.peak_log_lam, None if peak.at_bound else peak.log_evidence)
        for cursor in self.cursors:
            cursor.at(result.cursor)

        picture, ringed = result.picture, np.flatnonzero(result.held_out)[:MOST_RINGS]
        self.data.title = f"Fold {result.fold} of {result.last_step}" if result.fold else "All data"
        self.data.show_picture(picture)
        self.fold_fit.set(picture.grid, result.fold_curve)
        self.held_out.size = 17 if len(picture.x) <= MOST_RINGS else 7
        self.held_out.set(picture.x[ringed], picture.t[ringed])

    def _move(self, log_lam: float) -> Changes:
        return {"penalty.lam": float(f"{math.exp(log_lam):.3g}")}


VIEW = LambdaView
