"""Things that are dragged, with the mouse or with the keyboard."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Literal

import numpy as np
from PySide6.QtCore import QLineF, QPointF, Qt, QTimer
from PySide6.QtGui import QPainter

from core.arrays import Array

from ..experiment.changes import Changes
from ..experiment.result import Colour, Role
from ..experiment.ticks import value_text
from .dots import Dots, Shape
from .labels import Side, draw_label, label_box

if TYPE_CHECKING:
    from .plot import Plot

Along = Literal["x", "y", "xy"]
REACH = 11  # pixels
FRAME_MILLISECONDS = 14
_POINTERS = {
    "x": Qt.CursorShape.SizeHorCursor,
    "y": Qt.CursorShape.SizeVerCursor,
    "xy": Qt.CursorShape.OpenHandCursor,
}


class Handles(Dots):
    """`move(index, x, y)` says what a new position means, and `remove(index)` a right-click."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        legend: str = "",
        *,
        move: Callable[[int, float, float], Changes] | None,
        remove: Callable[[int], Changes] | None = None,
        along: Along = "xy",
        size: float = 13,
        shape: Shape = "dot",
    ) -> None:
        super().__init__(plot, name, colour, legend, size=size, shape=shape)
        self.on_move, self.on_remove, self.along = move, remove, along
        self.pointer = _POINTERS[along]
        # The value shown on hover. Assign another function where the axes do not give it.
        self.describe: Callable[[int, float, float], str] = self._coordinates
        # The one under the mouse or chosen with the keys, and where a drag has taken it.
        self.active: int | None = None
        self.held_at: QPointF | None = None
        # A result that comes within a frame brings the repaint with it, which halves the work.
        self._late = QTimer(self, singleShot=True, interval=FRAME_MILLISECONDS)
        self._late.timeout.connect(plot.repaint_layers)

    @property
    def movable(self) -> bool:
        return self.on_move is not None and self.isVisible() and self.xs.size > 0

    def _coordinates(self, index: int, x: float, y: float) -> str:
        axes = {"x": (self.plot.x_axis, x), "y": (self.plot.y_axis, y)}
        return ", ".join(value_text(*axes[name]) for name in self.along)

    def positions(self) -> tuple[Array, Array]:
        return self.plot.to_pixels(self.xs.ravel(), self.ys.ravel())

    def position(self, index: int) -> QPointF:
        x, y = self.plot.to_pixels(self.xs.flat[index], self.ys.flat[index])
        return QPointF(float(x), float(y))

    def nearest(self, at: QPointF) -> tuple[float, int] | None:
        """The distance to the handle that a press here would take, and its index."""
        x, y = self.positions()
        reach = self.theme.px(REACH)
        near = np.flatnonzero((np.abs(x - at.x()) < reach) & (np.abs(y - at.y()) < reach))
        if not near.size:
            return None
        distances = np.hypot(x[near] - at.x(), y[near] - at.y())
        return float(distances.min()), int(near[distances.argmin()])

    def grip(self, index: int, at: QPointF) -> QPointF:
        """The offset to keep between the mouse and the handle, so that it does not jump."""
        return self.position(index) - at

    def activate(self, index: int | None, held_at: QPointF | None = None) -> None:
        if (index, held_at) != (self.active, self.held_at):
            if self.held_at is not None and (held_at is None or index != self.active):
                self._placed_for = None  # the one that was held goes back to its value
            self.active, self.held_at = index, held_at
            if self._placed_for is not None:  # the others, perhaps a million, stay as they are
                self._follow_mouse(self.px, self.py)
            if held_at is None:
                self.plot.repaint_layers()
            elif not self._late.isActive():
                self._late.start()

    def moved_to(self, index: int, at: QPointF) -> Changes:
        if not self.movable or index >= self.xs.size:
            return {}  # a late result has taken it away
        assert self.on_move is not None
        x, y = self.plot.from_pixels(at)
        x = x if "x" in self.along else float(self.xs.flat[index])
        y = y if "y" in self.along else float(self.ys.flat[index])
        return self.on_move(index, x, y)

    def place(self, x: Array, y: Array) -> None:
        x, y = x.ravel(), y.ravel()
        self._follow_mouse(x, y)
        super().place(x, y)

    def _follow_mouse(self, x: Array, y: Array) -> None:
        if self.held_at is not None and self.active is not None and self.active < len(x):
            at = self._held(QPointF(x[self.active], y[self.active]))
            x[self.active], y[self.active] = at.x(), at.y()

    def _held(self, at: QPointF) -> QPointF:
        """The handle follows the mouse at once; the curves follow when the result arrives."""
        if (mouse := self.held_at) is None:
            return at
        return QPointF(
            (mouse if "x" in self.along else at).x(), (mouse if "y" in self.along else at).y()
        )

    def draw(self, painter: QPainter) -> None:
        self._late.stop()
        super().draw(painter)
        if self.active is not None and self.active < self.xs.size:
            self._draw_active(painter, self.active)

    def _draw_active(self, painter: QPainter, index: int) -> None:
        at = self._held(self.position(index))
        if not self.plot.area.adjusted(-9, -9, 9, 9).contains(at) or math.isnan(at.x() + at.y()):
            return
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self.ink(index, 0.25))
        painter.drawEllipse(at, self.theme.px(REACH + 1), self.theme.px(REACH + 1))
        self.draw_marker(painter, at, self.ink(index), self.size + 2)
        # The value that was taken, which need not be the one under the mouse.
        text = self.describe(index, self.xs.item(index), self.ys.item(index))
        painter.setFont(self.theme.number_font(12))
        beside = at + QPointF(0, -self.theme.px(6))
        sideways: Side = "right" if at.x() < self.plot.box.width() / 2 else "left"
        side: Side = "above" if at.y() > self.theme.px(32) else sideways
        box = label_box(self, painter, text, beside, side)
        painter.fillRect(box, self.theme.surface("paper"))  # hides any other label there
        draw_label(self, painter, text, box, self.theme.colour(Role.INK))


class Cursor(Handles):
    """A vertical line with a knob. With `anywhere`, a press anywhere in the plot takes it."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour = Role.INK,
        legend: str = "",
        *,
        move: Callable[[float], Changes],
        anywhere: bool = True,
    ) -> None:
        super().__init__(plot, name, colour, legend, move=lambda _, x, __: move(x), along="x")
        self.anywhere = anywhere

    def at(self, x: float) -> None:
        self.set([x], [np.nan])

    def position(self, index: int) -> QPointF:
        return QPointF(self._within(super().position(index).x()), self.theme.px(8))

    def _within(self, x: float) -> float:
        return float(min(max(x, 0.0), self.plot.box.width()))

    def nearest(self, at: QPointF) -> tuple[float, int] | None:
        reach, knob = self.theme.px(REACH), self.position(0)
        if abs(knob.x() - at.x()) < reach:  # other handles on the line come first
            return (0.0 if at.y() < 2 * knob.y() else 2.0 * reach), 0
        return (np.inf, 0) if self.anywhere else None

    def grip(self, index: int, at: QPointF) -> QPointF:
        offset = super().grip(index, at).x()
        return QPointF(offset if abs(offset) < self.theme.px(REACH) else 0, 0)

    def place(self, x: Array, y: Array) -> None:
        super().place(np.array([self._within(x[0])]), np.array([self.theme.px(8.0)], float))

    def draw(self, painter: QPainter) -> None:
        painter.setPen(self.theme.pen(self.ink(), 1.4))
        painter.drawLine(QLineF(self.px[0], self.py[0], self.px[0], self.plot.box.height()))
        super().draw(painter)
