from collections.abc import Callable

import numpy as np

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import counted
from ....plots.areas import Polygons
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.lines import DOTTED, THIN, Curve
from ....plots.plot import Plot, Pointer
from ...view import View
from .model import UpdateResult, UpdateSettings


class _Plane(Plot):
    """One density over the weights."""

    def __init__(self, canvas: Canvas, name: str, role: Role, column: int) -> None:
        super().__init__(canvas, name, column=column)
        self.density = Polygons(self, "density", role, opacity=0.17, outlined=True)
        self.truth = Dots(self, "truth", Role.TRUTH, size=12, shape="cross")
        self.hovered = Dots(self, "hovered", Role.INK, shape="ring")
        self.truth.setZValue(100)


class UpdateView(View[UpdateSettings, UpdateResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.prior = _Plane(canvas, "prior", Role.RIVAL, 0)
        self.likelihood = _Plane(canvas, "likelihood", Role.DATA, 1)
        self.posterior = _Plane(canvas, "posterior", Role.FIT, 0)
        self.posterior.title, self.posterior.truth.legend = "→ Posterior", "truth"
        self.earlier = Curve(self.posterior, "earlier", Role.GUIDE, "earlier", width=THIN)
        self.earlier.setZValue(0)
        self.drawn = Dots(self.posterior, "samples", Role.FIT, "samples", size=5)
        self.planes = (self.prior, self.likelihood, self.posterior)
        for plane in self.planes:
            plane.on_hover = self._hover

        self.data = data = DataPlot(canvas, title="Their lines", column=1)
        data.points.legend, data.fit.legend = "", "mean"
        self.waiting = Dots(data, "waiting", Role.GUIDE, size=7)
        self.lines = Curve(data, "samples", Role.FIT, width=THIN, opacity=0.35)
        self.newest = Dots(data, "newest", Role.DATA, "newest", size=18, shape="ring")
        self.hovered = Curve(data, "hovered", Role.INK, style=DOTTED)
        self.hovered.setZValue(600)
        self._result: UpdateResult | None = None

    def draw(self, settings: UpdateSettings, result: UpdateResult) -> None:
        self._result, seen, picture = result, result.seen, result.picture
        self.prior.title = f"Prior: after {counted(seen - 1, 'point')}" if seen > 1 else "Prior"
        self.likelihood.title = f"× Likelihood of point {seen:,}" if seen else "× No point yet"
        densities = (result.prior, result.likelihood, result.posterior)
        for plane, outlines in zip(self.planes, densities, strict=True):
            plane.equal = not settings.follow
            plane.set_axes(*result.axes)
            plane.density.set(*outlines or ((), None))
            plane.truth.set(*(((), None) if result.true_weights is None else result.true_weights))
        self.earlier.set(*result.earlier or ((), None))
        self.drawn.set(*result.samples.T)

        self.data.show_picture(picture)
        if add := self.data.on_pointer:
            self.data.on_pointer = _and_show_it(add)
        self.waiting.set(*result.waiting)
        self.lines.set(*result.lines(result.samples))
        self.newest.set(picture.x[-1:], picture.t[-1:])

    def _hover(self, at: tuple[float, float] | None) -> None:
        if at is None or self._result is None:
            for layer in (self.hovered, *(plane.hovered for plane in self.planes)):
                layer.clear()
            return
        self.hovered.set(*self._result.lines(np.array(at)))
        for plane in self.planes:
            plane.hovered.set(*at)


def _and_show_it(add: Callable[[Pointer], Changes]) -> Callable[[Pointer], Changes]:
    """A new point comes last, so the playhead goes to the end to meet it."""

    def added(pointer: Pointer) -> Changes:
        changes = add(pointer)
        return {**changes, "bayes.update.step": None} if changes else {}

    return added


VIEW = UpdateView
