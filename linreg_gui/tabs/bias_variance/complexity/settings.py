from typing import Annotated

from pydantic import Field

from ....experiment.refusal import MAX_WEIGHTS
from ....experiment.settings import Number, Seed, ViewSettings
from ....experiment.shared_settings import HUGE
from ..wording import Sets


def _count(label: str) -> Number:
    help = "How many points each data set has."
    return Number(label=label, symbol="N", help=help, low=1, high=5000, span=(3, 300), log=True)


class ComplexitySettings(ViewSettings):
    view_id = "bias-variance.complexity"

    few: Annotated[int, _count("Few points")] = 25
    many: Annotated[int, _count("Many points")] = 100
    largest: Annotated[
        int,
        Number(
            label="Largest basis",
            help="The most basis functions that are tried, besides the bias.",
            low=2,
            high=MAX_WEIGHTS - 1,
            span=(2, 60),
        ),
    ] = 20
    lam: Annotated[
        float,
        Number(
            label="Ridge",
            symbol="λ",
            help="This view's own λ. At 0, the fit has the smallest weights that do best.",
            low=0,
            high=HUGE,
            span=(1e-8, 10),
            log=True,
        ),
    ] = 1e-4
    sets: Sets = 30
    seed: Seed = 11
    # The cursor, in weights. The nearest model that was tried is shown.
    weights: Annotated[int, Field(ge=0, le=MAX_WEIGHTS)] = 13
