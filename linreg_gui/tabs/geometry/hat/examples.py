from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

EXAMPLES = (
    Example(
        "Seven bumps",
        "Eight independent columns: the leverages add up to 8.",
        start=RUNNING_EXAMPLE,
    ),
    Example(
        "21 more bumps",
        "Numerically singular, yet P still projects and the training error has never risen.",
        {"geometry.hat.extra": 21, "geometry.hat.width": 0.15, "geometry.hat.step": None},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Only the first column",
        "With the bias alone P averages: every entry is 1/N.",
        {"basis.bias": True, "geometry.hat.step": 1},
    ),
    Example(
        "A straight line",
        "The points at the ends have the most leverage.",
        {"basis.kind": "polynomial", "basis.size": 1},
    ),
    Example(
        "One point decides",
        "In Anscombe's fourth set the lone point has leverage 1: the line must pass through it.",
        {"basis.kind": "polynomial", "basis.size": 1, "geometry.hat.extra": 0},
        "anscombe_4",
    ),
)
