"""The layers of a network drawing: links, cards for the basis functions, and round nodes."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from core.arrays import Array

from ..experiment.result import Colour, Role
from ..experiment.settings import Span
from ..experiment.text import number, with_minus
from .clipping import rows_in_view
from .layer import Colours, Layer
from .lettering import Lettering
from .lines import draw_stroke, joined
from .plot import Plot

THINNEST, THICKEST, RADIUS = 0.8, 8.0, 17  # pixels
SHAPE_POINTS = 100


class Links(Layer):
    """`hollow` tells the negative ones apart without colour."""

    def __init__(
        self, plot: Plot, name: str, colour: Colour, legend: str, hollow: bool = False
    ) -> None:
        super().__init__(plot, name, colour, legend)
        self.hollow = hollow
        self.lit: int | None = None

    def show_links(self, x: Span, y: Array, strengths: Array, nodes: np.ndarray) -> None:
        """A row of `y` holds the two ends of a link. Strengths run from 0 to 1."""
        self.strengths, self.nodes = strengths, nodes
        self.set(x, y)

    def _stroke(
        self, painter: QPainter, start: QPointF, end: QPointF, width: float, opacity: float
    ) -> None:
        link, middle = QPainterPath(start), (start.x() + end.x()) / 2
        link.cubicTo(QPointF(middle, start.y()), QPointF(middle, end.y()), end)
        painter.strokePath(link, self.theme.pen(self.theme.colour(self.colour, opacity), width))
        if self.hollow and width > 3:
            painter.strokePath(link, self.theme.pen(self.theme.surface("paper"), width / 5))

    def draw(self, painter: QPainter) -> None:
        thickest = THICKEST * min(1, 4 / len(self.nodes) ** 0.5)
        for x, y, strength, node in zip(self.px, self.py, self.strengths, self.nodes, strict=True):
            opacity = 0.45 + 0.3 * strength if self.lit is None else 1 if node == self.lit else 0.15
            start, end = map(QPointF, x, y, strict=True)
            self._stroke(painter, start, end, THINNEST + thickest * strength, opacity)

    def draw_key(self, painter: QPainter, box: QRectF) -> None:
        half = QPointF(box.width() / 2, 0)
        self._stroke(painter, box.center() - half, box.center() + half, 5, 0.75)


class Discs(Layer):
    """Round nodes, each with a short name."""

    def show_discs(self, x: float, y: Array, names: Sequence[str]) -> None:
        self.names = names
        self.set(x, y)

    def draw(self, painter: QPainter) -> None:
        radius = min(self.theme.px(RADIUS), 0.45 * self.plot.box.height() / len(self.px))
        painter.setFont(self.theme.font(14, bold=True))
        painter.setBrush(self.theme.surface("paper"))
        for index, (x, y) in enumerate(zip(self.px, self.py, strict=True)):
            box = QRectF(x - radius, y - radius, 2 * radius, 2 * radius)
            painter.setPen(self.theme.pen(self.ink(), 2))
            painter.drawEllipse(box)
            if radius >= self.theme.px(10):
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, self.names[index])


class Cards(Layer):
    """Each holds a name, a function's shape and its value at the probe, as far as they fit."""

    lit: int | None = None
    activations: Array | None
    shapes: Array | None

    def __init__(self, plot: Plot, name: str, colour: Colour) -> None:
        super().__init__(plot, name, colour)
        self._lettering = Lettering(self.theme.number_font(12))

    def show_cards(
        self,
        x: Span,
        middles: Array,
        height: float,
        names: Sequence[str],
        shapes: Array | None,
        colours: Colours,
    ) -> None:
        self.names, self.activations, self.shapes = names, None, None
        if shapes is not None:
            self._low = shapes.min(axis=1, initial=0)
            ranges = shapes.max(axis=1, initial=0) - self._low
            self._range = np.where(ranges > 0, ranges, 1)
            few = shapes[:, :: max(shapes.shape[1] // SHAPE_POINTS, 1)]
            self.shapes = (few - self._low[:, None]) / self._range[:, None]
        self.set(x, middles[:, None] + [height / 2, -height / 2], colours)

    def show_activations(self, along: float, activations: Array) -> None:
        self._along, self.activations, self._placed_for = along, activations, None
        self.plot.repaint_layers()

    def _boxes(self, index: int) -> tuple[QRectF, QRectF, QRectF]:
        """The card, and the parts of it for its text and for its sketch."""
        px, (left, right), (top, bottom) = (
            self.theme.px,
            self.px[index].tolist(),
            self.py[index].tolist(),
        )
        card = QRectF(left, top, right - left, bottom - top)
        text = card.adjusted(px(6), 0, -px(6), 0)
        sketch = text.adjusted(0, card.height() / 5, 0, -card.height() / 5)
        if card.height() >= px(12):
            sketch.adjust(px(23), 0, 0 if self.activations is None else -px(37), 0)
        return card, text, sketch

    def place(self, x: Array, y: Array) -> None:
        super().place(x, y)
        self._cards = list(map(self._boxes, range(len(x))))
        self._sketches: list[QPainterPath | Array] = []
        card, _, sketch = self._cards[0]  # they differ only in how high they stand
        if self.shapes is not None and card.height() >= self.theme.px(5):
            across = np.linspace(sketch.left(), sketch.right(), self.shapes.shape[1])
            down = y[:, 1:] - card.height() / 5 - sketch.height() * self.shapes
            rows = rows_in_view(across, down, *self.plot.area.size().toTuple(), apart=True)
            self._sketches = [row if self._on_screen else joined(row) for row in rows]

    def draw(self, painter: QPainter) -> None:
        theme, values = self.theme, self.activations
        glow = np.zeros(len(self.px)) if values is None else np.minimum(np.abs(values), 1)
        for index, (card, _, _) in enumerate(self._cards):
            tint, lit = self.ink(index, 0.03 + 0.22 * glow[index]), index == self.lit
            edge = theme.colour(Role.INK) if lit else theme.surface("rule")
            painter.setPen(theme.pen(edge, 1.8 if lit else 1))
            painter.setBrush(tint)
            painter.drawRoundedRect(card, theme.px(6), theme.px(6))
        painter.setFont(self._lettering.font)
        painter.setPen(theme.colour(Role.INK))
        for index, (card, text, _) in enumerate(self._cards):
            if card.height() >= theme.px(12):
                self._write(painter, index, text)
        for index, sketch in enumerate(self._sketches):
            draw_stroke(painter, sketch, theme, self.ink(index), 1.8)
        if values is not None and self._sketches:
            self._mark(painter, values)

    def _write(self, painter: QPainter, index: int, box: QRectF) -> None:
        value = ""
        if self.activations is not None:
            activation = float(self.activations[index])
            value = f"{activation:z.2f}" if abs(activation) < 1000 else number(activation, 0)
        lettering, middle, value = self._lettering, box.center().y(), with_minus(value)
        room = box.width() - lettering.width(value) - lettering.width(" ")
        name = lettering.shortened(self.names[index], room)
        lettering.write(painter, name, box.left(), middle, anchor=0)
        lettering.write(painter, value, box.right(), middle, anchor=1)

    def _mark(self, painter: QPainter, activations: Array) -> None:
        levels = np.clip((activations - self._low) / self._range, 0, 1).tolist()
        painter.setPen(self.theme.pen(self.theme.surface("paper")))
        painter.setBrush(self.theme.colour(Role.INK))
        for level, (card, _, box) in zip(levels, self._cards, strict=True):
            at = QPointF(
                box.left() + self._along * box.width(), box.bottom() - box.height() * level
            )
            radius = min(self.theme.px(3.5), card.height() / 5)
            painter.drawEllipse(at, radius, radius)
