from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from ..fit.examples import LINE

WEIGHTING = {"data.noise.question": "weighting"}
UNEVEN = WEIGHTING | {"generator.noise": "varying", "generator.sigma_formula": "0.05 + 0.3abs(x)"}

EXAMPLES = (
    Example(
        "σ²ᴍʟ falls short",
        "Eight weights soak up 8/30 of the noise: expect 22/30 × 0.04.",
        start=RUNNING_EXAMPLE,
    ),
    Example(
        "Almost no points to spare",
        "Twelve points and eight weights: two thirds of the noise goes unseen.",
        {"generator.count": 12, "generator.placement": "even"},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Plenty of points",
        "With 500 points the shortfall hardly matters.",
        {"generator.count": 500},
        RUNNING_EXAMPLE,
    ),
    Example(
        "The wrong model",
        "A line cannot follow the truth, and takes its own misfit for noise.",
        LINE | {"data.noise.inside": False},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Uneven noise",
        "σ(x) = 0.05 + 0.3|x|. Local bumps see nearly even noise, so weighting gains little.",
        UNEVEN | {"data.noise.inside": False},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Weighting pays",
        "The quiet points pin the line down, if the fit knows to trust them.",
        UNEVEN
        | LINE
        | {"generator.function": "-0.3 + 0.5x", "generator.sigma_formula": "0.1exp(2x)"},
        RUNNING_EXAMPLE,
    ),
    Example("Weighting on your data", "Below the diagonal, the weighted fit wins.", WEIGHTING),
)
