import numpy as np
from PySide6.QtCore import QPointF

from ....experiment.result import Role
from ....experiment.text import number
from ....experiment.ticks import value_text
from ....plots.areas import HeatMap
from ....plots.canvas import Canvas
from ....plots.data_plot import DataPlot
from ....plots.dots import Dots
from ....plots.handles import Cursor
from ....plots.labels import Labels
from ....plots.lines import Curve
from ....plots.network import Network
from ....plots.plot import Plot
from ...view import View
from .model import NetworkResult, NetworkSettings

Position = tuple[float, float] | None
BOX_X, BOX_Y = np.array([0, 1, 1, 0, 0]), np.array([0, 0, 1, 1, 0])


class NetworkView(View[NetworkSettings, NetworkResult]):
    def build(self, canvas: Canvas) -> None:
        canvas.column_shares = (1, 1)
        self.network = Network(canvas)

        self.data = data = DataPlot(canvas, column=1, share=5)
        self.part = Curve(data, "part", Role.INK)
        self.part_name = Labels(data, "part_name")
        self.ring = Dots(data, "ring", Role.INK, size=18, shape="ring")
        self.probe = Cursor(data, "probe", move=lambda x: {"data.network.probe": x}, anywhere=False)
        self.output = Dots(data, "output", Role.FIT, size=11, shape="diamond")
        self.output.setZValue(2000)

        self.matrix = matrix = Plot(canvas, "matrix", "Design matrix Φ", column=1, share=4)
        self.cells = HeatMap(matrix, "cells")
        self.column = Curve(matrix, "column", Role.INK, width=1.5)
        self.row = Curve(matrix, "row", Role.INK, width=1.5)
        self.cell = Labels(matrix, "cell")

        self._result: NetworkResult | None = None
        self.network.on_hover = lambda at: self._light(self.network.node_at(at), None)
        data.on_hover = lambda at: self._light(None, self._point_at(at))
        matrix.on_hover = self._hover_matrix

    def draw(self, settings: NetworkSettings, result: NetworkResult) -> None:
        self._result, forward = result, result.forward
        self.network.show_network(
            result.weights[:, None], result.shapes, result.names, result.series
        )
        self.data.show_picture(result.picture)
        if result.shapes is None:
            self.probe.clear()
        else:
            self.probe.at(forward.x)
        self.output.set([forward.x], forward.y)

        self.matrix.set_axes(*result.matrix_axes)
        rows, columns = result.matrix.shape
        self.cells.show_values(
            result.matrix, (-0.5, columns - 0.5), (0.5, rows + 0.5), result.matrix_limit
        )
        self._light(None, None)

    def _point_at(self, at: Position) -> int | None:
        """The row of the heat map whose point is under the mouse."""
        if at is None or self._result is None:
            return None
        hit = self.data.points.nearest(QPointF(*map(float, self.data.to_pixels(*at))))
        rows = np.flatnonzero(self._result.matrix_points == hit[1]) if hit else ()
        return next(map(int, rows), None)

    def _hover_matrix(self, at: Position) -> None:
        rows, columns = self.cells.values.shape
        node, row = (round(at[0]), round(at[1]) - 1) if at else (-1, -1)
        inside = 0 <= node < columns and 0 <= row < rows
        self._light(*((node, row) if inside else (None, None)))

    def _light(self, node: int | None, row: int | None) -> None:
        if (result := self._result) is None:
            return
        for layer in (self.part, self.part_name, self.ring, self.column, self.row, self.cell):
            layer.clear()
        self._light_node(result, node)
        self._light_row(result, row)
        if node is not None and row is not None:
            self.cell.write([node], row + 1, [number(result.matrix[row, node])])

    def _light_node(self, result: NetworkResult, node: int | None) -> None:
        self.network.light(node)
        if node is None:
            return
        self.column.set(node - 0.5 + BOX_X, 0.5 + len(result.matrix) * BOX_Y)
        if result.parts is not None:
            grid, part, colour = result.picture.grid, result.parts[node], [result.series[node]]
            self.part.set(grid, part, colour)
            axis, peak = self.data.y_axis, np.abs(part).argmax()
            height = np.clip(part[peak], axis.low, axis.high)
            name = f"{number(result.weights[node], 2)} {result.names[node]}"
            self.part_name.write([grid[peak]], height, [name], colour)

    def _light_row(self, result: NetworkResult, row: int | None) -> None:
        """A point under the mouse takes the probe's place in the network."""
        picture, forward = result.picture, result.forward
        x, along, activations, y = forward.x, forward.along, forward.activations, forward.y
        if row is not None and picture.predictions is not None:
            point = result.matrix_points[row]
            x, activations, y = picture.x[point], result.matrix[row], picture.predictions[point]
            along = (x - picture.grid[0]) / (picture.grid[-1] - picture.grid[0])
            self.ring.set([x], picture.t[point])
            self.row.set(len(result.names) * BOX_X - 0.5, row + 0.5 + BOX_Y)
        self.network.show_pass(along, value_text(picture.x_axis, x), activations, np.array([y]))


VIEW = NetworkView
