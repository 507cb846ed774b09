import numpy as np

from ....experiment.frame import Frame
from ....experiment.imported import RUNNING_EXAMPLE
from ....experiment.points import Points
from ...model import Example

LINE = {"basis.kind": "polynomial", "basis.size": 1}
_WILD = Points.of(np.arange(5.0), np.array([0.0, 1, 2, 3, 100]))

EXAMPLES = (
    Example(
        "Skewed noise",
        "Least squares finds the mean, which only 38% of the points exceed.",
        {
            "generator.noise": "skewed",
            "generator.sigma": 0.5,
            "generator.count": 2000,
            "generator.seed": 12,
        },
        RUNNING_EXAMPLE,
    ),
    Example(
        "Outliers",
        "One point in ten is wild, and the absolute fit hardly notices.",
        {"generator.noise": "outliers", "generator.count": 80},
        RUNNING_EXAMPLE,
    ),
    Example(
        "One wild point",
        "The absolute fit is exactly t = x, however high the last point goes.",
        LINE | {"generator": None, "points": _WILD, "frame": Frame.around(_WILD)},
        RUNNING_EXAMPLE,
    ),
    Example("Engel's households", "Spending on food fans out as income rises.", LINE, "engel"),
    Example("The lowest tenth", "A floor under nine points in ten.", {"loss.training.alpha": 0.1}),
)
