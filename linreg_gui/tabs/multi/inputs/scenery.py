"""The fit as something to look at: a heat map over the inputs, or a surface above them."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.axis import Axis
from ....experiment.settings import Span
from .templates import Region, TemplateFit
from .west_coast import CHARTED, outline

EDGE = 1.1  # of the map, in the units u
CELLS_PER_UNIT, WIRES, WIRE_POINTS = 32, 17, 49
MOST_POSTS = 300
HEIGHT = 0.5  # of the highest target above the middle one, in the units u


@dataclass(frozen=True)
class Heat:
    axes: tuple[Axis, Axis]
    # y less the middle of the targets' range.
    values: Array
    spans: tuple[Span, Span]
    limit: float
    # Empty away from the west coast.
    seas: Array
    borders: Array


@dataclass(frozen=True)
class Relief:
    """Positions in space, with the three coordinates last."""

    wires: Array
    points: Array
    # From each point to the surface.
    posts: Array
    floor: Array
    borders: Array
    # Where the names of the two inputs go.
    name_places: Array
    radius: float


def _chart(region: Region) -> tuple[Array, Array]:
    corners = region.unmapped([-region.reach, region.reach])
    if region.geographic and (corners[0] >= CHARTED[0]).all() and (corners[1] <= CHARTED[1]).all():
        return outline()
    return np.empty((0, 0, 2)), np.empty((0, 2))


def heat_of(region: Region, fit: TemplateFit) -> Heat:
    # A map keeps its proportions, so the plot shows more than it is asked to.
    reach = np.array([2.5, 2.0] if region.geographic else [EDGE, EDGE])
    edges = [np.linspace(-side, side, int(2 * side * CELLS_PER_UNIT) + 1) for side in reach]
    across, up = ((edge[1:] + edge[:-1]) / 2 for edge in edges)
    low, high = region.t_span
    (left, bottom), (right, top) = region.unmapped([-reach, reach]).tolist()
    shown = region.unmapped([-EDGE * region.reach, EDGE * region.reach]).T.tolist()
    return Heat(
        (Axis(region.names[0], *shown[0]), Axis(region.names[1], *shown[1])),
        fit.templates.surface(fit.weights, across, up) - (low + high) / 2,
        ((left, right), (bottom, top)),
        (high - low) / 2,
        *_chart(region),
    )


def lifted(region: Region, u: Array, y: Array) -> Array:
    low, high = region.t_span
    return np.concatenate([u, HEIGHT * (2 * (y[..., None] - low) / (high - low) - 1)], axis=-1)


def relief_of(region: Region, fit: TemplateFit) -> Relief:
    def on_surface(u: Array) -> Array:
        y = fit.templates.rows(u.reshape(-1, 2)) @ fit.weights
        return lifted(region, u, y.reshape(u.shape[:-1]))

    def on_floor(u: Array) -> Array:
        return np.column_stack([u, np.full(len(u), -1.5 * HEIGHT)])

    reach = EDGE * region.reach
    lines = np.stack(np.meshgrid(np.linspace(-1, 1, WIRE_POINTS), np.linspace(-1, 1, WIRES)), -1)
    u = region.mapped(region.places)
    points = lifted(region, u, region.t)
    few = slice(None if len(u) <= MOST_POSTS else 0)
    borders = region.mapped(_chart(region)[1])
    borders[(np.abs(borders) > reach).any(axis=1)] = np.nan
    sides = on_floor(np.array([[0, -1], [-1, 0]]) * (reach + 0.15))
    return Relief(
        on_surface(np.concatenate([lines, lines[..., ::-1]]) * reach),
        points,
        np.stack([points[few], on_surface(u[few])], axis=1),
        on_floor(np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) * reach),
        on_floor(borders),
        sides,
        float(np.hypot(*reach)),
    )
