import numpy as np
from PySide6.QtGui import QColor

from ....experiment.changes import Changes
from ....experiment.result import Role
from ....experiment.text import number
from ....plots.areas import Bars, HeatMap, Polygons
from ....plots.canvas import Canvas
from ....plots.dots import Dots
from ....plots.handles import Handles
from ....plots.labels import Labels
from ....plots.lines import DASHED, HAIRLINE, THIN, Curve, Rules
from ....plots.plot import Plot
from ....plots.space import Space
from ...view import View
from .model import DIMENSIONS, InputsResult
from .scenery import Heat, Relief
from .settings import InputsSettings

MOST_NUMBERED = 16


class _Sea(Polygons):
    """Covers the heat map where there is no land."""

    def ink(self, index: int | None = None, opacity: float | None = None) -> QColor:
        return self.theme.surface("grid")


class InputsView(View[InputsSettings, InputsResult]):
    def build(self, canvas: Canvas) -> None:
        self.map = plot = Plot(canvas, "map")
        self.low = Dots(plot, "low", Role.NEGATIVE, shape="square", size=12)
        self.high = Dots(plot, "high", Role.POSITIVE, shape="square", size=12)
        self.heat = HeatMap(plot, "fit", smooth=True, opacity=0.85)
        self.sea = _Sea(plot, "sea", Role.GUIDE)
        self.borders = Curve(plot, "borders", Role.RESIDUAL, width=HAIRLINE, opacity=0.7)
        self.points = Dots(plot, "points", Role.INK, "data", size=6)
        self.cities = Labels(plot, "cities", Role.RESIDUAL, side="left", size=10)
        self.ring = Curve(plot, "ring", Role.INK, width=THIN, style=DASHED)
        self.numbers = Labels(plot, "numbers", side="right", size=11)
        self.centres = Handles(plot, "centres", Role.GUIDE, "μⱼ", move=self._move_centre, size=16)
        self.probe = Handles(
            plot, "probe", Role.INK, "probe", move=self._move_probe, shape="diamond"
        )

        self.space = space = Space(canvas, "surface")
        self.floor = Curve(space, "floor", Role.GUIDE, width=THIN)
        self.chart = Curve(space, "borders", Role.GUIDE, width=HAIRLINE)
        self.wires = Curve(space, "fit", Role.FIT, "fit", width=HAIRLINE, opacity=0.75)
        self.posts = Curve(space, "residuals", Role.RESIDUAL, width=THIN)
        self.cloud = Dots(space, "points", Role.DATA, "data", size=8)
        self.marker = Dots(space, "probe", Role.INK, "probe", shape="diamond", size=12)
        self.names = Labels(space, "names", side="centre")

        self.shares = plot = Plot(canvas, "shares", "At the probe", column=1)
        self.weights = Bars(plot, "weights", Role.GUIDE, "weight", opacity=0.25)
        self.bars = Bars(plot, "shares", Role.RESIDUAL, "share")
        self.zero = Rules(plot, "zero", Role.GUIDE, width=THIN)

        self.curse = plot = Plot(canvas, "curse", "Bumps needed", column=1)
        self.needed = Bars(plot, "needed", Role.GUIDE)
        self.count = Rules(plot, "count", Role.DATA, "points N", style=DASHED)

    def draw(self, settings: InputsSettings, result: InputsResult) -> None:
        self._result = result
        self.map.wanted, self.space.wanted = not settings.solid, settings.solid
        series = range(1, len(result.centres) + 1)
        if isinstance(result.scenery, Heat):
            self._draw_map(result.scenery, result, series)
        else:
            self.space.look(settings.yaw, settings.pitch, result.scenery.radius, (0, 0, -0.2))
            self._draw_relief(result.scenery, result)

        places = np.arange(len(series))
        self.shares.set_axes(*result.share_axes)
        self.weights.set(places, result.weights, series)
        self.bars.set(places, result.shares, series)
        self.zero.at_y(0)

        self.curse.set_axes(*result.needed_axes)
        colours = [Role.FIT if inputs == 2 else Role.GUIDE for inputs in DIMENSIONS]
        self.needed.set(DIMENSIONS - 1, result.needed, colours)
        self.count.at_y(len(result.region.t))

    def _draw_map(self, heat: Heat, result: InputsResult, series: range) -> None:
        region = result.region
        self.map.title, self.map.equal = region.names[2], region.geographic
        self.map.set_axes(*heat.axes)
        for key, value in zip((self.low, self.high), region.t_span, strict=True):
            key.legend = number(value, 2)
            key.set([np.nan], np.nan)  # only in the legend, as the ends of the colour scale
        self.heat.show_values(heat.values, *heat.spans, heat.limit)
        self.sea.set(heat.seas[..., 0], heat.seas[..., 1])
        self.borders.set(*heat.borders.T)
        self.points.set(*region.places.T)
        named = region.places[: len(result.city_names)]
        self.cities.write(named[:, 0], named[:, 1], result.city_names)
        self.ring.set(*result.ring.T)
        x, y = result.centres.T
        self.centres.set(x, y, series)
        few = len(series) <= MOST_NUMBERED
        self.numbers.write(x, y, [str(j) if few else "" for j in series])
        self.probe.set(*result.probe[:, None])

    def _draw_relief(self, relief: Relief, result: InputsResult) -> None:
        for layer, positions in (
            (self.floor, relief.floor),
            (self.chart, relief.borders),
            (self.wires, relief.wires),
            (self.posts, relief.posts),
            (self.cloud, relief.points),
            (self.marker, result.probe_in_space),
        ):
            layer.set(*self.space.project(positions))
        *inputs, target = result.region.names
        self.names.write(*self.space.project(relief.name_places), inputs)
        self.space.title = f"Height: {target}"

    def _move_centre(self, index: int, x: float, y: float) -> Changes:
        centres = self._result.centres.copy()
        centres[index] = x, y
        return {"multi.inputs.centres": self._result.region.mapped(centres).tolist()}

    def _move_probe(self, _: int, x: float, y: float) -> Changes:
        return {"multi.inputs.probe": self._result.region.mapped((x, y)).tolist()}


VIEW = InputsView
