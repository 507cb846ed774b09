from ....experiment.imported import RUNNING_EXAMPLE
from ...model import Example

NO_TWIN = {"geometry.solvers.twin": False}

EXAMPLES = (
    Example(
        "Seven bumps, no twin",
        "A well-posed problem: cond(Φ) is 205, and the three solvers without a ridge agree.",
        NO_TWIN,
        RUNNING_EXAMPLE,
    ),
    Example(
        "An identical twin",
        "The SVD shares the weight evenly between the twins, and the tiny ridge nearly does.",
        {"geometry.solvers.gap": 0},
        RUNNING_EXAMPLE,
    ),
    Example(
        "A close twin",
        "At δ = 10⁻⁸ the normal equations have no digit left, while QR keeps about half.",
        {"geometry.solvers.gap": 1e-8},
    ),
    Example(
        "A polynomial of degree 18",
        "No twin is needed: high powers of x are nearly parallel as they are.",
        NO_TWIN | {"basis.kind": "polynomial", "basis.size": 18},
    ),
    Example(
        "Longley's data",
        "A notorious table, but tame once each column is mapped to [−1, 1].",
        NO_TWIN,
        "longley",
    ),
)
