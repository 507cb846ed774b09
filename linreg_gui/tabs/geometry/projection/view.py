from collections.abc import Sequence

import numpy as np

from core.arrays import Array

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.ticks import value_text
from ....plots.areas import Polygons
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.layer import Colours
from ....plots.lines import BOLD, DASHED, DOTTED, HAIRLINE, THIN, Arrows, Curve, Segments
from ....plots.plot import Plot
from ....plots.space import Space
from ...view import View
from .figure import Figure
from .model import FARTHEST, LEAST_GAP, ProjectionResult, ProjectionSettings
from .triangle import Triangle

PLANE = np.eye(3)[:2]
TARGETS = ("t₁", "t₂", "t₃")
# Among φ₀, φ₁, t, y, the trial and 0: the points that each one's name keeps away from.
SHUNNED = np.array(
    [
        [0, 0, 0, 0, 0, 1],
        [1, 0, 0, 0, 0, 1],
        [0, 0, 0, 1, 1, 1],
        [0, 0, 1, 0, 1, 1],
        [0, 0, 1, 1, 0, 0],
        [1, 1, 1, 1, 0, 0],
    ]
)


def _unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(np.hypot(*vectors), 1e-9))


def _from_origin(*tips: Array) -> Array:
    return np.stack([np.zeros_like(tips), tips], axis=1)


class _Names(Labels):
    """Each stands just clear of its point, in a direction of its own."""

    def __init__(self, plot: Plot, colour: Role, size: float) -> None:
        super().__init__(plot, "names", colour, side="centre", size=size, backed=False)

    def beside(self, at: Array, away: Array, texts: Sequence[str], colours: Colours = None) -> None:
        reach = np.array([[15 + 4.5 * len(text), -21] for text in texts]).T
        self.shift = away * reach * self.theme.scale
        self.write(at[0], at[1], texts, colours)

    def place(self, x: Array, y: Array) -> None:
        super().place(x + self.shift[0], y + self.shift[1])


