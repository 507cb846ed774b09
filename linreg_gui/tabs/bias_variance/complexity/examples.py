from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from .settings import ComplexitySettings

INTERPOLATING = {"basis.kind": "fourier"} | ComplexitySettings.changes(
    few=7, many=11, largest=40, weights=41
)

EXAMPLES = (
    Example(
        "2, 4, … 20 bumps",
        "Narrower bumps as there are more: 100 points can afford what 25 cannot.",
        {"basis.tied": True} | ComplexitySettings.changes(sets=200, lam=1e-6),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Double descent",
        "The error peaks near M = N, then falls again.",
        INTERPOLATING | ComplexitySettings.changes(lam=0),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Ridge removes the peak",
        "The same models as in double descent, with a little λ.",
        INTERPOLATING | ComplexitySettings.changes(lam=0.3),
        RUNNING_EXAMPLE,
    ),
    Example(
        "Polynomials",
        "Each degree up to 10, by plain least squares.",
        {"basis.kind": "polynomial"} | ComplexitySettings.changes(largest=10, lam=0, weights=6),
    ),
)
