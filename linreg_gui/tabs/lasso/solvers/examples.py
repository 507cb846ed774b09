from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example
from ..exact import MANY_BUMPS

EXAMPLES = (
    Example(
        "21 bumps: ISTA's steps",
        "The weaker the penalty, the longer ISTA takes. Numbers lists λ from 0.01 to 5.",
        MANY_BUMPS | {"penalty.lam": 0.5, "lasso.solvers.tabulate": True},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Coordinate descent against ISTA",
        "At λ = 0.1, one has finished long before the other gives up.",
        MANY_BUMPS | {"penalty.lam": 0.1, "lasso.solvers.solver": "coordinate"},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Bumps that hardly overlap",
        "The columns are nearly orthogonal, so a few sweeps settle every weight.",
        {"basis.width": 0.08, "basis.bias": False, "lasso.solvers.solver": "coordinate"},
        RUNNING_EXAMPLE,
    ),
    Example(
        "Stopped early",
        "After 20 steps the bars still leave the band: this is not yet the minimum.",
        {"lasso.solvers.step": 20},
    ),
    Example(
        "Momentum overshoots",
        "FISTA's distance falls in ripples, where ISTA's falls steadily.",
        {"lasso.solvers.solver": "fista", "lasso.solvers.measure": "distance"},
    ),
)
