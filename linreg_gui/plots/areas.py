"""Filled shapes: polygons, bands, bars and heat maps."""

from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from core.arrays import Array

from ..experiment.result import Colour, Role
from ..experiment.settings import Span
from .layer import Colours, Layer, draw_cells

if TYPE_CHECKING:
    from .plot import Plot

FAR = 2e4  # pixels


class Polygons(Layer):
    """One polygon, or one for each row of 2-D x and y."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        legend: str = "",
        *,
        opacity: float = 0.18,
        outlined: bool = False,
    ) -> None:
        super().__init__(plot, name, colour, legend, opacity)
        self.outlined = outlined

    def place(self, x: Array, y: Array) -> None:
        corners = np.clip(np.stack(np.atleast_2d(x, y), axis=-1), -FAR, FAR)
        self._polygons = []
        for outline in corners:
            outline = outline[~np.isnan(outline).any(axis=1)]
            polygon = pg.functions.create_qpolygonf(len(outline))
            pg.functions.ndarray_from_qpolygonf(polygon)[:] = outline
            self._polygons.append(polygon)

    def draw(self, painter: QPainter) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for index, polygon in enumerate(self._polygons):
            painter.setBrush(self.ink(index))
            if self.outlined:
                painter.setPen(self.theme.pen(self.ink(index, min(3 * self.alpha, 1))))
            painter.drawPolygon(polygon)


class Band(Polygons):
    def between(self, x: ArrayLike, low: ArrayLike, high: ArrayLike) -> None:
        x, low, high = np.broadcast_arrays(x, low, high)
        self.set(np.append(x, x[::-1]), np.append(low, high[::-1]))


class Bars(Layer):
    """`set(positions, heights)`. On a logarithmic axis they rise from the bottom edge."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour,
        legend: str = "",
        *,
        width: float = 0.7,
        opacity: float = 1.0,
    ) -> None:
        super().__init__(plot, name, colour, legend, opacity)
        self.width = width  # in the units of x
        self.base: ArrayLike = 0.0

    def rising(
        self, x: ArrayLike, base: ArrayLike, top: ArrayLike, colours: Colours = None
    ) -> None:
        """Bars that start elsewhere than at 0, for stacking."""
        self.base = base
        self.set(x, top, colours)

    def place(self, x: Array, y: Array) -> None:
        left, base = self.plot.to_pixels(self.xs - self.width / 2, np.asarray(self.base, float))
        sides = np.stack(np.broadcast_arrays(left, y, 2 * x - left, base), axis=-1).reshape(-1, 4)
        self._sides = np.clip(sides, -FAR, FAR).tolist()

    def draw(self, painter: QPainter) -> None:
        for index, (left, top, right, bottom) in enumerate(self._sides):
            if abs(top - bottom) > 0:  # also passes over NaN
                bar = QRectF(left, min(top, bottom), max(right - left, 1), abs(bottom - top))
                painter.fillRect(bar, self.ink(index))


class HeatMap(Layer):
    """0 is the paper's colour. Values rise to `colour`, and fall to `Role.NEGATIVE`."""

    def __init__(
        self,
        plot: Plot,
        name: str,
        colour: Colour = Role.POSITIVE,
        legend: str = "",
        *,
        smooth: bool = False,
        opacity: float = 1.0,
    ) -> None:
        super().__init__(plot, name, colour, legend, opacity)
        self.smooth = smooth
        self.values: Array = np.empty((0, 0))
        stops = [self.theme.colour(Role.NEGATIVE), self.theme.surface("paper"), self.ink()]
        shades = pg.ColorMap([0, 0.5, 1], stops).getLookupTable(nPts=255, alpha=False).astype(int)
        self._shades = [0, *(0xFF << 24 | shades @ [1 << 16, 1 << 8, 1]).tolist()]

    def show_values(self, values: Array, x: Span, y: Span, limit: float) -> None:
        """Row 0 lies at y[0] and column 0 at x[0]. ±`limit` gets the full colour; NaN is clear."""
        self.values, self.limit = values, limit
        if not values.size:
            self.clear()
            return
        with np.errstate(all="ignore"):
            levels = np.nan_to_num(128.5 + 127 * np.clip(values / (limit or 1), -1, 1))
        pixels = np.ascontiguousarray(levels, dtype=np.uint8)
        rows, columns = pixels.shape
        image = QImage(pixels.data, columns, rows, columns, QImage.Format.Format_Indexed8).copy()
        image.setColorTable(self._shades)
        self._image = image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
        self.set(x, y)

    def plotted(self) -> tuple[Array, Array]:
        """A series for each row of cells: their centres along x, and their values."""
        if not self.xs.size:
            return super().plotted()
        edges = np.linspace(self.xs[0], self.xs[1], self.values.shape[1] + 1)
        return np.broadcast_to((edges[1:] + edges[:-1]) / 2, self.values.shape), self.values

    def draw(self, painter: QPainter) -> None:
        (left, right), (first, last) = self.px, self.py
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setOpacity(self.alpha)
        painter.translate(left, first)
        painter.scale((right - left) / self._image.width(), (last - first) / self._image.height())
        draw_cells(painter, QRectF(self._image.rect()), self._image, self.smooth)
