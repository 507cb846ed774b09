"""What surrounds a plot's data: the title, the legend, the axes and the grid."""

from functools import lru_cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QLineF, QRect, QRectF
from PySide6.QtGui import QPainter, QRegion

from core.arrays import Array

from ..experiment.axis import Axis
from ..experiment.result import Role
from ..experiment.settings import Span
from ..experiment.ticks import Tick, ticks
from .layer import Layer
from .lettering import Lettering

if TYPE_CHECKING:
    from .plot import Plot


def _placed(found: list[Tick], pixels: Array, length: float) -> list[Tick]:
    """A logarithmic axis offers its true zero even when zooming has left it out of sight."""
    placed = zip(pixels.tolist(), found, strict=True)
    return [(at, text) for at, (_, text) in placed if -1 < at < length + 1]


class Surround:
    """The legend has a strip of its own, so it never covers data. All text is plain."""

    def __init__(self, plot: Plot) -> None:
        self.plot = plot
        self.theme = theme = plot.theme
        self._title, self._words = map(Lettering, (theme.font(13, bold=True), theme.font(12)))
        self._numbers = Lettering(theme.number_font(11))
        self._line = self.theme.px(18)
        self.keys: list[tuple[Layer, QRectF]] = []
        # On the canvas: the layers' part of the plot, and the x axis's.
        self.inside = self.below = QRect()
        # A slider often moves one axis alone, and mostly to labels that it has had before.
        self._along_x, self._along_y = map(lru_cache(1), (self._x_ticks, self._y_ticks))

    def mark_out(self) -> None:
        plot = self.plot
        self.inside = plot.box.sceneBoundingRect().toAlignedRect()
        self.below = plot.geometry().toRect()
        self.below.setTop(self.inside.bottom() + 1)

    def lay_out_header(self) -> float:
        """Places the legend after the title, wrapping if it must. Returns the height taken."""
        px, width = self.theme.px, self.plot.size().width()
        title = self.plot.title
        left = self._title.width(title) + px(16) if title else 0.0
        top, self.keys = 0.0, []
        for layer in self.plot.legend_layers():
            needed = px(22) + self._words.width(layer.legend)
            if left and left + needed > width:
                left, top = 0.0, top + self._line
            self.keys.append((layer, QRectF(left, top, min(needed, width), self._line)))
            left += needed + px(12)
        return top + self._line + px(5) if title or self.keys else px(6)

    def left_margin(self) -> float:
        px = self.theme.px
        if not self.plot.with_axes:
            return 0.0
        # Measured without the exact height, which depends on the margins in turn.
        axis = self.plot.requested[1]
        low, high = sorted(axis.from_unit(self.plot.box.viewRange()[1]))
        labels = [label for _, label in ticks(axis, low, high, 10)]
        widest = max(map(self._numbers.width, labels), default=0)
        return min(max(widest, px(28)), px(110)) + px(26)

    def bottom_margin(self) -> float:
        return self.theme.px(38 if self.plot.x_axis.label else 22) if self.plot.with_axes else 0.0

    def _ticks(self) -> tuple[list[Tick], list[Tick]]:
        """By position in pixels."""
        plot, (x_view, y_view) = self.plot, self.plot.box.viewRange()
        return (
            self._along_x(plot.x_axis, tuple(x_view), plot.area.width()),
            self._along_y(plot.y_axis, tuple(y_view), plot.area.height()),
        )

    def _x_ticks(self, axis: Axis, view: Span, width: float) -> list[Tick]:
        px, (low, high) = self.theme.px, sorted(axis.from_unit(view).tolist())
        most = int(width / px(24 if axis.names else 60))
        while True:  # long labels need wider spacing
            found = ticks(axis, low, high, most)
            widest = max((self._numbers.width(text) for _, text in found), default=0)
            if most <= 2 or (widest + px(6)) * len(found) <= width:
                return _placed(found, self.plot.to_pixels([at for at, _ in found], ())[0], width)
            most -= 1

    def _y_ticks(self, axis: Axis, view: Span, height: float) -> list[Tick]:
        low, high = sorted(axis.from_unit(view).tolist())
        most = int(height / self.theme.px(15 if axis.names else 30))
        found = ticks(axis, low, high, min(max(most, 3), 200 if axis.names else 10))
        return _placed(found, self.plot.to_pixels((), [at for at, _ in found])[1], height)

    def tick_labels(self) -> tuple[list[str], list[str]]:
        along_x, along_y = self._ticks()
        return [text for _, text in along_x], [text for _, text in along_y]

    def draw(self, painter: QPainter, stale: QRegion | None) -> None:
        """`stale` is the part of the canvas to repaint. Most frames leave all text out of it."""
        plot, box = self.plot, self.plot.box.geometry()
        if plot.with_axes:
            self._draw_grid(painter, box)
        whole = plot.geometry().toRect()
        rest = QRegion(whole)
        if stale is not None:
            rest = stale.intersected(whole).subtracted(self.inside)
            if rest.isEmpty():
                return
            painter.setClipRect(plot.rect())  # what spilt further would never be erased
        if not rest.subtracted(self.below).isEmpty():
            self._draw_header(painter)
        if plot.with_axes:
            self._draw_labels(painter, box)

    def _draw_grid(self, painter: QPainter, box: QRectF) -> None:
        along_x, along_y = self._ticks()
        left, top, right, bottom = box.left(), box.top(), box.right(), box.bottom()
        across = [] if self.plot.x_axis.names else [left + at for at, _ in along_x]
        down = [] if self.plot.y_axis.names else [top + at for at, _ in along_y]
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(self.theme.pen(self.theme.surface("grid")))
        painter.drawLines([QLineF(x, top, x, bottom) for x in across])
        painter.drawLines([QLineF(left, y, right, y) for y in down])
        painter.setPen(self.theme.pen(self.theme.surface("rule")))
        painter.drawPolyline([box.topLeft(), box.bottomLeft(), box.bottomRight()])

    def _draw_header(self, painter: QPainter) -> None:
        px, title = self.theme.px, self._title.shortened(self.plot.title, self.plot.size().width())
        painter.setFont(self._title.font)
        painter.setPen(self.theme.colour(Role.INK))
        self._title.write(painter, title, 0, self._line / 2, anchor=0)
        painter.setFont(self._words.font)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for layer, box in self.keys:
            left, middle = box.left(), box.center().y()
            painter.setOpacity(1 if layer.isVisible() else 0 if layer.secret else 0.35)
            layer.draw_key(painter, QRectF(left, middle - px(5), px(17), px(10)))
            painter.setPen(self.theme.surface("muted"))
            name = self._words.shortened(layer.legend, box.width() - px(18))
            self._words.write(painter, name, left + px(22), middle, anchor=0)
        painter.setOpacity(1)

    def _draw_labels(self, painter: QPainter, box: QRectF) -> None:
        px, plot, numbers, words = self.theme.px, self.plot, self._numbers, self._words
        (along_x, along_y), left, top = self._ticks(), box.left(), box.top()
        right, below = plot.size().width() - 1, box.bottom() + self._line / 2
        painter.setPen(self.theme.surface("muted"))
        painter.setFont(numbers.font)
        for at, text in along_x:
            middle = min(left + at, right - numbers.width(text) / 2)
            numbers.write(painter, text, middle, below + px(2))
        room = left - px(5) - (px(18) if plot.y_axis.label else 0)
        for at, text in along_y:
            numbers.write(painter, numbers.shortened(text, room), left - px(5), top + at, anchor=1)
        painter.setFont(words.font)
        x, y = box.center().toTuple()
        words.write(painter, words.shortened(plot.x_axis.label, box.width()), x, below + px(19))
        if len(plot.y_axis.label) <= 2:  # a symbol reads best upright
            words.write(painter, plot.y_axis.label, px(10), y)
            return
        painter.save()
        painter.translate(self._line / 2, y)
        painter.rotate(-90)
        words.write(painter, words.shortened(plot.y_axis.label, box.height() + px(24)), 0, 0)
        painter.restore()
