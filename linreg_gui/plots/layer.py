"""One named thing on a plot, which can be hidden and exported."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QImage, QPaintEngine, QPainter

from core.arrays import Array

from ..experiment.result import Colour, Role
from ..shield import shielded

if TYPE_CHECKING:
    from .plot import Plot

Colours = Sequence[Colour] | None

FINE_IMAGE = 1200  # pixels


def draws_vectors(painter: QPainter) -> bool:
    return painter.paintEngine().type() != QPaintEngine.Type.Raster


def draw_cells(painter: QPainter, place: QRectF, image: QImage, smooth: bool = False) -> None:
    """Readers of PDF and SVG blur a small image or not as they please, so they get a fine one."""
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, smooth)
    if draws_vectors(painter):
        width, height = (n * max(FINE_IMAGE // n, 1) for n in (image.width(), image.height()))
        modes = Qt.TransformationMode
        mode = modes.SmoothTransformation if smooth else modes.FastTransformation
        image = image.scaled(width, height, Qt.AspectRatioMode.IgnoreAspectRatio, mode)
    painter.drawImage(place, image)


def _differs(look: dict[str, object], earlier: dict[str, object]) -> bool:
    """Whether any public attribute but the positions in pixels has changed."""
    return not all(
        name[0] == "_" or name in ("px", "py") or callable(value) or _same(value, earlier.get(name))
        for name, value in look.items()
    )


def _same(new: object, old: object) -> bool:
    if new is old:
        return True
    if isinstance(new, np.ndarray) and isinstance(old, np.ndarray):
        if new.size > 10_000:
            return np.array_equal(new, old)
        return new.shape == old.shape and new.tobytes() == old.tobytes()  # NaN equals NaN
    return type(new) is type(old) and bool(new == old)


@shielded
class Layer(pg.GraphicsObject):
    """Holds values in the data's units and paints them in pixels.

    pyqtgraph's own items paint through the view's transform with cosmetic pens, which loses curves
    near x = 1e9 and gives the wrong line widths in exported files.
    """

    def __init__(
        self, plot: Plot, name: str, colour: Colour, legend: str = "", opacity: float = 1.0
    ) -> None:
        super().__init__()
        self.plot, self.theme, self.name = plot, plot.theme, name
        self.colour, self.legend, self.alpha = colour, legend, opacity
        self.xs: Array = np.empty(0)
        self.ys: Array = np.empty(0)
        self.colours: Colours = None
        # Withheld from an audience, so that not even its legend shows.
        self.secret = False
        self._placed_for: object = None
        self._look: dict[str, object] = {}
        self._on_screen = False
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)  # Qt then passes it over
        plot.add_layer(self)

    def set(self, x: ArrayLike, y: ArrayLike | None, colours: Colours = None) -> None:
        """x and y broadcast against each other. None for y empties the layer.

        It is repainted only if these or its other public attributes have changed.
        """
        if y is None:
            if not self.xs.size:
                return
            x = y = ()
        xs, ys, was_empty = np.asarray(x, float), np.asarray(y, float), not self.xs.size
        self.xs, self.ys = (xs, ys) if xs.shape == ys.shape else np.broadcast_arrays(xs, ys)
        self.colours = colours
        # Most of a picture stays as it was from one frame to the next.
        earlier, self._look = self._look, {}
        self._look = vars(self).copy()
        if not _same(self.ys, earlier.get("ys")) or _differs(self._look, earlier):
            self._placed_for = None
            if was_empty or not self.xs.size:
                self.setFlag(self.GraphicsItemFlag.ItemHasNoContents, not self.xs.size)
            self.plot.repaint_layers()

    def clear(self) -> None:
        self.set((), None)

    def plotted(self) -> tuple[Array, Array]:
        """The numbers that are drawn, for export."""
        return self.xs, self.ys

    def ink(self, index: int | None = None, opacity: float | None = None) -> QColor:
        own = self.colours is not None and index is not None
        colour = self.colours[index] if own else self.colour  # type: ignore[index]
        return self.theme.colour(
            colour if isinstance(colour, Role) else int(colour),
            self.alpha if opacity is None else opacity,
        )

    def prepare(self) -> None:
        self.place(*self.plot.to_pixels(self.xs, self.ys))

    def place(self, x: Array, y: Array) -> None:
        """Prepares what `draw` paints, from positions in pixels."""
        self.px, self.py = x, y

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def draw_key(self, painter: QPainter, box: QRectF) -> None:
        """The sample beside this layer's name in the legend."""
        painter.fillRect(box.adjusted(box.width() / 5, 0, -box.width() / 5, 0), self.ink())

    def boundingRect(self) -> QRectF:
        return self.plot.area

    def make_ready(self, mapping: object, on_screen: bool) -> None:
        if self._placed_for != mapping or self._on_screen != on_screen:
            self._on_screen, self._placed_for = on_screen, None
            self.prepare()
            self._placed_for = mapping

    def paint(self, painter: QPainter, _: object, widget: object = None) -> None:
        if self.xs.size:
            self.make_ready(self.plot.mapping(), widget is not None)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.draw(painter)
