from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import Array

from ....experiment.changes import Changes
from ....experiment.result import Colour, Role
from ....experiment.text import number
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.lines import DASHED, DOTTED, HAIRLINE, NORMAL, THIN, Curve
from ....plots.plot import Plot
from ....plots.space import Space
from ...view import View
from .landscape import Landscape
from .model import SurfaceResult, Track
from .settings import MOST_KEPT_RUNS, SurfaceSettings

Projection = Callable[[Array], tuple[Array, Array]]

KEPT_COLOURS: tuple[Colour, ...] = (Role.KEPT, Role.RIVAL, Role.INK, 7)
FLOOR = np.eye(3)[:2]
MOST_LIT = 100  # points of a batch
LONGEST_BOLD = 400  # steps; wide lines that cross themselves are slow to draw


def _kept_curves(plot: Plot) -> list[Curve]:
    return [Curve(plot, f"kept{i + 1}", KEPT_COLOURS[i]) for i in range(MOST_KEPT_RUNS)]


def _width(track: Track) -> float:
    return NORMAL if len(track.path) <= LONGEST_BOLD else HAIRLINE


class _Paths:
    """The runs on the error surface, flat or solid."""

    def __init__(self, plot: Plot) -> None:
        self.contours = Curve(plot, "contours", Role.GUIDE, width=1)
        self.guides = Curve(plot, "guides", Role.GUIDE, width=HAIRLINE)
        self.kept = _kept_curves(plot)
        self.trail = Curve(plot, "trail", Role.FIT, width=HAIRLINE)
        self.head = Curve(plot, "head", Role.FIT)
        self.optimum = Dots(plot, "optimum", Role.OPTIMUM, "w*", size=12, shape="star")
        self.now = Dots(plot, "now", Role.FIT, "w", size=11)


class SurfaceView(View[SurfaceSettings, SurfaceResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.plane = Plot(canvas, "plane", "Error contours", equal=True)
        self.flat = _Paths(self.plane)
        self.flat.guides.style, self.flat.guides.legend = DASHED, "eigen-axes"
        self.start = Handles(self.plane, "start", Role.INK, "start", move=self._move, shape="ring")
        self.space = Space(canvas, "bowl", "Error surface")
        self.shadow = Curve(self.space, "shadow", Role.FIT, width=HAIRLINE, opacity=0.35)
        self.solid = _Paths(self.space)
        self.post = Curve(self.space, "post", Role.INK, width=THIN, style=DOTTED)
        self.foot = Handles(self.space, "start", Role.INK, "start", move=self._slide, shape="ring")
        self._landscape: Landscape
        self._drawn = False
        self.names = Labels(self.space, "names", side="centre", size=13)
        self.directions = Curve(self.space, "directions", Role.RESIDUAL, width=THIN)

        self.data = DataPlot(canvas, title="The line", column=1, share=6)
        self.best = Curve(self.data, "best", Role.OPTIMUM, "best", style=DOTTED)
        self.batch = Dots(self.data, "batch", Role.FIT, "batch", size=16, shape="ring")
        self.progress = Plot(canvas, "progress", column=1, share=5)
        self.kept = _kept_curves(self.progress)
        self.track = Curve(self.progress, "run", Role.FIT)
        self.now = Dots(self.progress, "now", Role.FIT)

    def draw(self, settings: SurfaceSettings, result: SurfaceResult) -> None:
        self.plane.wanted, self.space.wanted = not settings.solid, settings.solid
        landscape = result.landscape
        if self.canvas.held and self._drawn:  # like the axes, the bowl keeps its scale under a drag
            landscape = replace(landscape, rim=self._landscape.rim, radius=self._landscape.radius)
        self._landscape, self._drawn = landscape, True
        if settings.solid:
            self._draw_bowl(settings, result, landscape)
        else:
            self.plane.set_axes(*landscape.axes)
            self.flat.contours.set(*landscape.contours)
            self.flat.guides.set(*landscape.eigen_axes)
            self.start.set(*np.transpose([settings.start]))
            self._draw_paths(self.flat, result, lambda w: (w[..., 0], w[..., 1]))

        picture = result.picture
        self.data.show_picture(picture)
        self.best.set(picture.grid, result.best_line if len(picture.x) else None)
        lit = result.batch[:: len(result.batch) // (MOST_LIT + 1) + 1]
        self.batch.set(picture.x[lit], picture.t[lit])

        self.progress.title = result.update
        self.progress.set_axes(*result.progress_axes)
        self.track.legend = result.track.name if result.kept else ""
        self.now.set(result.track.times[-1:], result.track.values[-1:])
        for curve in self.kept[len(result.kept) :]:
            curve.clear()
        for curve, track in zip(
            [self.track, *self.kept], [result.track, *result.kept], strict=False
        ):
            curve.width = _width(track)
            curve.set(track.times, track.values)
        for curve, track in zip(self.kept, result.kept, strict=False):
            curve.legend = track.name

    def _draw_bowl(
        self, settings: SurfaceSettings, result: SurfaceResult, landscape: Landscape
    ) -> None:
        self.space.look(settings.yaw, settings.pitch, 1.08, centre=(0, 0, 0.55))
        seen, tips = self.space.project, np.diag([0.8, 0.8, 1.3])
        self.solid.contours.set(*seen(landscape.rings))
        self.solid.guides.set(*seen(landscape.ribs))
        self.directions.set(*seen(np.stack([0 * tips, tips], axis=1)))
        self.names.write(*seen(1.08 * tips), ["w₀", "w₁", "E"])
        self._draw_paths(self.solid, result, lambda w: seen(landscape.lifted(w)))
        self.shadow.set(*seen(landscape.lifted(result.track.path)[:, :2] @ FLOOR))
        start = landscape.lifted(settings.start)
        self._foot = foot = start[:2] @ FLOOR
        self.post.set(*seen([foot, start]))
        self.foot.set(*seen([foot]))
        self.foot.describe = lambda *_: ", ".join(number(w, 3) for w in settings.start)

    def _draw_paths(self, paths: _Paths, result: SurfaceResult, seen: Projection) -> None:
        paths.optimum.set(*seen(result.landscape.bowl.centre))
        paths.trail.width = THIN if _width(result.track) else HAIRLINE
        paths.trail.set(*seen(result.track.path))
        paths.head.set(*seen(result.head))
        paths.now.set(*seen(result.head[-1]))
        for curve in paths.kept[len(result.kept) :]:
            curve.clear()
        for curve, track in zip(paths.kept, result.kept, strict=False):
            curve.width = _width(track)
            curve.set(*seen(track.path))

    def _move(self, _: int, w0: float, w1: float) -> Changes:
        return {"sgd.surface.start": (w0, w1)}

    def _slide(self, index: int, x: float, y: float) -> Changes:
        foot = self.space.dragged(self._foot, x, y, FLOOR)
        return self._move(index, *self._landscape.weights_under(foot).tolist())


VIEW = SurfaceView
