import math

from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from ..exact import MANY_BUMPS

_NOISE_FREE_GRID = {"generator.placement": "even", "generator.sigma": 0}

EXAMPLES = (
    Example(
        "Ridge on seven bumps",
        "A little shrinkage brings the fit nearer the truth. Numbers lists ln λ from −∞ to 3.",
        {"lasso.path.method": "ridge", "penalty.lam": math.exp(-3)},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Lasso on 21 bumps",
        "Most bumps are switched off. Numbers lists λ from 0.01 to 5.",
        MANY_BUMPS | {"penalty.lam": 0.5},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Diabetes: the order of entry",
        "Ten standardised measurements enter one by one. HDL leaves, and returns.",
        {"basis.standardised": True, "penalty.lam": 4000},
        "diabetes",
    ),
    Example(
        "Φ = I: soft thresholding",
        "Each point has a bump to itself, and each weight is its target less λ/2.",
        _NOISE_FREE_GRID
        | {"generator.function": "2 - x(x + 1)/2", "generator.count": 3, "penalty.lam": 1}
        | {"basis.size": 3, "basis.width": 0.1, "basis.bias": False},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Ties",
        "An even function on a symmetric grid: the bumps enter in pairs.",
        _NOISE_FREE_GRID | {"generator.function": "cos(4x)", "basis.size": 9, "penalty.lam": 1},
        RUNNING_EXAMPLE,
    ),
    Example(
        "More weights than points",
        "The lasso never needs more weights than there are points. Ridge uses them all.",
        MANY_BUMPS | {"generator.count": 8},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A fair contest",
        "On standardised columns every weight pays the same price for the same effect.",
        {"basis.standardised": True, "penalty.bias": False},
    ),
    Example("No penalty", "At λ = 0 both paths end in least squares.", {"penalty.lam": 0}),
)
