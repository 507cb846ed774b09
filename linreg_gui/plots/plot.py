"""One named plot: a pyqtgraph view box, its axes and its layers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from core.arrays import Array

from ..experiment.axis import Axis
from ..experiment.changes import Changes
from ..shield import shielded
from .handles import Handles
from .layer import Layer
from .surround import Surround

if TYPE_CHECKING:
    from .canvas import Canvas

HOME = [[0.0, 1.0], [0.0, 1.0]]
WIDEST, NARROWEST = 5.0, 1e-3  # how far the wheel zooms, against the home view


@dataclass(frozen=True)
class Pointer:
    """The mouse on a plot's background: where, in the data's units, and how far it has moved."""

    x: float
    y: float
    # In unscaled pixels, since the last report that gave changes. Both 0 on the press itself.
    dx: float
    dy: float
    pressed: bool


def _near(new: Axis, old: Axis) -> bool:
    return bool(np.abs(old.to_unit([new.low, new.high]) - [0, 1]).max() < 0.3)


@shielded
class Plot(pg.GraphicsWidget):
    """Plots stack in columns; `share` is this one's part of its column's height.

    With `equal`, a unit is as long on both axes. Layers are painted in the order of their making.
    """

    def __init__(
        self,
        canvas: Canvas,
        name: str,
        title: str = "",
        *,
        column: int = 0,
        share: float = 1.0,
        equal: bool = False,
        axes: bool = True,
    ) -> None:
        super().__init__()
        self.canvas, self.theme, self.name, self.title = canvas, canvas.theme, name, title
        self.column, self.share, self.equal, self.with_axes = column, share, equal, axes
        # A view sets this to False for a plot that its current mode does not need.
        self.wanted = True
        self.layers: dict[str, Layer] = {}
        # For a press or a drag that takes no handle. Without it, such a drag pans.
        self.on_pointer: Callable[[Pointer], Changes] | None = None
        # Gets the position under the mouse, and None when it leaves.
        self.on_hover: Callable[[tuple[float, float] | None], None] | None = None
        self.x_axis = self.y_axis = Axis()
        # The box's rectangle, which Qt asks every layer for many times a frame.
        self.area = QRectF(0, 0, 9, 9)
        self.requested = (Axis(), Axis())
        self.box = pg.ViewBox(self, enableMouse=False, enableMenu=False)
        edge, sizes = (WIDEST - 1) / 2, (NARROWEST, WIDEST)
        self.box.setLimits(xMin=-edge, xMax=1 + edge, minXRange=sizes[0], maxXRange=sizes[1])
        self.box.setLimits(yMin=-edge, yMax=1 + edge, minYRange=sizes[0], maxYRange=sizes[1])
        self.box.setFlag(self.GraphicsItemFlag.ItemHasNoContents)
        self.surround = Surround(self)
        self.reset_zoom()
        canvas.add_plot(self)

    def add_layer(self, layer: Layer) -> None:
        if layer.name in self.layers:
            raise ValueError(f"the plot {self.name} has two layers called {layer.name}")
        self.layers[layer.name] = layer
        layer.setParentItem(self.box)
        layer.setZValue(len(self.layers) + 1000 * isinstance(layer, Handles))

    def legend_layers(self) -> list[Layer]:
        return [layer for layer in self.layers.values() if layer.legend and layer.xs.size]

    def handles(self) -> list[Handles]:
        return [each for each in self.layers.values() if isinstance(each, Handles) and each.movable]

    def set_axes(self, x: Axis, y: Axis) -> None:
        """Axes stand still under a drag, though a slider may move x, which may be a count.

        They also stay while zoomed, until the picture has moved so far that the zoom is stale.
        """
        (old_x, old_y), held = self.requested, self.canvas.held
        pairs = ((x, old_x), (y, old_y))
        same = old_x != Axis() and all((a.label, a.scale) == (b.label, b.scale) for a, b in pairs)
        if held and same:
            x, y = (x if held == "slider" and not self.equal else old_x), old_y
        elif self.box.viewRange() != HOME:
            if same and all(map(_near, (x, y), (old_x, old_y), strict=True)):
                x, y = old_x, old_y
            else:
                self.reset_zoom()
        self.requested = x, y
        self._fit_axes()

    def _fit_axes(self) -> None:
        x, y = self.requested
        width, height = self.box.width(), self.box.height()
        if self.equal and width > 0 < height:
            excess = (abs(x.high - x.low) / width) / (abs(y.high - y.low) / height)
            x, y = (x, y.widened(excess)) if excess > 1 else (x.widened(1 / excess), y)
        if y != self.y_axis:
            self.update()
        elif x != self.x_axis:
            self.repaint_layers()
            self.canvas.viewport().update(self.surround.below)
        self.x_axis, self.y_axis = x, y

    def repaint_layers(self) -> None:
        if self.isVisible():
            self.canvas.viewport().update(self.surround.inside)

    def lay_out(self, place: QRectF, left: float) -> None:
        self.setGeometry(place)
        top, bottom = self.surround.lay_out_header(), self.surround.bottom_margin()
        inner = QRectF(
            left, top, max(place.width() - left - 2, 9), max(place.height() - top - bottom, 9)
        )
        if (inner := QRectF(inner.toRect())) != self.box.geometry():
            for layer in self.layers.values():
                layer.prepareGeometryChange()
            self.box.setGeometry(inner)
            self.area = QRectF(self.box.rect())
        self.surround.mark_out()
        self._fit_axes()

    def mapping(self) -> object:
        """Changes whenever a value would land on another pixel."""
        return self.x_axis, self.y_axis, self.box.viewRange(), self.area

    def to_pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Array, Array]:
        (left, right), (bottom, top) = self.box.viewRange()
        with np.errstate(all="ignore"):
            return (
                self.x_axis.scaled(x, left, self.area.width() / (right - left)),
                self.y_axis.scaled(y, top, self.area.height() / (bottom - top)),
            )

    def _to_unit(self, at: QPointF) -> tuple[float, float]:
        (left, right), (bottom, top) = self.box.viewRange()
        along, down = at.x() / self.box.width(), at.y() / self.box.height()
        return left + along * (right - left), top - down * (top - bottom)

    def from_pixels(self, at: QPointF) -> tuple[float, float]:
        x, y = self._to_unit(at)
        return float(self.x_axis.from_unit(x)), float(self.y_axis.from_unit(y))

    def inside(self, at: QPointF) -> QPointF:
        """The nearest point of the plot, so that nothing can be dragged out of sight."""
        return QPointF(
            min(max(at.x(), 0), self.box.width()), min(max(at.y(), 0), self.box.height())
        )

    def zoom(self, factor: float, at: QPointF) -> None:
        low, high = self.box.viewRange()[0]
        size = min(max(factor * (high - low), NARROWEST), WIDEST)
        if abs(size - 1) < 0.02:  # passing through the home size recentres
            self.reset_zoom()
        else:
            self.box.scaleBy((size / (high - low),) * 2, center=self._to_unit(at))

    def pan(self, by: QPointF) -> None:
        (x0, y0), (x1, y1) = self._to_unit(by), self._to_unit(QPointF())
        self.box.translateBy(x=x1 - x0, y=y1 - y0)

    def reset_zoom(self) -> None:
        self.box.setRange(xRange=HOME[0], yRange=HOME[1], padding=0)

    def paint(self, painter: QPainter, _: object, widget: object = None) -> None:
        self.surround.draw(painter, None if widget is None else self.canvas.stale)
