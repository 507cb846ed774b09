import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.lines import BOLD, DASHED, DOTTED, Curve
from ....plots.network import Network
from ....plots.plot import Plot
from ...view import View
from .model import OutputsResult
from .settings import MOST_CORRELATED, STRETCHES, OutputsSettings


class OutputsView(View[OutputsSettings, OutputsResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (12, 14, 16)
        self.network = network = Network(canvas, title="")
        network.on_hover = lambda position: network.light(network.node_at(position))
        self.fits = [DataPlot(canvas, name, column=1) for name in ("first", "second")]
        for plot in self.fits:
            plot.points.legend = plot.fit.legend = ""
            plot.points.size = 8

        self.cloud = plot = Plot(canvas, "cloud", "Noise", column=2)
        self.residuals = Dots(plot, "residuals", Role.RESIDUAL, size=8)
        self.true = Curve(plot, "true", Role.TRUTH, "true Σ", style=DASHED)
        self.fitted = Curve(plot, "fitted", Role.FIT, "Σᴍʟ", width=BOLD)
        self.assumed = Curve(plot, "assumed", Role.RIVAL, "assumed", style=DOTTED)
        self.grips = Handles(plot, "grips", Role.RIVAL, move=self._reshape, shape="diamond")

    def draw(self, settings: OutputsSettings, result: OutputsResult) -> None:
        design, cloud = result.design, result.cloud
        first = int(not design.features.bias)
        self.network.show_network(
            result.W,
            result.shapes,
            design.features.names,
            range(first, first + len(result.W)),
            result.outputs,
        )
        for plot, picture, target in zip(self.fits, result.pictures, result.pair, strict=True):
            plot.title = f"Output {result.outputs[target]}"
            plot.show_picture(picture)

        self._reach = cloud.reach
        self.cloud.equal = not result.own_targets  # a table's targets may differ in their units
        self.cloud.set_axes(*cloud.axes)
        self.residuals.set(*cloud.residuals)
        self.true.set(*cloud.true)
        self.fitted.set(*cloud.fitted)
        self.assumed.set(*cloud.assumed)
        self.grips.set(*cloud.grips)

    def _reshape(self, index: int, x: float, y: float) -> Changes:
        """The rightmost point is at (σ₁, ρσ₂), and the highest at (ρσ₁, σ₂)."""
        other, at = 1 - index, (x, y)
        stretch = np.clip(at[index] / self._reach[index], *STRETCHES)
        across = (self.grips.xs, self.grips.ys)[other][other]
        rho = np.clip(at[other] / across, -MOST_CORRELATED, MOST_CORRELATED)
        moved = {("first_stretch", "second_stretch")[index]: round(float(stretch), 3)}
        return OutputsSettings.changes(assumed_rho=round(float(rho), 3), **moved)


VIEW = OutputsView
