"""The lasso's exact answer, and the set-up on which the tab's views show it off."""

from core import lasso_path
from core.arrays import Array
from core.lasso import LassoPath

from ...experiment.design import Design
from ...experiment.fit import fit_design
from ...experiment.memory import remembered
from ...experiment.text import number

MANY_BUMPS = {"basis.size": 21, "basis.width": 0.15}
TABULATED_LAMBDAS = (0.01, 0.1, 0.5, 2.0, 5.0)


@remembered
def whole_path(design: Design) -> LassoPath:
    return lasso_path(design.Phi, design.t, 0.0, penalised=design.penalised)


def least_squares_at(design: Design, lam: float) -> Array | None:
    """Where every path ends, if λ is 0 and the data fix every weight."""
    if lam == 0 and (fit := fit_design(design)).is_unique_least_squares:
        return fit.weights
    return None


def lasso_at(design: Design, lam: float) -> Array | None:
    """None where rounding hides the answer."""
    path = whole_path(design)
    return path.at(lam) if lam >= path.lambdas[-1] else least_squares_at(design, lam)


def lambda_marks(design: Design) -> dict[str, dict[str, float]]:
    return {"penalty.lam": {"λ₀": float(whole_path(design).lambdas[0])}}


def incomplete_note(design: Design) -> tuple[str, ...]:
    path = whole_path(design)
    note = (
        f"The columns are so alike that rounding hides the lasso's path below λ = "
        f"{number(path.lambdas[-1], 3)}."
    )
    return () if path.complete else (note,)


def no_points_note(design: Design) -> tuple[str, ...]:
    return () if len(design.x) else fit_design(design).notes
