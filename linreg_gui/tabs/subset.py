"""An even sample of the points, for pictures that cannot hold them all."""

import numpy as np

from core.arrays import Indices


def spread_out(count: int, most: int) -> Indices:
    """Up to `most` positions among `count`, evenly spread."""
    return np.linspace(0, count - 1, min(count, most)).round().astype(np.intp)
