from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

BY_HAND = {
    "geometry.projection.x": (-0.6, 0.1, 0.8),
    "geometry.projection.t": (-0.5, 0.6, 0.4),
    "geometry.projection.mirrored": False,
    "geometry.projection.yaw": -68,
    "geometry.projection.trial": (0.45, 0.35),
}

EXAMPLES = (
    Example(
        "Three points by hand",
        "x = (−0.6, 0.1, 0.8) and t = (−0.5, 0.6, 0.4): small enough to check on paper.",
        BY_HAND,
        RUNNING_EXAMPLE,
    ),
    Example(
        "Nearly parallel columns",
        "The plane stays, so y stays. Only the weights explode.",
        {"geometry.projection.gap": 0.05, "geometry.projection.parts": True},
    ),
    Example(
        "Points on a line",
        "t lies in the plane, so it is its own projection and no residual is left.",
        BY_HAND | {"geometry.projection.t": (-0.1, 0.6, 1.3)},
        RUNNING_EXAMPLE,
    ),
    Example(
        "One axis for each point",
        "The three coordinates of t are the heights of the three points.",
        {"geometry.projection.axes": True},
    ),
    Example(
        "Seen edge on",
        "The plane becomes a line, and the residual stands square on it.",
        {"geometry.projection.pitch": 0},
    ),
)