class ProjectionView(View[ProjectionSettings, ProjectionResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (8, 5)
        self.space = space = Space(canvas, "space", "The space of targets")
        self.plane = Polygons(
            space, "plane", 0, "plane of the columns", opacity=0.11, outlined=True
        )
        self.grid = Curve(space, "grid", 0, width=HAIRLINE, opacity=0.13)
        self.axes = Arrows(space, "axes", Role.RESIDUAL, width=THIN)
        self.ring = Curve(space, "ring", Role.RIVAL, width=HAIRLINE, opacity=0.45)
        self.face = Polygons(space, "face", Role.DATA, opacity=0.07)
        self.parts = Curve(space, "parts", Role.FIT, style=DOTTED)
        self.columns = Arrows(space, "columns", Role.INK, width=1.8)
        self.mark = Polygons(space, "mark", Role.INK, opacity=0.3, outlined=True)
        self.detour = Curve(space, "detour", Role.RIVAL, width=1.5, style=DASHED)
        self.residual = Curve(space, "residual", Role.RESIDUAL, "residual t − y")
        self.vectors = Arrows(space, "vectors", Role.DATA, width=BOLD)
        self.names = _Names(space, Role.INK, 17)
        self.axis_names = Labels(space, "axis_names", Role.RESIDUAL, side="centre", backed=False)
        self.column = Handles(space, "column", Role.INK, move=self._turn, size=24)
        self.trial = Handles(space, "trial", Role.RIVAL, move=self._slide, shape="diamond", size=11)
        self.tip = Handles(space, "t", Role.DATA, move=self._move_tip, size=24)
        self.column.alpha = self.tip.alpha = 0.16  # a halo, so that the arrowhead shows
        self.column.setZValue(self.columns.zValue() - 0.5)
        self.tip.setZValue(self.columns.zValue() - 0.5)
        self.names.setZValue(self.tip.zValue() - 0.1)  # under a held handle's value

        self.data = data = Plot(canvas, "data", "Its own three points", column=1, share=7)
        self.trial_line = Curve(data, "trial", Role.RIVAL, width=1.5, style=DASHED)
        self.residuals = Segments(data, "residuals", Role.RESIDUAL)
        self.fit = Curve(data, "fit", Role.FIT, width=BOLD)
        self.predictions = Dots(data, "predictions", Role.FIT)
        self.point_names = _Names(data, Role.DATA, 13)
        self.point_names.backed = True  # the trial line may run through a name
        self.points = Handles(data, "points", Role.DATA, move=self._move_point)
        self.triangle = Triangle(canvas)

    def draw(self, settings: ProjectionSettings, result: ProjectionResult) -> None:
        self._settings, self._figure = settings, result.figure
        self._draw_figure(settings, result.figure)
        self._draw_names(result.figure, result.names)
        picture = result.picture
        self.data.set_axes(picture.x_axis, picture.t_axis)
        self.trial_line.set(picture.grid, result.trial_line)
        self.fit.set(picture.grid, picture.curve)
        if picture.predictions is not None:
            self.residuals.between(picture.x, picture.t, picture.x, picture.predictions)
            away = np.outer([0, 0.8], np.where(picture.t < picture.predictions, -1, 1))
            self.point_names.beside(np.array([picture.x, picture.t]), away, TARGETS)
        self.predictions.set(picture.x, picture.predictions)
        self.points.set(picture.x, picture.t)
        self.triangle.show_whole(result.whole)

        self.tip.describe = lambda *_: ", ".join(value_text(picture.t_axis, t) for t in picture.t)
        self.column.describe = lambda *_: f"δ = {settings.gap:g}"
        self.trial.describe = lambda *_: f"distance {result.readouts[3].text}"

    def _draw_figure(self, settings: ProjectionSettings, figure: Figure) -> None:
        self.space.look(settings.yaw, settings.pitch, *figure.room(settings.pitch, settings.axes))
        seen, origin = self.space.project, np.zeros(3)
        self.plane.set(*seen(figure.plane))
        self.grid.set(*seen(figure.grid))
        self.ring.set(*seen(figure.ring))
        self.face.set(*seen([origin, figure.y, figure.t]))
        self.columns.set(*seen(_from_origin(*figure.columns)))
        self.mark.set(*seen(figure.right_angle))
        self.detour.set(*seen([figure.t, figure.trial, figure.y]))
        self.residual.set(*seen([figure.y, figure.t]))
        self.vectors.set(*seen(_from_origin(figure.y, figure.t)), (Role.FIT, Role.DATA))
        self.column.set(*seen(figure.columns[1:]))
        self.trial.set(*seen([figure.trial]))
        self.tip.set(*seen([figure.t]))
        for layer in (self.parts, self.axes, self.axis_names):
            layer.clear()
        if settings.parts:
            self.parts.set(*seen([origin, figure.corner, figure.y]))
        if settings.axes:
            self.axes.set(*seen(_from_origin(*figure.axes)))
            self.axis_names.write(*seen(1.1 * figure.axes), TARGETS)

    def _draw_names(self, figure: Figure, names: tuple[str, ...]) -> None:
        """Each name stands a little beyond its point, on the side away from the lines."""
        tips = [*figure.columns, figure.t, figure.y, figure.trial, np.zeros(3)]
        at = np.array(self.space.project(tips))
        away = _unit((_unit(at[:, :, None] - at[:, None]) * SHUNNED).sum(axis=2))
        colours = (Role.INK, Role.INK, Role.DATA, Role.FIT, Role.RIVAL, Role.RESIDUAL)
        self.names.beside(at, away, [*names, "trial", "0"], colours)

    def _placed(self, x: Array, t: Array) -> Changes:
        """All three settings at once, so that the points no longer follow the data."""
        return ProjectionSettings.changes(
            x=x.tolist(), t=t.tolist(), mirrored=self._settings.mirrored
        )

    def _move_point(self, index: int, x: float, t: float) -> Changes:
        points = np.array([self._settings.x, self._settings.t])
        points[:, index] = x, t
        return self._placed(*points)

    def _move_tip(self, _: int, x: float, y: float) -> Changes:
        t = self._figure.targets_at(self.space.dragged(self._figure.t, x, y))
        return self._placed(np.array(self._settings.x), t)

    def _slide(self, _: int, x: float, y: float) -> Changes:
        step = self.space.dragged(self._figure.trial, x, y, PLANE) - self._figure.y
        return {"geometry.projection.trial": np.clip(step[:2], -FARTHEST, FARTHEST).tolist()}

    def _turn(self, _: int, x: float, y: float) -> Changes:
        gap = self._figure.gap_at(self.space.dragged(self._figure.columns[1], x, y, PLANE))
        return {"geometry.projection.gap": float(f"{min(max(gap, 1e3 * LEAST_GAP), 1):.3g}")}


VIEW = ProjectionView
