from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from .settings import PenaltySettings


def _example(name: str, point: str, lam: float, q: float, orthonormal: bool = False) -> Example:
    """The data's own optimum lies almost on an axis, where every q would look alike."""
    changes = PenaltySettings.changes(q=q, orthonormal=orthonormal, optimum=(1.2, 0.45))
    return Example(name, point, changes | {"penalty.lam": lam}, RUNNING_EXAMPLE)


EXAMPLES = (
    _example("Lasso: a corner", "The ellipse meets the diamond where w₁ is exactly 0.", 26, 1),
    _example("Ridge: no corners", "A circle shrinks both weights, and zeroes neither.", 16, 2),
    _example("q = ½: spikes", "Raise λ slowly: the minimum jumps to the origin.", 34, 0.5),
    _example("q = 4: nearly a square", "Large weights pay dearly; small ones hardly.", 20, 4),
    _example(
        "Orthonormal: soft threshold",
        "Each weight moves λ/2 towards zero, and stops there.",
        1.2,
        1,
        orthonormal=True,
    ),
    _example(
        "Orthonormal: a/(1 + λ)", "Ridge scales both weights by one factor.", 1, 2, orthonormal=True
    ),
    Example(
        "A free bias",
        "Only the slope pays, so the penalty's contour is a pair of lines.",
        {"penalty.bias": False},
    ),
)
