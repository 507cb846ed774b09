"""A picture of how thickly points lie, for when there are too many to tell apart."""

from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QColor, QImage

from core.arrays import Array, Indices

if TYPE_CHECKING:
    from .plot import Plot

BLOCK = 2**15  # points at a time, so that a million need no new memory in each frame


def counts_in_cells(plot: Plot, xs: Array, ys: Array, cell: int) -> Indices:
    """How many of the points fall in each square of the plot, whose side is `cell` pixels."""
    columns, rows = (int(side / cell) + 1 for side in (plot.area.width(), plot.area.height()))
    counts = np.zeros((rows + 2) * (columns + 2), np.intp)  # a rim takes what lies outside

    def index(pixels: Array, cells: int) -> Indices:
        return np.fmin(np.maximum(pixels / cell + 1, 0), cells + 1).astype(np.intp)

    for start in range(0, len(xs), BLOCK):
        x, y = plot.to_pixels(xs[start : start + BLOCK], ys[start : start + BLOCK])
        np.add.at(counts, index(y, rows) * (columns + 2) + index(x, columns), 1)
    return counts.reshape(rows + 2, columns + 2)[1:-1, 1:-1]


def shaded(counts: Indices, ink: QColor) -> QImage:
    """A lone point stays visible; the fullest cell is nearly opaque."""
    levels, (rows, columns) = np.minimum(counts, 255).astype(np.uint8), counts.shape
    image = QImage(levels.data, columns, rows, columns, QImage.Format.Format_Indexed8).copy()
    depth = np.log(np.arange(1, 256)) / np.log(max(int(levels.max()), 2))
    rgb = ink.rgb() & 0xFFFFFF
    opacities = np.minimum(80 + 130 * depth, 255).astype(int).tolist()
    image.setColorTable([0, *(opacity << 24 | rgb for opacity in opacities)])
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
