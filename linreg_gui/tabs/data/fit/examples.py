from ....experiment.imported import RUNNING_EXAMPLE, samples
from ...model import Example

SINE = {
    "generator.function": "sin(2pi x)",
    "generator.low": 0,
    "generator.count": 10,
    "generator.placement": "even",
    "generator.sigma": 0.3,
    "generator.seed": 36,
    "basis.kind": "polynomial",
}
LINE = {"basis.kind": "polynomial", "basis.size": 1}
_SHIPPED = {
    **dict.fromkeys(("anscombe_1", "anscombe_2", "anscombe_3", "anscombe_4", "engel"), LINE),
    "co2": {"basis.kind": "polynomial", "basis.size": 2},
    "longley": {},
    "diabetes": {},
}

EXAMPLES = (
    Example("Seven bumps", "The running example: 30 noisy points.", start=RUNNING_EXAMPLE),
    Example(
        "sin 2πx: a cubic",
        "Four weights follow ten points well.",
        SINE | {"basis.size": 3},
        RUNNING_EXAMPLE,
    ),
    Example(
        "sin 2πx: degree 9",
        "Ten weights pass through ten points, and miss the truth between them.",
        SINE | {"basis.size": 9},
        RUNNING_EXAMPLE,
    ),
    Example(
        "sin 2πx: degree 9, 100 points",
        "More data tame the same model.",
        SINE | {"basis.size": 9, "generator.count": 100},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A gap in the data",
        "Where no point holds them, the bumps do as they like.",
        {"generator.placement": "gap", "basis.size": 9},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Draw your own",
        "Click to add points, or drag to spray them.",
        {"generator.count": 0, "data.fit.hidden": ["data.truth"]},
        RUNNING_EXAMPLE,
    ),
    Example("A straight line", "The simplest basis: 1 and x.", LINE),
    Example(
        "How flat is the sum?",
        "Wide bumps add up to nearly a constant, which the bias already supplies.",
        {"basis.kind": "gaussian", "data.fit.weighted": False, "data.fit.plain_sum": True},
    ),
    *(
        Example(samples()[name].title, samples()[name].point, changes, name)
        for name, changes in _SHIPPED.items()
    ),
)
