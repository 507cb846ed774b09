from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example


def _own(**settings: float) -> dict[str, float]:
    return {f"bias-variance.complexity.{name}": value for name, value in settings.items()}


INTERPOLATING = {"basis.kind": "fourier"} | _own(few=7, many=11, largest=40, weights=41)

EXAMPLES = (
    Example(
        "2, 4, … 20 bumps",
        "Narrower bumps as there are more: 100 points can afford what 25 cannot.",
        {"basis.tied": True} | _own(sets=200, lam=1e-6),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Double descent",
        "The error peaks near M = N, then falls again.",
        INTERPOLATING | _own(lam=0),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Ridge removes the peak",
        "The same models as in double descent, with a little λ.",
        INTERPOLATING | _own(lam=0.3),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Polynomials",
        "Each degree up to 10, by plain least squares.",
        {"basis.kind": "polynomial"} | _own(largest=10, lam=0, weights=6),
    ),
)
