from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from ..fit.examples import LINE, SINE

BEST = {"data.likelihood.best": "used"}

EXAMPLES = (
    Example(
        "A line by hand",
        "Two weights and ten squares: how small can you make them?",
        LINE | {"generator.function": "-0.3 + 0.5x", "generator.count": 10},
        RUNNING_EXAMPLE,
    ),
    Example("Seven bumps by hand", "Each weight lifts its own stretch.", start=RUNNING_EXAMPLE),
    Example(
        "Maximum likelihood",
        "The best weights and noise for the running example. σ²ᴍʟ falls short of the true 0.04.",
        BEST,
        RUNNING_EXAMPLE,
    ),
    Example(
        "Too sure of itself",
        "The best weights with too little noise: points lie far out in the bells' tails.",
        BEST | {"data.likelihood.best_noise": False, "data.likelihood.beta": 200.0},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A likelihood without limit",
        "Ten weights meet ten points, and the likeliest noise is none at all.",
        SINE | BEST | {"basis.size": 9},
        RUNNING_EXAMPLE,
    ),
    Example("Your data: a line by hand", "Drag the slope, then close the gap.", LINE),
    Example("Your data: the best fit", "Nudge any weight and the hill sinks.", BEST),
)
