"""The shipped sample: real cities, a rough outline map, and a simulated temperature."""

import csv
from functools import cache

import numpy as np

from core.arrays import Array
from resources import resource

from ....experiment.points import Points

# South-west and north-east corners of what the outline covers.
CHARTED = np.array([[-126.0, 30.0], [-108.0, 51.0]])
NOISE = 0.6  # °C


def _named_places(file: str) -> tuple[tuple[str, ...], Array]:
    _, *rows = csv.reader(resource(f"data/{file}.csv").read_text("utf-8").splitlines())
    return tuple(row[0] for row in rows), np.array([row[1:] for row in rows], float)


@cache
def cities() -> tuple[tuple[str, ...], Points]:
    """Cooler to the north, with a hot desert and a cold plateau."""
    names, places = _named_places("west_coast_cities")
    desert, plateau = (
        np.exp(-(((places - centre) / 2.5) ** 2).sum(axis=1) / 2)
        for centre in ((-115, 34), (-117, 41))
    )
    noise = np.random.default_rng(0).normal(0, NOISE, len(names))
    t = 16 - 0.5 * (places[:, 1] - 37) + 6 * desert - 6 * plateau + noise
    points = Points(places, t.round(1)[:, None], ("longitude", "latitude"), ("simulated °C",))
    return names, points


@cache
def outline() -> tuple[Array, Array]:
    """The sea's polygons and the lines on land, as longitude and latitude in a last axis.

    Each polygon is a row, filled up with NaN. NaN also breaks the lines.
    """
    names, places = _named_places("west_coast_outline")
    lines = {name: places[np.array(names) == name] for name in dict.fromkeys(names)}
    ocean = np.vstack([lines["coast"], [[-160, 27], [-160, 54]]])
    seas = np.full((2, *ocean.shape), np.nan)
    seas[0], seas[1, : len(lines["gulf"])] = ocean, lines["gulf"]
    gap = np.full((1, 2), np.nan)
    return seas, np.vstack([part for line in lines.values() for part in (line, gap)])
