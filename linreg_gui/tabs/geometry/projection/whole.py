"""The same right angle in N dimensions, for all the points and the shared basis."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Array

from ....experiment.design import Design
from ....experiment.fit import fit_design
from ....experiment.memory import remembered
from ....experiment.result import Table


@dataclass(frozen=True)
class Whole:
    design: Design
    # ‖t‖², ‖y‖² and ‖t − y‖², each summed on its own.
    squares: dict[str, float]
    # The same, once the figure's constant c is taken off t and y.
    drawn: dict[str, float]
    # Φᵀ(t − y)
    overlaps: Array

    @property
    def legs(self) -> tuple[float, float]:
        """‖y‖ and ‖t − y‖, as shares of ‖t‖."""
        total, fitted, left = self.drawn.values()
        return ((fitted / total) ** 0.5, (left / total) ** 0.5) if total else (0.0, 0.0)

    @property
    def tables(self) -> dict[str, Table]:
        return {
            "All points: lengths": Table.of_values(self.squares | self.drawn),
            "All points: Φᵀ(t − y)": Table.of(
                {"Φᵀ(t − y)": self.overlaps}, self.design.features.names
            ),
        }


@remembered
def whole_of(design: Design, origin: float) -> Whole:
    """The right angle only survives a non-zero `origin` if the first column is a bias."""
    t, y = design.t, design.Phi @ fit_design(design).weights
    squares = drawn = _squares({"t": t, "y": y, "t − y": t - y})
    if origin:
        c = origin * design.Phi[:, 0]
        drawn = _squares({"t − c": t - c, "y − c": y - c, "t − y": t - y})
    return Whole(design, squares, drawn, (t - y) @ design.Phi)


def _squares(vectors: dict[str, Array]) -> dict[str, float]:
    return {f"‖{name}‖²": float(np.dot(vector, vector)) for name, vector in vectors.items()}
