"""Three points of the data, and the units in which they make a legible figure."""

import math
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from core.arrays import Array

from ....experiment.design import shown_input
from ....experiment.experiment import Experiment
from ....experiment.frame import Frame
from ....experiment.memory import remembered
from ....experiment.points import Points
from ....experiment.settings import Span
from ....experiment.shared_settings import Basis
from ...subset import spread_out

CANDIDATES, POOL = 14, 400
# Sizes of x or t that can be drawn as they are beside the column of ones.
NEAR_ONE = (0.5, 3.0)


@dataclass(frozen=True)
class Units:
    """The figure shows (t − origin)/length. The plane holds every constant, so nothing is lost."""

    origin: float
    length: float

    @classmethod
    def around(cls, span: Span) -> Units:
        low, high = span
        if _near_one(span):
            return cls(0.0, 1.0)
        half = (high - low) / 2
        decade = 10.0 ** math.floor(math.log10(half))
        length = decade * max(size for size in (1, 2, 5) if size == 1 or size * decade <= half)
        # A little under the middle, so that y has a part along each column.
        origin = round((low + 0.6 * half) / (length / 2)) * (length / 2)
        return cls(0.0 if low <= 0 <= high else origin, length)


def _near_one(span: Span) -> bool:
    return span[1] - span[0] >= NEAR_ONE[0] and max(-span[0], span[1]) <= NEAR_ONE[1]


def line_through(experiment: Experiment, x: Array, t: Array) -> Experiment:
    """An experiment of its own: these points, in the shared frame, under a straight line."""
    points, shown = experiment.points, shown_input(experiment)
    x_span = experiment.frame.inputs[shown]
    names = (points.input_names[shown],), (points.target_names[experiment.columns.target],)
    return Experiment(
        points=Points(x[:, None], t[:, None], *names, (0,) * (shown in points.dates)),
        frame=Frame(
            inputs=(x_span,),
            targets=(experiment.t_span,),
            count=len(x),
            mapped=experiment.frame.mapped or not _near_one(x_span),
        ),
        basis=Basis(kind="polynomial", size=1),
    )


def taken_from(experiment: Experiment) -> dict[str, object]:
    """The settings that place three of the data's points."""
    columns = shown_input(experiment), experiment.columns.target
    x, t = _clearest(experiment.points, experiment.frame, *columns)
    bulge = (t[1] - t[0]) * (x[2] - x[0]) - (t[2] - t[0]) * (x[1] - x[0])
    return {"x": tuple(x.tolist()), "t": tuple(t.tolist()), "mirrored": bool(bulge < 0)}


@remembered
def _clearest(points: Points, frame: Frame, input: int, target: int) -> tuple[Array, Array]:
    """The three, in order of x, that lie well apart and let no arrow hide another."""
    x_span, t_span = frame.inputs[input], frame.targets[target]
    if len(points) < 3:
        return np.interp([0.2, 0.55, 0.9], [0, 1], x_span), np.interp([0.3, 1, 0.8], [0, 1], t_span)
    pool = spread_out(len(points), POOL)
    pool = pool[np.argsort(points.inputs[pool, input], kind="stable")]
    rows = np.array(list(combinations(pool[spread_out(len(pool), CANDIDATES)], 3)))
    x, t = points.inputs[rows, input], points.targets[rows, target]
    units = Units.around(t_span)
    u = np.interp(x, x_span, [-1, 1]) if frame.mapped or not _near_one(x_span) else x
    v = (t - units.origin) / units.length
    # With φ₀ and φ₁ as edges, the residual is the height of a box of this volume.
    normal = np.cross(np.ones(3), u)
    volume = np.abs(np.sum(normal * v, axis=1))
    beside_bias, beside_slope = (
        np.sum(np.cross(a, b) * normal, axis=1) for a, b in ((np.ones(3), v), (v, u))
    )
    between = (beside_bias > 0) & (beside_slope > 0)
    area = np.maximum(np.linalg.norm(normal, axis=1), 0.1)
    clear = volume**2 * np.abs(beside_bias * beside_slope) / area**3 * (1 + 9 * between)
    best = np.argmax(clear * np.diff(u).min(axis=1) ** 2)
    return x[best], t[best]
