"""The numbers that a figure draws, as CSV: a row for each point of each visible layer."""

import csv
import io
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Array
from core.progress import checkpoint

from ...experiment.spreadsheet import as_text
from ...plots.areas import HeatMap
from ...plots.canvas import Canvas
from ...plots.labels import Labels
from .figure import Figure
from .threads import on_gui

HEADER = ("plot", "layer", "series", "x_name", "x", "y_name", "y", "label")
BLOCK_ROWS = 5_000


class _Drawn(NamedTuple):
    """The plot's and the layer's name, those of the axes, and a row of x and y for each series."""

    names: tuple[str, ...]
    x: Array
    y: Array
    labels: Sequence[str]


def _drawn(canvas: Canvas) -> Iterator[_Drawn]:
    for plot in canvas.shown_plots():
        for layer in plot.layers.values():
            x, y = np.atleast_2d(*layer.plotted())
            if not (layer.isVisible() and x.size):
                continue
            labels = layer.texts if isinstance(layer, Labels) else []
            if plot.x_axis.names and not labels:
                by_position = {float(at): name for at, name in enumerate(plot.x_axis.names)}
                labels = [by_position.get(position, "") for position in x.ravel().tolist()]
            y_name = "value" if isinstance(layer, HeatMap) else plot.y_axis.label
            names = tuple(map(as_text, (plot.name, layer.name, plot.x_axis.label, y_name)))
            yield _Drawn(names, x.reshape(-1, x.shape[-1]), y.reshape(-1, y.shape[-1]), labels)


def _lines(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue().encode(errors="replace")


def _rows(drawn: _Drawn, start: int) -> Iterator[Sequence[object]]:
    plot, layer, x_name, y_name = drawn.names
    block = (values.flat[start : start + BLOCK_ROWS].tolist() for values in (drawn.x, drawn.y))
    for index, pair in enumerate(zip(*block, strict=True), start):
        x, y = ("" if math.isnan(value) else value for value in pair)
        label = as_text(drawn.labels[index]) if drawn.labels else ""
        yield plot, layer, index // drawn.x.shape[1] + 1, x_name, x, y_name, y, label


def plotted_numbers(figure: Figure) -> Iterator[bytes]:
    with figure.staged() as stage:
        layers = on_gui(lambda: list(_drawn(stage.canvas)))
    yield _lines([HEADER])
    for index, drawn in enumerate(layers):
        for start in range(0, drawn.x.size, BLOCK_ROWS):
            checkpoint((index + start / drawn.x.size) / len(layers))
            yield _lines(_rows(drawn, start))
