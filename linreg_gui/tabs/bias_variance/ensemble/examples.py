import math

from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

TWENTY_BUMPS = {
    "generator.count": 25,
    "basis.size": 20,
    "basis.width": 0.1,
    "bias-variance.ensemble.sets": 200,
}

EXAMPLES = (
    *(
        Example(name, point, TWENTY_BUMPS | {"penalty.lam": math.exp(log)}, RUNNING_EXAMPLE)
        for name, point, log in (
            ("Twenty bumps: the best λ", "At ln λ = −1.25 the sum is least.", -1.25),
            ("Twenty bumps: too loose", "At ln λ = −6 only the average is right.", -6),
            ("Twenty bumps: too stiff", "At ln λ = 2 the fits agree, and all are wrong.", 2),
        )
    ),
    Example(
        "More data, less variance",
        "With 250 points a set, the same twenty bumps need little help from λ.",
        TWENTY_BUMPS | {"generator.count": 250, "bias-variance.ensemble.sets": 50},
        RUNNING_EXAMPLE,
    ),
    Example(
        "One data set at a time",
        "Step forward, and watch the average settle.",
        {"bias-variance.ensemble.step": 1},
    ),
    Example(
        "A line is all bias",
        "No λ helps a model that cannot bend.",
        {"basis.kind": "polynomial", "basis.size": 1},
    ),
)
