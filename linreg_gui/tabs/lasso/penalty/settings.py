from typing import Annotated

from ....experiment.settings import Coordinate, Number, Switch, ViewSettings


class PenaltySettings(ViewSettings):
    view_id = "lasso.penalty"

    q: Annotated[
        float,
        Number(
            label="Power",
            symbol="q",
            help="Each weight costs |w| to this power. Up to 1, the contour has corners.",
            low=0.5,
            high=4,
            marks={"lasso": 1, "ridge": 2},
        ),
    ] = 1.0
    orthonormal: Annotated[
        bool,
        Switch(
            label="Orthonormal columns",
            help="Takes ΦᵀΦ = I: the ellipses become circles, and each weight shrinks by itself.",
        ),
    ] = False
    # None follows the data.
    optimum: tuple[Coordinate, Coordinate] | None = None
