from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

EXAMPLES = (
    Example(
        "Two correlated targets",
        "Σᴍʟ has the true shape, and is too small: the fit has taken up some noise.",
        start=RUNNING_EXAMPLE,
    ),
    Example(
        "1,000 points",
        "With more data, Σᴍʟ closes in on the true Σ.",
        {"generator.count": 1000},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Independent noise",
        "Whatever tilt is left in Σᴍʟ is chance.",
        {"multi.outputs.rho": 0},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A bad assumption",
        "The likelihood collapses, and W stays where it was.",
        {"multi.outputs.assumed_rho": -0.9, "multi.outputs.first_stretch": 1.5},
    ),
)
