"""Plain text on a plot."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal

from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter

from ..experiment.result import Colour, Role
from .layer import Colours, Layer

if TYPE_CHECKING:
    from .plot import Plot

Side = Literal["above", "below", "left", "right", "centre"]
_DIRECTIONS = {
    "above": (0, -1),
    "below": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
    "centre": (0, 0),
}


def label_box(layer: Layer, painter: QPainter, text: str, at: QPointF, side: Side) -> QRectF:
    """Where the text goes: beside `at`, and inside the plot."""
    metrics, room = painter.fontMetrics(), layer.plot.box.rect()
    width, height = metrics.horizontalAdvance(text) + layer.theme.px(6), metrics.height()
    (dx, dy), gap = _DIRECTIONS[side], layer.theme.px(8)
    left = at.x() - width / 2 + dx * (width / 2 + gap)
    top = at.y() - height / 2 + dy * (height / 2 + gap)
    left, top = min(left, room.width() - width), min(top, room.height() - height)
    return QRectF(max(left, 0), max(top, 0), width, height)


def draw_label(layer: Layer, painter: QPainter, text: str, box: QRectF, ink: QColor) -> None:
    painter.fillRect(box, layer.theme.surface("paper", 0.8))
    painter.setPen(ink)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


class Labels(Layer):
    """A label that would cover an earlier one moves up or down a line, or else is left out."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour = Role.INK,
        *,
        side: Side = "above",
        size: float = 12,
        backed: bool = True,
    ) -> None:
        super().__init__(plot, name, colour)
        # Whether a patch of paper lies under each label.
        self.backed = backed
        self.side, self.texts = side, list[str]()
        self._font = self.theme.number_font(size)

    def write(
        self, x: ArrayLike, y: ArrayLike, texts: Sequence[str], colours: Colours = None
    ) -> None:
        self.texts = list(texts)
        self.set(x, y, colours)

    def draw(self, painter: QPainter) -> None:
        painter.setFont(self._font)
        room = self.plot.box.rect().adjusted(-2, -2, 2, 2)
        taken: list[QRectF] = []
        for index, (x, y, text) in enumerate(
            zip(self.px.flat, self.py.flat, self.texts, strict=True)
        ):
            if not text or not room.contains(at := QPointF(x, y)):
                continue
            wanted = label_box(self, painter, text, at, self.side)
            for lines in (0,) if self.side == "centre" else (0, -1, 1, -2, 2):
                box = wanted.translated(0, lines * (wanted.height() + 1))
                if room.contains(box) and not any(map(box.intersects, taken)):
                    taken.append(box)
                    if self.backed:
                        draw_label(self, painter, text, box, self.ink(index))
                    else:
                        painter.setPen(self.ink(index))
                        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
                    break
